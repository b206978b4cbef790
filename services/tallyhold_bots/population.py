"""The kinds of bot player, as population.toml gives them."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tallyhold_core.rules import Rarity, Ratio, RuleFiles, Section, read_toml

FILE = "population.toml"

Percent = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
PerDay = Annotated[Ratio, Field(ge=0, le=1000)]


class Kind(Section):
    share: Count
    visits: PerDay
    quests: dict[str, Count] = Field(default_factory=dict)
    loot: Annotated[int, Field(ge=0, le=1000)] = 0
    shop_percent: Percent = 0
    list_percent: Percent = 0
    trade_percent: Percent = 0
    fights: Annotated[int, Field(ge=0, le=1000)] = 0
    city_visits: PerDay = Fraction(0)


class Population(Section):
    loot_weights: dict[Rarity, Count]
    guild_size: Annotated[int, Field(ge=1, le=80)]
    kinds: dict[str, Kind]

    def spread_over(self, players: int) -> list[Kind]:
        """The kind of each of so many players, in the proportions of the shares."""
        total, before = sum(kind.share for kind in self.kinds.values()), 0
        spread: list[Kind] = []
        for kind in self.kinds.values():
            before += kind.share
            spread += [kind] * (players * before // total - len(spread))
        return spread


def read_population(files: RuleFiles) -> Population:
    return read_toml(files, FILE, Population, "tallyhold_bots")
