"""Tokens and stream tickets: signed, so that any replica can check one, and expiring in real time."""

import functools
import time
from datetime import UTC, datetime, timedelta

import jwt

from tallyhold_contracts.values import is_player_id
from tallyhold_core.decisions import Actor
from tallyhold_gateway.problems import Problem

_ALGORITHM = "HS256"
_TICKET_SECONDS = 60
_TICKET_AUDIENCE = "streams"
"""A token has no audience, so neither passes for the other."""
_MOST_SKEW_SECONDS = 3600
_MAX_CACHED = 50_000
_MAX_TOKEN_LENGTH = 1024
_UNKNOWN = "This is neither a key nor a token of this server."
_EXPIRED = "The token has expired. Sign in again."
_BAD_TICKET = "This ticket is wrong or has expired. Get one from POST /v1/tokens/stream."


def unauthenticated(detail: str) -> Problem:
    return Problem(401, "unauthenticated", detail)


def is_in_date(expiry: float, lifetime_seconds: float) -> bool:
    """It has not passed, and is not so far off that only a clock which was ahead could have given it."""
    return 0 < expiry - time.time() <= lifetime_seconds + _MOST_SKEW_SECONDS


class Tokens:
    """Signs and checks players' tokens and stream tickets."""

    def __init__(self, secret: str, lifetime_seconds: int) -> None:
        self._secret = secret
        self._lifetime_seconds = lifetime_seconds
        # Only good tokens are kept, since a bad one raises: forgeries cannot push them out.
        self._claims = functools.lru_cache(_MAX_CACHED)(self._verify)

    def sign(self, player: str, issued_at: datetime) -> tuple[str, datetime]:
        """A token and its expiry. The same arguments give the same token."""
        expires_at = issued_at.replace(microsecond=0) + timedelta(seconds=self._lifetime_seconds)
        return jwt.encode({"sub": player, "exp": expires_at}, self._secret, _ALGORITHM), expires_at

    def player_of(self, token: str) -> str:
        player, expiry = self._claims(token)
        if not is_in_date(expiry, self._lifetime_seconds):
            raise unauthenticated(_EXPIRED)
        return player

    def expiry_of(self, token: str) -> int:
        return self._claims(token)[1]

    def sign_ticket(self, holder: Actor, credential: str) -> tuple[str, datetime]:
        """A ticket and its expiry. Its streams last as long as the token that asked for it, or a new one."""
        now = int(time.time())
        until = self.expiry_of(credential) if holder.role == "player" else now + self._lifetime_seconds
        expires_at = datetime.fromtimestamp(min(now + _TICKET_SECONDS, until), UTC)
        claims = {
            "aud": _TICKET_AUDIENCE,
            "exp": expires_at,
            "until": until,
            "holder": [holder.role, holder.name, holder.player],
        }
        return jwt.encode(claims, self._secret, _ALGORITHM), expires_at

    def read_ticket(self, ticket: str) -> tuple[Actor, int]:
        """Who asked for it, and when its streams end."""
        required = ["exp", "until", "holder"]
        try:
            claims = jwt.decode(
                ticket, self._secret, [_ALGORITHM], {"require": required}, audience=_TICKET_AUDIENCE
            )
        except jwt.InvalidTokenError:
            raise unauthenticated(_BAD_TICKET) from None
        if not is_in_date(claims["exp"], _TICKET_SECONDS):
            raise unauthenticated(_BAD_TICKET)
        return Actor(*claims["holder"]), claims["until"]

    def _verify(self, token: str) -> tuple[str, int]:
        if len(token) > _MAX_TOKEN_LENGTH:
            raise unauthenticated(_UNKNOWN)
        try:
            claims = jwt.decode(token, self._secret, [_ALGORITHM], {"require": ["exp", "sub"]})
        except jwt.ExpiredSignatureError:
            raise unauthenticated(_EXPIRED) from None
        except jwt.InvalidTokenError:
            raise unauthenticated(_UNKNOWN) from None
        if not is_player_id(claims["sub"]):
            raise unauthenticated(_UNKNOWN)
        return claims["sub"], int(claims["exp"])
