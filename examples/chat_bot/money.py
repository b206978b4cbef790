"""Amounts as players read and type them. The API counts a currency's smallest units."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import StringConstraints

from tallyhold_contracts.world import World

Typed = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,16}(\.[0-9]{1,9})?$")]
"""An amount in decimal form. It stays text until its currency is known."""


class BadAmount(Exception):
    """Its text is for the player."""


class Money:
    """A game's currencies, from `GET /v1/world`."""

    def __init__(self, world: World) -> None:
        self._world = world

    def currency(self, word: str | None) -> str:
        """The one that a word names, in any case, or with no word the main one."""
        if word is None:
            return self._world.main_currency
        return next((each for each in self._world.currencies if each.lower() == word.lower()), word)

    def figure(self, units: int, asset: str) -> str:
        return f"{Decimal(units).scaleb(-self._world.decimals.get(asset, 0)):,f}"

    def amount(self, units: int, asset: str) -> str:
        return f"{self.figure(units, asset)} {asset}"

    def amounts(self, by_asset: Mapping[str, int]) -> str:
        return ", ".join(self.amount(units, asset) for asset, units in by_asset.items()) or "nothing"

    def units(self, typed: str, currency: str) -> int:
        units = Decimal(typed).scaleb(self._world.decimals.get(currency, 0))
        if not units or units != int(units):
            raise BadAmount(f"Give an amount in steps of {self.amount(1, currency)}, and above 0.")
        return int(units)
