"""The kinds of bot player, as population.toml gives them."""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, field_validator

from tallyhold_core.rules import Asset, Identifier, Rarity, Ratio, Section, read_toml

FILE = "population.toml"
MOST_VISITS_A_DAY = 8

_MOST_KINDS = 50
_MOST_QUESTS = 20

Percent = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Money = Annotated[int, Field(ge=0, le=10**13)]
"""In a currency's smallest units."""
LOOT = "loot"
ALLOWANCE = "allowance"

PerDay = Annotated[Ratio, Field(ge=0, le=MOST_VISITS_A_DAY)]


class Kind(Section):
    share: Count
    visits: PerDay
    quests: Annotated[dict[Identifier, Money], Field(max_length=_MOST_QUESTS)] = Field(default_factory=dict)
    scaled: bool = False
    loot: Annotated[int, Field(ge=0, le=1000)] = 0
    grants: tuple[Identifier, ...] = ()
    shop_percent: Percent = 0
    list_percent: Percent = 0
    trade_percent: Percent = 0
    resells: bool = False
    fights: Annotated[int, Field(ge=0, le=1000)] = 0
    city_visits: PerDay = Fraction(0)
    only_with: Literal["shop", "auction", "rewards", "battlefield", "city"] | None = None

    @property
    def reasons(self) -> list[str]:
        """Those under which the game's server pays it."""
        return [*self.quests, LOOT] if self.loot else [*self.quests]


class Hunting(Section):
    visits: PerDay
    minutes: Annotated[int, Field(ge=0, le=60)] = 30
    rounds: Annotated[int, Field(ge=2, le=1000)] = 10


class Population(Section):
    loot_weights: dict[Rarity, Count]
    allowances: dict[Asset, Money]
    guild_size: Annotated[int, Field(ge=1, le=80)]
    hunter: Hunting
    kinds: Annotated[dict[Identifier, Kind], Field(max_length=_MOST_KINDS)]

    @field_validator("kinds")
    @classmethod
    def _somebody_plays(cls, kinds: dict[str, Kind]) -> dict[str, Kind]:
        if not any(kind.share for kind in kinds.values()):
            raise ValueError("at least one kind must have a share above 0")
        if not any(kind.share and not kind.only_with for kind in kinds.values()):
            raise ValueError("at least one kind with a share must play in any game, with no only_with")
        if "hunter" in kinds:
            raise ValueError("there is one hunter, whose table is [hunter]; give this kind another name")
        return kinds

    def playing(self, systems: Collection[str]) -> "Population":
        """Without the kinds that come only for a system that is off."""
        kinds = {name: kind for name, kind in self.kinds.items() if kind.only_with in (None, *systems)}
        return self.model_copy(update={"kinds": kinds})

    def spread_over(self, players: int) -> list[str]:
        """The kind of each of so many players, in the proportions of the shares."""
        total, before = sum(kind.share for kind in self.kinds.values()), 0
        spread: list[str] = []
        for name, kind in self.kinds.items():
            before += kind.share
            spread += [name] * ((2 * players * before + total) // (2 * total) - len(spread))
        return spread


def read_population(text: str = "") -> Population:
    """A top-level key that the text lacks takes its default."""
    return read_toml({FILE: text}, FILE, Population)
