"""The settings of `wenzhen serve`. Each is a flag and a `WENZHEN_*` variable, and the flag wins."""

import ipaddress
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from wenzhen.errors import InvalidInput

PREFIX = "WENZHEN_"
SERVICES = ("dialogue", "simulator", "qa")
CLIENT_VARIABLES = ("WENZHEN_TOKEN",)

Port = Annotated[int, Field(ge=0, le=65535)]
OptionalPort = Annotated[
    Port | None, BeforeValidator(lambda port: None if str(port).lower() == "off" else port)
]
Address = Annotated[str, Field(pattern=r"^(unix:.+|(dns://[^/\s]*/)?[^/\s]+:\d{1,5})$")]
Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda names: names.replace(",", " ").split() if isinstance(names, str) else names),
]
Seconds = Annotated[float, Field(ge=0, le=86_400)]
Count = Annotated[int, Field(ge=1, le=100_000)]


def _setting(default: Any, metavar: str, description: str) -> Any:
    return Field(default, title=metavar, description=description)


class Settings(BaseSettings):
    """Everything that `wenzhen serve` can be told, but for which service to run."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        enable_decoding=False,  # a list is written with commas, not as JSON
        validate_default=False,
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    host: str = _setting("127.0.0.1", "ADDRESS", "where to listen")
    port: Port = _setting(50051, "PORT", "for gRPC; 0 takes a free one, as for the other ports")
    http_port: OptionalPort = _setting(8080, "PORT", "for the console and JSON, with dialogue; or `off`")
    metrics_port: OptionalPort = _setting(None, "PORT", "for Prometheus, in plain HTTP")
    health_port: OptionalPort = _setting(None, "PORT", "for gRPC health alone, without TLS")
    cors_origins: Names = _setting((), "URL,...", "other sites whose pages may call over HTTP")
    http_hosts: Names = _setting((), "NAME,...", "the names that the HTTP port is reached by")

    models: Path | None = _setting(None, "REPOSITORY", "a model repository, instead of the shipped one")
    triton: Address | None = _setting(None, "HOST:PORT", "run the graphs on Triton, not in this process")
    triton_timeout_seconds: Seconds = _setting(30, "N", "the deadline of each call to Triton")
    device: Literal["auto", "cpu", "cuda"] = _setting("auto", "auto|cpu|cuda", "for graphs run here")
    pack: str | None = _setting(None, "NAME", "for interviews that name none")
    rules: Path | None = _setting(None, "FILE", "the clinic's own danger-sign rules")
    concepts: Path | None = _setting(None, "FILE", "the clinic's additions to the concept table")
    protocols: Path | None = _setting(None, "PATH", "the clinic's own history protocols: a file or a folder")
    departments: Path | None = _setting(None, "FILE", "the clinic's own table of departments")
    setting: Literal["home", "waiting_room"] = _setting(
        "home", "home|waiting_room", "where parents are, unless an opening says"
    )
    time_zone: str = _setting("Asia/Shanghai", "NAME", "of the times in notes and pages")
    answers: Path | None = _setting(None, "FILE_OR_INDEX", "the answer bank")
    encoding: str = _setting("utf-8", "NAME", "of the concepts and answers files")
    column: Names = _setting(
        (), "KEY=HEADER,...", "the answers file's own headers, such as question=问题描述"
    )
    dialogue_address: Address | None = _setting(None, "HOST:PORT", "whom `serve simulator` interviews with")
    qa_address: Address | None = _setting(None, "HOST:PORT", "where `serve dialogue` sends side questions")

    store: str = _setting(
        "~/.local/state/wenzhen/interviews.sqlite", "URL", "`memory`, a SQLite file, redis:// or rediss://"
    )
    retention_hours: Annotated[float, Field(gt=0, le=87_600)] = _setting(
        24, "N", "how long an interview is kept"
    )

    keep_visits_days: Annotated[int, Field(ge=0, le=3_650)] = _setting(
        0, "N", "keep confirmed visits for training, with no visit id; 0 keeps none"
    )
    keep_visits_clinics: Names = _setting((), "NAME,...", "the clinics that keep them, when not all")
    webhook_url: Annotated[str, Field(pattern=r"^https?://[^/\s]+\S*$")] | None = _setting(
        None, "URL", "post finished and changed notes here"
    )
    webhook_key_file: Path | None = _setting(None, "FILE", "the key that signs them")

    token_key_file: Path | None = _setting(None, "FILE", "require tokens signed with one of these keys")
    allow_unauthenticated: bool = _setting(False, "", "listen beyond loopback with no authentication")
    tls_cert: Path | None = _setting(None, "PEM", "serve TLS with this certificate")
    tls_key: Path | None = _setting(None, "PEM", "its private key")
    tls_client_ca: Path | None = _setting(None, "PEM", "require client certificates from this authority")
    tls_ca: Path | None = _setting(None, "PEM", "call the other services over TLS, trusting this authority")
    rate_limit: Annotated[float, Field(ge=0)] | None = _setting(
        None, "N", "calls a second for each client; 50 with tokens, otherwise 0, which is no limit"
    )

    max_turns_in_flight: Count = _setting(512, "N", "DialogueService calls served at once")
    max_qa_in_flight: Count = _setting(16, "N", "QaService calls served at once")
    max_connection_seconds: Seconds = _setting(
        300, "N", "when clients reconnect and find new replicas; 0 is never"
    )
    drain_delay_seconds: Seconds = _setting(0, "N", "how long to take new calls after SIGTERM")
    drain_seconds: Seconds = _setting(20, "N", "how long calls under way then have to finish")

    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = _setting(
        "info", "LEVEL", "`debug` logs every call"
    )
    audit_log: Path | None = _setting(
        None, "FILE", "the audit trail; standard error with tokens, otherwise off"
    )
    otlp_endpoint: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = _setting(
        None, "URL", "send traces to this OTLP collector, over gRPC"
    )

    @classmethod
    def read(cls, service: str | None, flags: Mapping[str, Any]) -> Self:
        """The flags, by field name, over the environment. Raises InvalidInput naming the one at fault."""
        try:
            settings = cls(**flags)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            source = flag_of(name) if name in flags else variable_of(name)
            expected = f"it should be {cls.model_fields[name].title}"
            cause = expected if problem["type"] == "string_pattern_mismatch" else problem["msg"].lower()
            raise InvalidInput(f"{source} cannot be {problem['input']!r}: {cause}") from None
        settings._check_together(service)
        return settings

    @property
    def loopback(self) -> bool:
        """Whether only this machine can connect."""
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def check_files(self) -> None:
        """Refuse a file or folder that is named and is not there."""
        for name, value in self:
            if isinstance(value, Path) and name != "audit_log" and not value.exists():
                raise InvalidInput(f"{flag_of(name)} names {value}, which does not exist")

    def _check_together(self, service: str | None) -> None:
        ports = [self.port, self.metrics_port, self.health_port]
        fixed = [port for port in [*ports, self.http_port if service in (None, "dialogue") else None] if port]
        guarded = self.token_key_file or self.tls_client_ca or self.allow_unauthenticated
        problems = {
            f"listening on {self.host} would open patients' records to the network; give --token-key-file "
            "or --tls-client-ca, or else --allow-unauthenticated": not (self.loopback or guarded),
            "TLS needs both --tls-cert and --tls-key": bool(self.tls_cert) != bool(self.tls_key),
            "a webhook needs both --webhook-url and --webhook-key-file": bool(self.webhook_url)
            != bool(self.webhook_key_file),
            "--tls-client-ca needs --tls-cert and --tls-key": self.tls_client_ca and not self.tls_cert,
            "`serve simulator` needs --dialogue-address": service == "simulator"
            and not self.dialogue_address,
            "--device has no effect with --triton, which places the models": self.triton
            and self.device == "cuda",
            "--triton-timeout-seconds cannot be 0": not self.triton_timeout_seconds,
            "two of the ports are the same": len(set(fixed)) < len(fixed),
        }
        for problem, found in problems.items():
            if found:
                raise InvalidInput(problem)


def flag_of(name: str) -> str:
    """The flag for a field of `Settings`."""
    return "--" + name.replace("_", "-")


def variable_of(name: str) -> str:
    """The environment variable for a field of `Settings`."""
    return PREFIX + name.upper()


def unknown_variables(environ: Mapping[str, str]) -> list[str]:
    """The `WENZHEN_*` variables that set nothing, and so may be misspelt."""
    known = {*map(variable_of, Settings.model_fields), *CLIENT_VARIABLES}
    return sorted(name for name in environ if name.startswith(PREFIX) and name not in known)
