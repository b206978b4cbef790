"""What a simulation measured. `--json` prints a `Report` as it is, so no field here is ever renamed.

A run is cut into periods. A *level* has a value for each of `Run.days`, and a *flow* one for each period.
Amounts are in their currency's decimal form. The fields of a system that is off are left out.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from tallyhold_bots.hunter import Way
from tallyhold_contracts.league import League
from tallyhold_simulator.money import Amount, Money


class Currency(Struct):
    """`supply` is a level. `entered` and `left` are flows, by reason."""

    supply: list[Amount]
    entered: dict[str, list[Amount]]
    left: dict[str, list[Amount]]


class Ware(Struct):
    """`prices` is the mean of what the shop asked in each period."""

    name: str
    aisle: str
    currency: str
    base_price: Amount
    prices: list[float]
    bought: int


class Traded(Struct):
    """An item at auction. `units` and the money paid for them, `volume`, are flows.

    `worth` is what the bots take one to be worth: its `sell_price`, if that is in the main currency.
    """

    name: str
    rarity: str | None
    sell_price: Amount | None
    worth: Amount
    units: list[int]
    volume: list[Amount]


class Spread(Struct):
    """The main currency in players' wallets. `tenths` is the share that each holds, from the poorest."""

    players: int
    poor: Amount
    median: Amount
    rich: Amount
    """A tenth of the players have less than `poor`, and a tenth more than `rich`."""
    gini: float
    tenths: list[float]


class Tier(Struct):
    """The cheapest of each slot's nth piece of equipment. `afforded` is a level: the share of the bots."""

    number: int
    price: Amount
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
    gained: dict[str, Amount]
    rewards: list[str]
    cooldown_seconds: int | None


class Run(Struct, kw_only=True, omit_defaults=True):
    """One set of rules, played.

    `handed_out` is by reason: the main currency, and items at their worth. It and `wealth` leave the hunter
    out. `median_coins_by_kind` is in the main currency too, whatever its name. `pay_scale` multiplies the
    quests of the kinds that are `scaled`, and `allowances` is what a player is given a day of other
    currencies. `rewards` are the reasons that count as such, the league's among them.
    """

    rules: str
    began: datetime
    actions: int
    systems: list[str]
    main_currency: str
    decimals: dict[str, int]
    days: list[int]
    kinds: dict[str, int]
    pay_scale: Amount | None
    allowances: dict[str, Amount]
    names_unknown: list[str]
    """The rarities and currencies that the population has, and the game lacks."""
    currencies: dict[str, Currency]
    handed_out: dict[str, Amount]
    rewards: list[str] | None = None
    rewards_not_played: list[str] | None = None
    grants_unknown: list[str]
    rewards_named_as_pay: list[str] | None = None
    shop: dict[str, Ware] | None = None
    wares_left_out: int | None = None
    """How many of a long catalog's wares the bots did not look at."""
    auction: dict[str, Traded] | None = None
    wealth: list[Spread]
    median_coins_by_kind: dict[str, Amount]
    tiers: list[Tier]
    leagues: Leagues | None = None
    hunted: bool
    loops: list[Loop]

    @property
    def main(self) -> Money:
        return self.money(self.main_currency)

    def money(self, asset: str) -> Money:
        return Money.of(asset, self.decimals)


class Finding(Struct):
    """A sentence or two, with ids between backticks."""

    topic: Literal["loops", "income", "rewards", "supply", "wealth", "tiers", "shop", "auction", "leagues"]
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
