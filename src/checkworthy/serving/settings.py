"""What an operator can set. Each field is the environment variable CHECKWORTHY_<NAME>."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from checkworthy.errors import InputError

MEBIBYTE = 1 << 20
NEEDS_KEYS = (
    "Serving beyond loopback needs API keys. Set CHECKWORTHY_API_KEYS, "
    "or CHECKWORTHY_ALLOW_NO_KEYS=true if anyone who can reach the port may use the service."
)


def _split(value: Any) -> Any:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


CommaList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
Device = Annotated[Literal["auto", "cpu", "cuda"], BeforeValidator(str.lower)]


class Settings(BaseSettings):
    """The service's settings. docs/operations.md describes each."""

    # Host and port are not here: Kubernetes sets CHECKWORTHY_PORT=tcp://... next to a Service named checkworthy.
    model_config = SettingsConfigDict(env_prefix="CHECKWORTHY_", env_ignore_empty=True, frozen=True)

    models: CommaList = Field(default=("default", "bilstm"), min_length=1)
    """Each is SOURCE or NAME=SOURCE. The first answers requests that name no model."""
    fact_checks: str | None = None
    """An index that `checkworthy index` wrote."""
    desk: str | None = Field(default=None, repr=False)
    """The path of a SQLite file, or a postgresql:// URL. Without it the service stores nothing."""
    desk_webhook: str | None = Field(default=None, repr=False)
    api_keys: CommaList = Field(default=(), repr=False)
    allow_no_keys: bool = False
    cors_origins: CommaList = ()

    workers: PositiveInt = 1
    explanations: bool = True
    """Without them, no explaining process is started."""
    score_threads: PositiveInt | None = None
    """By default, the worker's share of the usable cores."""
    explain_threads: PositiveInt | None = None
    """By default half of that share. Threads wait for each other, so one displaced by scoring stalls them all."""
    score_device: Device = "auto"
    explain_device: Device = "auto"

    # What one request may bring.
    max_body_bytes: PositiveInt = 8 * MEBIBYTE
    max_upload_bytes: PositiveInt = 32 * MEBIBYTE
    max_file_memory_bytes: PositiveInt = 1024 * MEBIBYTE
    max_reply_bytes: PositiveInt = 128 * MEBIBYTE
    max_texts: PositiveInt = 50_000
    max_match_texts: PositiveInt = 10_000
    max_explain_texts: PositiveInt = 2_500
    max_explain_chars: PositiveInt = 400_000
    max_explain_text_chars: PositiveInt = 20_000

    # What one worker holds before it refuses. Characters stand in for tokens, which cost a tokenizer run to count.
    max_held_bytes: PositiveInt = 128 * MEBIBYTE
    score_queue_requests: PositiveInt = 512
    score_queue_chars: PositiveInt = 200_000
    score_batch_chars: PositiveInt = 32_000
    explain_queue_requests: PositiveInt = 64
    explain_queue_chars: PositiveInt = 400_000
    explain_batch_chars: PositiveInt = 4_000

    keep_alive_seconds: PositiveInt = 650
    """Longer than load balancers keep an idle connection: one that is closed as it is being reused gives a 502."""
    header_timeout_seconds: PositiveFloat = 20
    body_timeout_seconds: PositiveFloat = 120
    timeout_seconds: PositiveFloat = 600
    drain_seconds: NonNegativeFloat = 1
    """How long new requests are still accepted after SIGTERM, while /readyz already fails."""

    @classmethod
    def from_environment(cls) -> Self:
        """Read the settings, or raise an InputError that names the variable at fault."""
        try:
            return cls()
        except ValidationError as error:
            faults = (f"CHECKWORTHY_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
            raise InputError("; ".join(faults)) from None

    def may_listen_on(self, host: str) -> bool:
        """Whether the rule on keys allows serving on this address. A desk's members have keys of their own."""
        return bool(self.api_keys or self.desk) or self.allow_no_keys or is_loopback(host)


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    """Whether this is an IP address that only the machine itself can reach."""
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
