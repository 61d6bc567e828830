import time

import jwt
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.servers import write_key
from wenzhen.access import Role
from wenzhen.access.tokens import AUDIENCE, Tokens
from wenzhen.cli import main
from wenzhen.errors import InvalidInput, Unauthenticated

OLD, NEW = b"o" * 32, b"n" * 32
CLAIMS = {"aud": AUDIENCE, "role": "staff", "sub": "dr.li", "clinic": "east", "exp": 4_000_000_000}


def test_a_clinics_own_system_can_sign_tokens():
    caller = Tokens([OLD]).authenticate("bearer " + jwt.encode(CLAIMS, OLD))
    assert (caller.role, caller.subject, caller.clinic) == (Role.STAFF, "dr.li", "east")
    assert caller.token not in repr(caller)


@pytest.mark.parametrize(
    "token",
    [
        jwt.encode(CLAIMS, NEW),
        jwt.encode(CLAIMS, None, "none"),
        jwt.encode(CLAIMS | {"aud": "billing"}, OLD),
        jwt.encode(CLAIMS | {"role": "admin"}, OLD),
        jwt.encode(CLAIMS | {"clinic": ""}, OLD),
        jwt.encode(CLAIMS | {"exp": 1}, OLD),
        jwt.encode(CLAIMS | {"nbf": 3_999_999_999}, OLD),
        jwt.encode({name: value for name, value in CLAIMS.items() if name != "exp"}, OLD),
    ],
    ids=["key", "unsigned", "audience", "role", "no clinic", "expired", "not yet", "endless"],
)
def test_an_unsound_token_is_refused(token):
    with pytest.raises(Unauthenticated):
        Tokens([OLD]).authenticate(f"Bearer {token}")


def test_what_rfc_7519_allows_is_taken():
    soon = time.time() + 30
    for claims in ({"aud": ["billing", AUDIENCE]}, {"exp": 4e9 + 0.5}, {"iat": soon}, {"nbf": soon}):
        assert Tokens([OLD]).authenticate("Bearer " + jwt.encode(CLAIMS | claims, OLD)).subject == "dr.li"


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"aud": ["billing"]}, "`aud` does not name"),
        ({"iat": 3_999_999_999}, "clock"),
        ({"role": "admin"}, "`role`"),
        ({"exp": float("nan")}, "`exp`"),
    ],
)
def test_a_signed_token_that_is_refused_is_told_why(claims, cause):
    with pytest.raises(Unauthenticated, match=cause):
        Tokens([NEW, OLD]).authenticate("Bearer " + jwt.encode(CLAIMS | claims, OLD))


@given(st.text(), st.sampled_from(["", "Bearer ", "Basic ", "Bearer e30.e30."]))
def test_no_header_gets_in_or_breaks_the_reader(text, prefix):
    with pytest.raises(Unauthenticated):
        Tokens([OLD]).authenticate(prefix + text)


def test_a_remembered_token_still_expires(monkeypatch):
    tokens, header = Tokens([OLD]), "Bearer " + jwt.encode(CLAIMS, OLD)
    tokens.authenticate(header)
    monkeypatch.setattr(time, "time", lambda: CLAIMS["exp"])
    with pytest.raises(Unauthenticated, match="expired"):
        tokens.authenticate(header)


def test_a_key_is_changed_in_three_steps_with_no_token_refused():
    steps = [Tokens(keys) for keys in ([OLD], [OLD, NEW], [NEW, OLD], [NEW])]
    issued = ["Bearer " + step.issue(Role.KIOSK, "door", "east", time.time() + 600) for step in steps]
    for number in range(3):  # replicas at two neighbouring steps run side by side
        for step in steps[number : number + 2]:
            assert {step.authenticate(header).subject for header in issued[number : number + 2]} == {"door"}
    with pytest.raises(Unauthenticated):
        steps[-1].authenticate(issued[0])


@pytest.mark.parametrize("saved", [b"%s", b"%s\r\n", b"\n %s \n\n", b"\xef\xbb\xbf%s\r\n"])
def test_a_key_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "key").write_bytes(saved % OLD)
    assert Tokens.load(tmp_path / "key").authenticate("Bearer " + jwt.encode(CLAIMS, OLD)).subject == "dr.li"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "32 characters"),
        (OLD + b"\nshort", "32 characters"),
        (b"-----BEGIN PRIVATE KEY-----\n" + NEW, "32 characters"),
        (b"ssh-rsa " + NEW, "a shared secret"),
        (OLD.decode().encode("utf-16"), "UTF-16"),
    ],
)
def test_a_key_file_that_holds_no_good_key_is_refused(tmp_path, content, cause):
    (tmp_path / "key").write_bytes(content)
    with pytest.raises(InvalidInput, match=cause):
        Tokens.load(tmp_path / "key")


def test_the_command_prints_a_token_or_one_line(tmp_path, capsys, monkeypatch):
    command = ["token", "staff", "--clinic", "东院区", "--subject", "dr.li"]
    monkeypatch.delenv("WENZHEN_TOKEN_KEY_FILE", raising=False)
    assert main(command) == 2 and "--token-key-file" in capsys.readouterr().err
    monkeypatch.setenv("WENZHEN_TOKEN_KEY_FILE", str(key := write_key(tmp_path)))
    assert main([*command, "--hours", "2", "--rate-limit", "7"]) == 0
    caller = Tokens.load(key).authenticate("Bearer " + capsys.readouterr().out)
    assert (caller.clinic, caller.rate_limit) == ("东院区", 7)
    assert caller.expire_time == pytest.approx(time.time() + 7200, abs=600)
    assert main([*command, "--clinic", "east/tests"]) == 2 and "the clinic must" in capsys.readouterr().err
