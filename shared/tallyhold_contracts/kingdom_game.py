"""The kingdom game: the orders that a ruler gives, and what a client is told."""

from typing import Annotated, Literal, Self

from pydantic import Field, Strict, model_validator

from tallyhold_contracts.messages import Model
from tallyhold_contracts.values import Amount, Id, Name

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
_Setting = Annotated[int, Field(ge=0, le=1_000_000_000)]


class Build(Model):
    """Pay for a building, and put it in the crew's queue."""

    type: Literal["build"] = "build"
    building_type: Name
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
    spell: Name
    at: _Place


class Research(Model):
    """Pay for a subject of research."""

    type: Literal["research"] = "research"
    subject: Name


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
    policy: Name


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
    "bounty", "chest", "discovery",
]  # fmt: skip
"""A `discovery` is on the map only as a `convoy`: its cart, from being found until it is reached or lost."""


class Ref(Model):
    """A name, with the id and place of what it names. That may since have died or moved into the fog."""

    id: str
    name: str
    category: Category
    kind: str
    at: Point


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
    activity: Annotated[
        str, Field(description="What it is doing: a building's till mode, or a lair's `gathering` a raid.")
    ] = ""
    boss: bool = False
    gold: Annotated[int, Field(description="A till, purse, load or reward, or what a caravan owes.")] = 0
    link: Annotated[str | None, Field(description="A unit's home or guild, or a bounty's target.")] = None


CueKind = Literal[
    # At a building. `detail` is a purchase's ware, or the type of what was built, upgraded or lost.
    "purchase", "bed", "lesson", "till_emptied", "till_overflowed", "taxes_delivered", "caravan_paid",
    "built", "upgraded", "repaired", "demolished", "building_lost", "relief",
    # At a hero. For `yes` and `no`, `detail` is the bounty's id, and `amount` its reward or what would do.
    "yes", "no", "recruit", "level_gained", "chest_opened", "potion_drunk", "ration", "ring_spent", "skill",
    "retreat", "revived", "hero_unhappy", "hero_left", "hero_turned",
    # At any unit. `detail` is its kind, and `amount` the gold that it dropped.
    "death",
    # At a caravan. The `amount` of an attack is its damage.
    "caravan_attacked", "caravan_sheltering",
    # At an enemy. A raid from an unseen lair has no place.
    "lair_sighted", "lair_razed", "raid_gathering", "raid_leaving", "boss_sighted", "boss_tactic", "theft",
    "thief_escaped",
    # At a bounty, a chest or a discovery, whose kind is the `detail`.
    "bounty_won", "chest_found", "discovery", "discovery_won", "discovery_lost",
    # About no one thing. `detail` names the event, subject or spell.
    "event", "event_ended", "researched", "spell",
]  # fmt: skip


class Cue(Model):
    """Something that happened. It has no place or subject if it was heard from unseen ground."""

    tick: int
    kind: CueKind
    at: Point | None
    subject: str | None
    category: Annotated[Category | None, Field(description="The subject's, which may be gone.")]
    amount: Annotated[int, Field(description="The gold that changed hands, or 0.")]
    detail: str


Importance = Literal["tip", "minor", "major"]
"""From least to most. Losses and bosses are `major`."""
Topic = Literal["threats", "heroes", "gold", "crown"]


class ChronicleEntry(Model):
    """A piece of news. More of the same subject keeps its `id`, raises its `count`, and puts it on top."""

    id: str
    tick: int
    at: Annotated[Point, Field(description="The castle's place, for news that has none of its own.")]
    importance: Importance
    topic: Topic
    kind: Annotated[str, Field(examples=["lair_sighted"])]
    text: str
    subject: Ref | None
    count: int


ConditionKind = Literal["raze_lairs", "slay", "hold_out", "treasury", "caravan_trips", "castle_level"]


class Condition(Model):
    """Something that a win asks for. The progress of `hold_out` moves in steps of 10 seconds."""

    kind: ConditionKind
    text: str
    met: bool
    progress: Annotated[int, Field(description="Lairs, kills, ticks, gold, trips or levels so far.")]
    needed: Annotated[int | None, Field(description="Null where it would count what is unseen.")]
    targets: Annotated[list[str], Field(description="The ids of the enemies in sight that it asks for.")]


class Plan(Model):
    """One whole way to win."""

    name: str
    met: bool
    conditions: list[Condition]


class Objective(Model):
    """A win takes all of `conditions`, and one of `plans` if there are any."""

    conditions: list[Condition]
    plans: list[Plan]
    last_tick: Annotated[int | None, Field(description="When time runs out.")]


class OptionalGoal(Model):
    """A discovery that has been found."""

    subject: Ref
    text: str
    status: Literal["open", "won", "lost"]
    prize: int
    last_tick: Annotated[int | None, Field(description="The last on which a convoy can be reached.")]
    targets: Annotated[list[str], Field(description="The ids of the enemies in sight that are in the way.")]


class BuildingOffer(Model):
    """A kind of building, at the price of the next one.

    Its square, and its door if it has one, must be on explored grass or road that no building covers. A door
    is the tile below the middle of the square, and no square may cover another building's.
    """

    building_type: str
    price: int
    size: int
    castle_level: Annotated[int, Field(description="The level of castle that it needs.")]
    castle_distance: Annotated[int, Field(description="The least distance from the castle, in tiles.")]
    has_door: bool
    lair_distance: Annotated[int, Field(description="Its middle must be farther from each lair seen.")]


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
    reveals: Annotated[bool, Field(description="Whether it can be cast on unexplored ground.")]


class FallenHero(Model):
    """A hero whom a temple can revive for `price`."""

    id: str
    name: str
    hero_class: str
    at: Annotated[Point, Field(description="Where they fell.")]
    level: int
    price: int


class WorkView(Model):
    """A task in the crew's queue."""

    building: str
    task: Literal["building", "upgrading", "repairing"]
    percent: int
    stopped: bool


class PolicyOffer(Model):
    """A policy. Those listed hold every threshold and flee distance that can be set."""

    policy: str
    threshold: int
    flee_distance: int


class CrownView(Model):
    """The crown's settings, and what it can spend its gold on."""

    threshold: int
    flee_distance: int
    tax_percent: int
    policies: list[PolicyOffer]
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
    objective: Objective
    optional_goals: list[OptionalGoal]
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
    chronicle: Annotated[list[ChronicleEntry], Field(description="New or raised, the oldest first.")]
    objective: Objective | None
    optional_goals: list[OptionalGoal] | None
    outcome: Outcome | None
