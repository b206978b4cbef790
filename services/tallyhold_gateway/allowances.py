"""Bounds what tokens can make the world store: for each player, and for all the guests at one address.

Services reckon it as they commit, and tell every gateway, so replicas do not multiply an allowance.
"""

import time
from collections.abc import Callable

from tallyhold_gateway.problems import Problem
from tallyhold_gateway.rate_limit import RateLimit
from tallyhold_gateway.settings import GatewaySettings
from tallyhold_gateway.tables import OwnTable, Table

_DAY_SECONDS = 86_400
_BURSTS_A_DAY = 4
_MAX_ADDRESS_BYTES = 40
"""More than any has, and within what a table holds. A proxy could pass on any text."""


class Allowances:
    """The bytes that each player, and each address's guests, may still have stored."""

    def __init__(
        self,
        settings: GatewaySettings,
        clock: Callable[[], float] = time.monotonic,
        *,
        addresses: Table | None = None,
    ) -> None:
        self._players, self._addresses = (
            RateLimit(a_day / _DAY_SECONDS, max(1, a_day // _BURSTS_A_DAY), clock)
            for a_day in (settings.max_player_bytes_per_day, settings.max_guest_bytes_per_day)
        )
        self._last_seen = addresses or OwnTable()

    def note_guest(self, guest: str, address: str) -> None:
        """A new guest costs nothing to make, so each also draws on the address where it was last seen."""
        with self._last_seen:
            self._last_seen.put(guest, address.encode()[:_MAX_ADDRESS_BYTES].decode(errors="ignore"))

    def charge(self, player: str, size: int) -> None:
        self._players.spend(player, size)
        if address := self._address_of(player):
            self._addresses.spend(address, size)

    def wait_seconds(self, player: str) -> int:
        address = self._address_of(player)
        return max(
            self._players.wait_seconds(player), self._addresses.wait_seconds(address) if address else 0
        )

    def require(self, player: str) -> None:
        """Reads wait too, since looking at live work keeps it running, and that is stored."""
        if seconds := self.wait_seconds(player):
            who = "This player has" if self._players.wait_seconds(player) else "Guests at this address have"
            detail = f"{who} had too much stored for now. Try again in {seconds} s."
            raise Problem(429, "rate_limited", detail, {"Retry-After": str(seconds)})

    def _address_of(self, player: str) -> str | None:
        with self._last_seen:
            address: str | None = self._last_seen.get(player)
        return address
