"""What a simulation measured. `--json` prints a `Report` as it is, so no field here is ever renamed.

A run is cut into periods. A *level* has a value for each of `Run.days`, and a *flow* one for each period.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from tallyhold_bots.hunter import Way
from tallyhold_contracts.league import League


class Currency(Struct):
    """`supply` is a level. `entered` and `left` are flows, by reason."""

    supply: list[int]
    entered: dict[str, list[int]]
    left: dict[str, list[int]]


class Ware(Struct):
    """`prices` is the mean of what the shop asked in each period."""

    name: str
    aisle: str
    currency: str
    base_price: int
    prices: list[float]
    bought: int


class Traded(Struct):
    """An item at auction. `units` and the coins paid for them, `volume`, are flows."""

    name: str
    rarity: str | None
    sell_price: int | None
    units: list[int]
    volume: list[int]


class Spread(Struct):
    """The coins in players' wallets. `tenths` is the share that each holds, from the poorest."""

    players: int
    poor: int
    median: int
    rich: int
    """A tenth of the players have less than `poor`, and a tenth more than `rich`."""
    gini: float
    tenths: list[float]


class Tier(Struct):
    """The cheapest of each slot's nth piece of equipment. `afforded` is a level: the share of the bots."""

    number: int
    price: int
    afforded: list[float]
    median_day: int | None
    """The day by which half of them had held its price. Null if that day never came."""
    median_day_by_kind: dict[str, int | None]


class Move(Struct):
    """How often a guild went from one league to another."""

    source: League
    target: League
    guilds: int


class Leagues(Struct):
    """`guilds` has a level for each league."""

    guilds: dict[League, list[int]]
    moves: list[Move]


class Loop(Struct):
    """A way to make money that the hunter found and tried. `gained` is net, over all of its rounds."""

    way: Way
    through: str
    day: int
    rounds: int
    gained: dict[str, int]
    rewards: list[str]
    cooldown_seconds: int | None


class Run(Struct):
    """One set of rules, played.

    `handed_out` is by reason: coins, and items at their `sell_price`. It and `wealth` leave the hunter out.
    `rewards` are the reasons that count as such, the league's among them.
    """

    rules: str
    began: datetime
    actions: int
    days: list[int]
    kinds: dict[str, int]
    currencies: dict[str, Currency]
    handed_out: dict[str, int]
    rewards: list[str]
    rewards_not_played: list[str]
    grants_unknown: list[str]
    rewards_named_as_pay: list[str]
    shop: dict[str, Ware]
    auction: dict[str, Traded]
    wealth: list[Spread]
    median_coins_by_kind: dict[str, int]
    tiers: list[Tier]
    leagues: Leagues
    hunted: bool
    loops: list[Loop]


class Finding(Struct):
    """A sentence or two, with ids between backticks."""

    topic: Literal["loops", "rewards", "supply", "wealth", "tiers", "shop", "auction", "leagues"]
    text: str
    warning: bool = False


class Change(Struct):
    """A setting that differs between two runs. Null stands for one that is not there."""

    file: str
    field: str
    before: str | None
    after: str | None


class Report(Struct):
    """`findings` has a list for each run. `changes` and `differences` are empty unless there are two."""

    players: int
    days: int
    seed: int
    backup: str | None
    findings: list[list[Finding]]
    differences: list[Finding]
    changes: list[Change]
    runs: list[Run]
