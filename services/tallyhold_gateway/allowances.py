"""Bounds what tokens can make the world store: for each player, and for all the guests at one address.

Services reckon it as they commit, and tell every gateway, so replicas do not multiply an allowance.
"""

import time
from collections import OrderedDict
from collections.abc import Callable

from tallyhold_gateway.problems import Problem
from tallyhold_gateway.rate_limit import MAX_BUCKETS, RateLimit
from tallyhold_gateway.settings import GatewaySettings

_DAY_SECONDS = 86_400
_BURSTS_A_DAY = 4


class Allowances:
    """The bytes that each player, and each address's guests, may still have stored."""

    def __init__(self, settings: GatewaySettings, clock: Callable[[], float] = time.monotonic) -> None:
        self._players, self._addresses = (
            RateLimit(a_day / _DAY_SECONDS, max(1, a_day // _BURSTS_A_DAY), clock)
            for a_day in (settings.max_player_bytes_per_day, settings.max_guest_bytes_per_day)
        )
        self._address_of: OrderedDict[str, str] = OrderedDict()

    def note_guest(self, guest: str, address: str) -> None:
        """A new guest costs nothing to make, so each also draws on the address where it was last seen."""
        self._address_of[guest] = address
        self._address_of.move_to_end(guest)
        if len(self._address_of) > MAX_BUCKETS:
            self._address_of.popitem(last=False)

    def charge(self, player: str, size: int) -> None:
        self._players.spend(player, size)
        if address := self._address_of.get(player):
            self._addresses.spend(address, size)

    def wait_seconds(self, player: str) -> int:
        address = self._address_of.get(player)
        return max(
            self._players.wait_seconds(player), self._addresses.wait_seconds(address) if address else 0
        )

    def require(self, player: str) -> None:
        """Reads wait too, since looking at live work keeps it running, and that is stored."""
        if seconds := self.wait_seconds(player):
            who = "This player has" if self._players.wait_seconds(player) else "Guests at this address have"
            detail = f"{who} had too much stored for now. Try again in {seconds} s."
            raise Problem(429, "rate_limited", detail, {"Retry-After": str(seconds)})
