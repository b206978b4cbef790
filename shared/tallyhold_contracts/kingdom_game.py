"""The kingdom game: the orders that a ruler gives, and what a client is told."""

from typing import Annotated, Literal, Self

from pydantic import Field, Strict, model_validator

from tallyhold_contracts.messages import Model
from tallyhold_contracts.values import Amount, Id

TICKS_PER_SECOND = 5

Difficulty = Literal["easy", "normal", "hard"]
Point = tuple[int, int]
"""A tile, as x and y from the top left. A building's place is the middle of its square."""

Flow = Literal[
    # Out of the treasury.
    "bounties", "construction", "research", "resurrection", "theft", "recruitment", "spells",
    # Into the treasury.
    "taxes", "trade", "refunds", "demolition", "windfalls", "starting_gold",
    # To heroes.
    "rewards", "loot", "chests", "plunder",
    # From heroes to shops.
    "equipment", "provisions", "study", "leisure",
    # Into tills, and from them to collectors.
    "shop_tax", "loot_tax", "market_income", "caravans", "collection",
    # Into chests.
    "treasure", "dropped",
    # Out of the mission.
    "lost", "shop_closed", "mission_end",
]  # fmt: skip

_Coordinate = Annotated[int, Strict(), Field(ge=-1_000_000, le=1_000_000)]
_Place = Annotated[tuple[_Coordinate, _Coordinate], Strict(False), Field(examples=[[20, 30]])]
_Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,63}$")]
_Setting = Annotated[int, Field(ge=0, le=1_000_000_000)]


class Build(Model):
    """Pay for a building, and put it in the crew's queue."""

    type: Literal["build"] = "build"
    building_type: _Name
    at: _Place


class Upgrade(Model):
    """Pay for a building's next level, and put it in the crew's queue."""

    type: Literal["upgrade"] = "upgrade"
    building: Id


class CancelWork(Model):
    """Give up an unfinished building or upgrade, for a part of its price."""

    type: Literal["cancel_work"] = "cancel_work"
    building: Id


class Demolish(Model):
    """Pull a building down, for a part of its price."""

    type: Literal["demolish"] = "demolish"
    building: Id


class Recruit(Model):
    """Hire a hero at a guild."""

    type: Literal["recruit"] = "recruit"
    building: Id


class PostBounty(Model):
    """Offer a reward for killing `target`, a monster or a lair, or for exploring `at`."""

    type: Literal["bounty"] = "bounty"
    reward: Amount
    target: Id | None = None
    at: _Place | None = None

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if (self.target is None) == (self.at is None):
            raise ValueError("give either target, to kill, or at, to explore")
        return self


class RaiseBounty(Model):
    """Add `amount` to a reward, which heroes then weigh again."""

    type: Literal["raise_bounty"] = "raise_bounty"
    bounty: Id
    amount: Amount


class CancelBounty(Model):
    """Take a reward back into the treasury."""

    type: Literal["cancel_bounty"] = "cancel_bounty"
    bounty: Id


class Cast(Model):
    """Cast a spell within range of the castle, or of a spire that is connected to it."""

    type: Literal["cast"] = "cast"
    spell: _Name
    at: _Place


class Research(Model):
    """Pay for a subject of research."""

    type: Literal["research"] = "research"
    subject: _Name


class Revive(Model):
    """Have the temple bring back a fallen hero."""

    type: Literal["revive"] = "revive"
    hero: Id


class SetTax(Model):
    """Set what a till must hold to be collected, the distance at which carriers flee, or both."""

    type: Literal["set_tax"] = "set_tax"
    threshold: _Setting | None = None
    flee_distance: _Setting | None = None

    @model_validator(mode="after")
    def _sets_something(self) -> Self:
        if self.threshold is None and self.flee_distance is None:
            raise ValueError("give threshold, flee_distance or both")
        return self


class SetPolicy(Model):
    """Set the threshold and the flee distance together: `cautious`, `regular` or `greedy`."""

    type: Literal["set_policy"] = "set_policy"
    policy: _Name


TillMode = Literal["on_rounds", "off_rounds", "first"]


class SetTill(Model):
    """Put a till on the rounds or off them, or have the next free collector empty it `first`."""

    type: Literal["set_till"] = "set_till"
    building: Id
    mode: TillMode


