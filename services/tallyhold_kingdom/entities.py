"""The things in a game. An id of 0 means none."""

from typing import ClassVar, Literal

from msgspec import Struct

from tallyhold_contracts.kingdom_game import Category, Flow, Importance, Point, TillMode, Topic


class Entity(Struct, kw_only=True):
    category: ClassVar[Category]

    id: int
    kind: str
    x: int
    y: int
    radius: int = 0

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def account(self) -> str:
        """Where the gold of a hero, collector, bounty or chest is."""
        return f"{self.category}:{self.id}"


class Mention(Struct, array_like=True):
    """An entity as it was when something was written of it."""

    id: int
    name: str
    category: Category
    kind: str
    at: Point


class Visit(Struct, array_like=True):
    hero: Mention
    tick: int
    spent: int
    goods: list[str]


class Mortal(Entity, kw_only=True):
    hp: int
    max_hp: int
    defense: int = 0

    def is_below(self, percent: int) -> bool:
        return self.hp * 100 < self.max_hp * percent

    def heal(self, hp: int) -> None:
        self.hp = min(self.max_hp, self.hp + hp)


class Building(Mortal, kw_only=True):
    category = "building"

    level: int = 0
    paid: int = 0
    on_rounds: bool = True
    collect_first: bool = False
    revenue: int = 0
    visits: int = 0
    travel_ticks: int = 0
    """Of all those visits."""
    last_visits: list[Visit] = []
    attacks: int = 0
    struck_tick: int | None = None

    @property
    def door(self) -> Point:
        """As `ground.door_of`, without the call: walkers ask at every step."""
        return self.x, self.y + self.radius + 1

    @property
    def till(self) -> str:
        return f"till:{self.id}"

    @property
    def shop(self) -> str:
        return f"shop:{self.id}"

    @property
    def till_mode(self) -> TillMode:
        return "first" if self.collect_first else "on_rounds" if self.on_rounds else "off_rounds"


class Lair(Mortal, kw_only=True):
    category = "lair"

    spawn_tick: int = 0
    raid_tick: int | None = None
    gathering: bool = False
    raids: int = 0
    sighted: bool = False


class Unit(Mortal, kw_only=True):
    attack: int
    reach: int
    sight: int
    step_ticks: int
    road_step_ticks: int
    strike_ticks: int
    activity: str = "idle"
    wake_tick: int = 0
    """It costs nothing until then."""
    home: int = 0
    """Its guild, house, post, office, lair or anchor."""
    inside: int = 0
    target: int = 0
    goal: Point = (0, 0)
    path: list[Point] = []
    haste_until: int = 0


class Hero(Unit, kw_only=True):
    category = "hero"

    name: str
    trait: str
    morale: int
    sleep_tick: int
    level: int = 1
    experience: int = 0
    kills: int = 0
    weapon: int = 0
    armor: int = 0
    studies: int = 0
    potions: int = 0
    speed_potions: int = 0
    ring: Literal["none", "worn", "spent"] = "none"
    shield: int = 0
    skill_ticks: dict[str, int] = {}
    """When each skill can next be used."""
    foe: int = 0
    destination: Point = (0, 0)
    set_out_tick: int = 0
    """For the shop or bed that they last chose."""
    recovering: bool = False
    retreated_from: int = 0
    rest_until: int = 0
    ration_tick: int = 0
    last_shop: int = 0
    revisit_tick: int = 0
    unhappy_since: int | None = None

    def think_again(self) -> None:
        """Give up a pastime, to weigh something new."""
        if self.activity in ("exploring", "strolling", "hunting", "mending"):
            self.activity, self.target = "idle", 0


class Monster(Unit, kw_only=True):
    category = "monster"

    haunt: Point
    name: str = ""
    stolen: int = 0
    tactics_used: int = 0
    pause_until: int = 0


class Collector(Unit, kw_only=True):
    category = "collector"

    rested_since: int = -1
    """Before any tick, for one who has never been out."""
    hide_until: int = 0
    carries: Flow = "taxes"


class Caravan(Unit, kw_only=True):
    category = "caravan"

    owed: int = 0
    unloaded: bool = False
    scared_by: int = 0


class Worker(Unit, kw_only=True):
    category = "worker"


class Guard(Unit, kw_only=True):
    category = "guard"

    corner: int = 0


class Villager(Unit, kw_only=True):
    category = "villager"

    destination: Point = (0, 0)


class Bounty(Entity, kw_only=True):
    category = "bounty"

    untaken_since: int
    target: int = 0
    refused: dict[int, int | None] = {}
    """By hero, the reward that would have been enough, or None if there is no way there."""
    is_spurned: bool = False
    """Whether the chronicle has told that every hero refuses this reward."""


class Chest(Entity, kw_only=True):
    category = "chest"


class Discovery(Entity, kw_only=True):
    category = "discovery"

    prize: int
    status: Literal["open", "won", "lost"] = "open"
    obstacles: list[int] = []
    """Its besiegers, guardian or lair."""
    last_tick: int | None = None

    @property
    def is_on_map(self) -> bool:
        return self.kind == "convoy" and self.status == "open"


class Entry(Struct, kw_only=True):
    """One of the chronicle's. Each writing of any is an edition, and its first is its id."""

    id: int
    edition: int
    tick: int
    kind: str
    importance: Importance
    topic: Topic
    text: str
    subject: Mention | None
    count: int = 1


class Score(Struct):
    """What the results count."""

    heroes_recruited: int = 0
    caravan_trips: int = 0
    caravans_lost: int = 0
    collectors_lost: int = 0
    monsters_killed: int = 0
    lairs_razed: int = 0
    bounties_posted: int = 0
    bounties_won: int = 0
    buildings_built: int = 0
    buildings_lost: int = 0


class Work(Struct):
    """A task in the crew's queue."""

    task: Literal["building", "upgrading", "repairing"]
    ticks: int = 0
    paid: int = 0
    done: int = 0
    stopped: bool = False


class Vacancy(Struct):
    """A building's lost collector, caravan, worker, guard or villager, and when another comes."""

    tick: int
    building: int
    category: Category
