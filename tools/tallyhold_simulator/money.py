"""Amounts as a report has them: in their currency's decimal form (WLD-6)."""

from collections.abc import Mapping
from typing import NamedTuple

from tallyhold_simulator import words

Amount = int | float
"""Whole, unless it is a mean or its currency has decimals."""


class Money(NamedTuple):
    """A currency, or any other asset, and how many decimals it has."""

    name: str
    places: int = 0

    @classmethod
    def of(cls, asset: str, decimals: Mapping[str, int]) -> "Money":
        return cls(asset, decimals.get(asset, 0))

    @property
    def smallest(self) -> float:
        return 10.0**-self.places

    def written(self, units: Amount) -> Amount:
        """So many of its smallest units, in the decimal form."""
        return units / 10.0**self.places if self.places else units

    def figure(self, amount: float) -> str:
        """With all its decimals, unless it is too large or too small for those to tell anything."""
        if self.places and (amount == 0 or self.smallest <= abs(amount) < words.SHORTENED_FROM):
            return f"{amount:,.{self.places}f}".replace("-", "−")
        return words.amount(amount)

    def told(self, amount: float) -> str:
        return f"{self.figure(amount)} {self.name}"

    def worth(self, amount: float) -> str:
        return self.told(amount) + ("' worth" if self.name.endswith("s") else "'s worth")