AnyOrder = (
    Build
    | Upgrade
    | CancelWork
    | Demolish
    | Recruit
    | PostBounty
    | RaiseBounty
    | CancelBounty
    | Cast
    | Research
    | Revive
    | SetTax
    | SetPolicy
    | SetTill
)
Order = Annotated[AnyOrder, Field(discriminator="type")]


class GoldSummary(Model):
    """Where the gold is. Only `treasury` can be spent."""

    treasury: int
    tills: int
    collectors: int
    bounties: int
    heroes: int
    owed_by_caravans: int


class Outcome(Model):
    """How a game ended."""

    status: Literal["won", "lost"]
    reason: Literal["objective_met", "castle_fell", "out_of_time"]
    tick: int


Category = Literal[
    "building", "lair", "hero", "monster", "collector", "caravan", "worker", "guard", "villager",
    "bounty", "chest",
]  # fmt: skip


class EntityView(Model):
    """Something on the map. A unit that is indoors is not on it."""

    id: str
    category: Category
    kind: str
    at: Point
    name: str = ""
    size: Annotated[int, Field(description="The side of its square, in tiles.")] = 1
    hp: int = 0
    max_hp: int = 0
    level: Annotated[int, Field(description="0 for a building that is not yet built.")] = 0
    activity: Annotated[str, Field(description="What it is doing; for a building, its till's mode.")] = ""
    gold: Annotated[int, Field(description="A till, purse, load or reward, or what a caravan owes.")] = 0
    link: Annotated[str | None, Field(description="A unit's home or guild, or a bounty's target.")] = None


class Cue(Model):
    """Something that happened. It has no place or subject if it was heard from unseen ground."""

    tick: int
    kind: str
    at: Point | None
    subject: str | None
    amount: int
    detail: str


class BuildingOffer(Model):
    """A kind of building, at the price of the next one."""

    building_type: str
    price: int
    size: int
    castle_level: Annotated[int, Field(description="The level of castle that it needs.")]
    castle_distance: Annotated[int, Field(description="The least distance from the castle, in tiles.")]


class UpgradeOffer(Model):
    """A building that can be given its next level."""

    building: str
    price: int


class RecruitOffer(Model):
    """A guild, and the places that it has free."""

    building: str
    hero_class: str
    price: int
    places: int


class ResearchOffer(Model):
    """A subject of research, and the building that it needs."""

    subject: str
    price: int
    building_type: str
    status: Literal["locked", "open", "under_way", "done"]


class SpellOffer(Model):
    """A spell that the crown knows."""

    spell: str
    price: int
    radius: int
    ready_tick: int


class FallenHero(Model):
    """A hero whom a temple can revive for `price`."""

    id: str
    name: str
    hero_class: str
    level: int
    price: int


class WorkView(Model):
    """A task in the crew's queue."""

    building: str
    task: Literal["building", "upgrading", "repairing"]
    percent: int
    stopped: bool


class CrownView(Model):
    """The crown's settings, and what it can spend its gold on."""

    threshold: int
    flee_distance: int
    tax_percent: int
    buildings: list[BuildingOffer]
    upgrades: list[UpgradeOffer]
    recruits: list[RecruitOffer]
    research: list[ResearchOffer]
    spells: list[SpellOffer]
    fallen: list[FallenHero]
    works: list[WorkView]


class MapView(Model):
    """All that the kingdom has seen. Ground stays in sight once it is explored."""

    tick: int
    width: int
    height: int
    tiles: Annotated[
        list[str],
        Field(description="Rows of `?` unseen, `.` grass, `=` road, `T` forest, `^` rock, `~` water."),
    ]
    entities: list[EntityView]
    gold: GoldSummary
    crown: CrownView
    outcome: Outcome | None


class TileRun(Model):
    """Newly seen tiles, from `at` to the right."""

    at: Point
    tiles: str


class Changes(Model):
    """What differs from the last `MapView` or `Changes`. What is null or empty has not changed."""

    tick: int
    revealed: list[TileRun]
    entities: Annotated[list[EntityView], Field(description="New on the map, or changed; each is whole.")]
    moved: Annotated[dict[str, Point], Field(description="By id, those that changed only their place.")]
    gone: list[str]
    cues: list[Cue]
    gold: GoldSummary | None
    crown: CrownView | None
    outcome: Outcome | None
