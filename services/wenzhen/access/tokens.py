"""Bearer tokens: JSON Web Tokens signed with a key that the services share."""

import codecs
import math
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import jwt
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from wenzhen.access.caller import Caller, Role
from wenzhen.common.limits import check_count
from wenzhen.errors import InvalidInput, Unauthenticated

ALGORITHM = "HS256"
AUDIENCE = "wenzhen.v1"  # also the version of the claims
MIN_KEY_BYTES = 32
MAX_TOKEN_CHARACTERS = 2_048
REMEMBERED_TOKENS = 2_048
CLOCK_LEEWAY_SECONDS = 60  # the clock of a clinic's login system may be ahead of ours
NAME = re.compile(r"^[\w.@-]{1,64}$")
# No clinic's name has a slash, so a tester's interviews and a real clinic's never meet.
SANDBOX_SUFFIX = "/tests"


class Claims(BaseModel):
    """What a token says."""

    aud: str | list[str] = AUDIENCE
    role: Role
    sub: str = Field(min_length=1)
    clinic: str = Field(min_length=1)
    exp: int | FiniteFloat
    interview: str = ""
    visit: str | None = None
    rate: float | None = Field(default=None, gt=0)


class Tokens:
    """The first key signs and every key verifies, so keys can be changed with no token refused."""

    def __init__(self, keys: Sequence[bytes]) -> None:
        if not keys or min(map(len, keys)) < MIN_KEY_BYTES:
            raise InvalidInput(
                f"each line of the key file needs {MIN_KEY_BYTES} characters or more; "
                "make one with `openssl rand -hex 32`"
            )
        try:
            for key in keys:
                jwt.get_algorithm_by_name(ALGORITHM).prepare_key(key)
        except jwt.InvalidKeyError:
            raise InvalidInput("the key file needs a shared secret, and holds half of a key pair") from None
        self._keys = list(keys)
        self._decode_once = lru_cache(REMEMBERED_TOKENS)(self._decode)

    @classmethod
    def load(cls, key_file: Path) -> Self:
        """Read one key a line."""
        content = key_file.read_bytes().removeprefix(codecs.BOM_UTF8)
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell's `>` writes
            raise InvalidInput(f"{key_file} is UTF-16 text; save it as UTF-8")
        return cls([key for line in content.splitlines() if (key := line.strip())])

    def issue(
        self,
        role: Role,
        subject: str,
        clinic: str,
        expire_time: float,
        rate: float | None = None,
        visit: str | None = None,
    ) -> str:
        """A token for a person or a program of a clinic. `rate` replaces the server's rate limit."""
        for what, name in (("subject", subject), ("clinic", clinic)):
            if not NAME.fullmatch(name):
                raise InvalidInput(f"the {what} must be 1 to 64 letters, digits or any of . @ _ -")
        return self._sign(
            Claims(role=role, sub=subject, clinic=clinic, exp=int(expire_time), rate=rate, visit=visit)
        )

    def issue_for_parent(self, interview_id: str, clinic: str, expire_time: float) -> str:
        """A token that opens one interview, for as long as that is kept."""
        expiry = math.ceil(expire_time)
        return self._sign(
            Claims(role=Role.PARENT, sub="parent", clinic=clinic, exp=expiry, interview=interview_id)
        )

    def authenticate(self, authorization: str) -> Caller:
        """The caller that an Authorization header proves."""
        caller = self.identify(authorization)
        caller.check_unexpired()
        return caller

    def identify(self, authorization: str) -> Caller:
        """Whom the header's token was issued to, even if it has expired."""
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Unauthenticated("this server needs a token: send `authorization: Bearer TOKEN`")
        check_count("characters in the token", len(token), MAX_TOKEN_CHARACTERS)
        return self._decode_once(token.strip())

    def _sign(self, claims: Claims) -> str:
        return jwt.encode(claims.model_dump(mode="json", exclude_none=True), self._keys[0], ALGORITHM)

    def _decode(self, token: str) -> Caller:
        try:
            claims = Claims.model_validate(self._verify(token))
        except ValidationError as error:
            claim = error.errors()[0]["loc"][0]
            raise Unauthenticated(f"the token's `{claim}` is missing or malformed") from None
        clinic = claims.clinic + SANDBOX_SUFFIX if claims.role is Role.TESTER else claims.clinic
        return Caller(
            claims.role,
            claims.sub,
            clinic,
            claims.interview,
            claims.rate,
            claims.exp,
            token,
            claims.visit or "",
        )

    def _verify(self, token: str) -> object:
        for key in self._keys:
            try:
                # The expiry is checked at each use instead, since the result is remembered.
                return jwt.decode(
                    token,
                    key,
                    [ALGORITHM],
                    {"verify_exp": False},
                    audience=AUDIENCE,
                    leeway=CLOCK_LEEWAY_SECONDS,
                )
            except jwt.ImmatureSignatureError:
                raise Unauthenticated("the token is not valid yet; check its issuer's clock") from None
            except (jwt.InvalidAudienceError, jwt.MissingRequiredClaimError):
                raise Unauthenticated(f"the token's `aud` does not name {AUDIENCE}") from None
            except (jwt.InvalidTokenError, UnicodeError):
                continue
        raise Unauthenticated("the token is malformed, or was not signed with this server's key")
