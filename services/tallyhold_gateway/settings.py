"""The gateway's secrets and limits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

MIN_TOKEN_SECRET_BYTES = 32
"""Any player holds a token, and could find a shorter secret from it by trying."""


@dataclass(frozen=True, kw_only=True)
class GatewaySettings:
    """The settings of one gateway.

    It raises `ValueError`, naming the setting, for one that cannot work or is not safe.
    """

    server_key: str = field(repr=False)
    operator_key: str = field(repr=False)
    token_secret: str = field(repr=False)

    cors_origins: Sequence[str] = ()
    allow_guests: bool = False
    sandbox: bool = False
    token_lifetime_seconds: int = 24 * 3600

    max_body_bytes: int = 2**20
    max_json_depth: int = 32
    max_metadata_bytes: int = 4096

    player_requests_per_second: float = 50
    player_burst: int = 200
    key_requests_per_second: float | None = None
    key_burst: int = 2000
    guest_sign_ins_per_second: float = 1
    guest_burst: int = 60
    max_player_bytes_per_day: int = 256 * 2**20
    max_guest_bytes_per_day: int = 4 * 2**30

    max_streams: int = 10_000
    max_streams_per_player: int = 16
    stream_keep_alive_seconds: float = 15
    stream_stall_seconds: float = 30

    trusted_proxies: int = 0
    """How many proxies stand before the gateway, each adding to `X-Forwarded-For`."""

    def __post_init__(self) -> None:
        for name in ("server_key", "operator_key"):
            if not re.fullmatch(r"[!-~]+", getattr(self, name)):
                raise ValueError(f"the {name.replace('_', ' ')} must be printable ASCII, without spaces")
        if self.server_key == self.operator_key:
            raise ValueError("the server key and the operator key must differ")
        if len(self.token_secret.encode()) < MIN_TOKEN_SECRET_BYTES:
            raise ValueError(f"the token secret must be at least {MIN_TOKEN_SECRET_BYTES} characters long")
        for name, value in vars(self).items():
            is_limit = name.startswith("max_") or name.endswith(("_seconds", "_per_second", "_burst"))
            if is_limit and value is not None and not value > 0:
                raise ValueError(f"{name} must be more than 0")
        if self.trusted_proxies < 0:
            raise ValueError("trusted_proxies cannot be negative")
