"""The odds of a drop table, as any system that draws from one shows them."""

from pydantic import Field

from tallyhold_contracts.items import Rarity
from tallyhold_contracts.messages import Model


class DropOdds(Model):
    """One row of a drop table."""

    assets: list[str] = Field(description="What the row gives: one of these, each as likely as the others.")
    rarity: Rarity | None
    amount: int
    chance: float = Field(description="Of this row, in a draw that the pity count leaves alone.")
    overall_chance: float = Field(description="Its share of many draws, with those that pity decides.")


class Pity(Model):
    """That rarity or a better one comes at least once in so many draws."""

    rarity: Rarity
    draws: int
    within: int = Field(description="The most draws that this player still needs.")
