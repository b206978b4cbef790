"""A game: the state that is saved and hashed, and beside it what can be worked out again."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct, field

from tallyhold_contracts.kingdom_game import Category, CueKind, Difficulty, Flow, Point
from tallyhold_kingdom.chance import Chance
from tallyhold_kingdom.entities import (
    Bounty,
    Building,
    Caravan,
    Chest,
    Collector,
    Discovery,
    Entry,
    Guard,
    Hero,
    Lair,
    Mention,
    Monster,
    Score,
    Unit,
    Vacancy,
    Villager,
    Work,
    Worker,
)
from tallyhold_kingdom.grid import Grid
from tallyhold_kingdom.ground import Ground
from tallyhold_kingdom.levels import Level
from tallyhold_kingdom.settings import Hardship, Settings

U = TypeVar("U", bound=Unit)

CASTLE_ID = 1
MAX_FACTS = 2000

Ending = Literal["objective_met", "castle_fell", "out_of_time"]


class GoldMove(NamedTuple):
    """Accounts are named within the mission, as in `till:7`. `world` is all that is outside it."""

    flow: Flow
    source: str
    destination: str
    amount: int


class Fact(NamedTuple):
    """Something that the kingdom saw or heard happen."""

    tick: int
    kind: CueKind
    at: Point | None
    subject: int
    category: Category | None
    amount: int
    detail: str


class State(Struct, kw_only=True):
    """All that decides what happens next. Each table of entities has the oldest first."""

    level_id: str
    difficulty: Difficulty
    chance: Chance
    threshold: int
    flee_distance: int
    explored: list[int]
    """A row of the map in each, with a bit for each tile."""
    tick: int = 0
    ending: Ending | None = None
    next_crown_id: int = CASTLE_ID
    wild_births: int = 0

    balances: dict[str, int] = {}
    flows: dict[Flow, int] = {}
    score: Score = field(default_factory=Score)
    closing_treasury: int = 0
    """What it held when the mission's end emptied it."""
    chronicle: dict[str, Entry] = {}
    """By kind and matter, the oldest first."""
    edition: int = 0
    bosses_seen: dict[int, Mention] = {}

    buildings: dict[int, Building] = {}
    lairs: dict[int, Lair] = {}
    heroes: dict[int, Hero] = {}
    monsters: dict[int, Monster] = {}
    collectors: dict[int, Collector] = {}
    caravans: dict[int, Caravan] = {}
    workers: dict[int, Worker] = {}
    guards: dict[int, Guard] = {}
    villagers: dict[int, Villager] = {}
    bounties: dict[int, Bounty] = {}
    chests: dict[int, Chest] = {}
    discoveries: dict[int, Discovery] = {}

    fallen: dict[int, Hero] = {}
    """In the order in which they fell."""
    works: dict[int, Work] = {}
    """The crew's queue, by building."""
    vacancies: list[Vacancy] = []
    unfound_chests: list[int] = []
    unfound_discoveries: list[int] = []
    """These two hold positions in the level's lists."""
    research_ticks: dict[str, int] = {}
    """When each subject under way will be done."""
    researched: list[str] = []
    spell_ticks: dict[str, int] = {}
    tax_event: str | None = None
    tax_event_until: int = 0
    random_event_tick: int = 0
    relief_tick: int = 0


class Game(State, kw_only=True):
    rules: Settings
    level: Level
    ground: Ground
    folk_grid: Grid[Unit]
    """The crown's people who are out of doors."""
    monster_grid: Grid[Monster]
    building_grid: Grid[Building]
    gold_moves: list[GoldMove] = []
    facts: deque[Fact] = field(default_factory=lambda: deque(maxlen=MAX_FACTS))
    fact_count: int = 0
    """Of all facts since the game was begun or loaded, of which `facts` keeps the latest."""

    @property
    def castle(self) -> Building:
        return self.buildings[CASTLE_ID]

    @property
    def hardship(self) -> Hardship:
        return self.rules.difficulties[self.difficulty]

    def new_id(self, *, wild: bool = False) -> int:
        """The crown's are odd and in order. An enemy's is even, and must not count those born unseen."""
        if not wild:
            self.next_crown_id += 2
            return self.next_crown_id - 2
        while True:
            self.wild_births += 1
            drawn = 2 + 2 * self.chance.disguise(self.wild_births)
            if drawn not in self.monsters and drawn not in self.lairs:
                return drawn

    def is_boss(self, monster: Monster) -> bool:
        """A renegade has a name too, but of their own."""
        return self.rules.monsters[monster.kind].name is not None

    def standing(self, kind: str) -> list[Building]:
        return [building for building in self.buildings.values() if building.kind == kind and building.level]

    def count_buildings(self) -> Counter[str]:
        return Counter(building.kind for building in self.buildings.values())

    def folk(self) -> Iterator[Unit]:
        for table in self.heroes, self.collectors, self.caravans, self.workers, self.guards, self.villagers:
            yield from table.values()

    def awake(self, units: Mapping[int, U]) -> Iterator[U]:
        """Those whose turn it is, less any who die before it comes."""
        now = self.tick
        for unit in [unit for unit in units.values() if unit.wake_tick <= now]:
            if unit.hp > 0:
                yield unit
