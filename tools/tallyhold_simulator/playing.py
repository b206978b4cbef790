"""Plays a population on a world, step by step, and takes readings as the days go by."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from random import Random
from typing import NamedTuple, Protocol

from tallyhold_bots.adventurer import REFUSALS
from tallyhold_bots.crowd import Crowd, bot_ids
from tallyhold_bots.hunter import Hunter
from tallyhold_bots.market import DAY, WHOLE_PAGE
from tallyhold_bots.pay import Pay
from tallyhold_bots.population import MOST_VISITS_A_DAY, Population, read_population
from tallyhold_bots.selection import is_for_sale
from tallyhold_client import AsyncClient
from tallyhold_contracts.accounts import player_account
from tallyhold_core.rounding import divided_up
from tallyhold_core.rules import RuleFiles
from tallyhold_simulator.figures import Loop, Run
from tallyhold_simulator.leagues import LeagueGauge
from tallyhold_simulator.money import Amount, Money
from tallyhold_simulator.prices import AuctionGauge, ShopGauge
from tallyhold_simulator.supply import SupplyGauge
from tallyhold_simulator.tiers import TierGauge
from tallyhold_simulator.wealth import WealthGauge

HUNTER = "hunter"
LEAGUE_REWARD = "league_reward"
MOST_PERIODS = 60
"""A longer run has longer periods, so that its figures take no more memory and its page no more room."""
STEPS_A_DAY = MOST_VISITS_A_DAY

_STEP = DAY / STEPS_A_DAY
_STEPS_BETWEEN_RESTS = 4
_PUBLISHING_SECONDS = 0.1
_ITEMS_COMPARED = 100


class World(Protocol):
    """Running services, whose time moves when `now` is set."""

    now: datetime
    operator: AsyncClient
    server: AsyncClient

    @property
    def actions(self) -> int: ...

    async def settle(self) -> None: ...


@dataclass(frozen=True)
class Plan:
    population: Population
    players: int
    days: int
    seed: int

    @property
    def readings(self) -> list[int]:
        """The days at whose end a reading is taken, and 0 for the start."""
        return [*range(0, self.days, divided_up(self.days, MOST_PERIODS)), self.days]


class Terms(NamedTuple):
    """What the players of a run were paid, and enough to know its game again."""

    pay: Pay
    decimals: Mapping[str, int]
    main_currency: str
    items: Sequence[str]


async def play(
    world: World,
    plan: Plan,
    name: str,
    rules: RuleFiles,
    earlier: Terms | None,
    progress: Callable[[int], None],
) -> tuple[Run, Terms]:
    """`rules` are those that hold in the world. `progress` is told of each day that has been played."""
    await _lift_suspensions(world.operator)
    await world.settle()
    hunter_id, *ids = await _choose_players(world.operator, plan)
    crowd = Crowd(world.server, plan.population, ids, plan.seed, rules)
    await crowd.gather(world.now, await _pay_if_same_game(world.operator, earlier) if earlier else None)
    game = _Game(world, plan, crowd, hunter_id)
    await game.begin()
    readings = set(plan.readings)
    progress(0)
    for day in range(1, plan.days + 1):
        for step in range((day - 1) * STEPS_A_DAY, day * STEPS_A_DAY):
            await game.play_step(step)
        await game.end_day(day, ends_period=day in readings)
        progress(day)
    market = crowd.market
    items = [*market.wares, *(item.id for item in market.finds)][:_ITEMS_COMPARED]
    return await game.figures(name), Terms(market.pay, market.game.decimals, market.currency, items)


async def _pay_if_same_game(operator: AsyncClient, earlier: Terms) -> Pay | None:
    """Pay that followed the new prices would hide what they do. Another game needs its own, though."""
    game = await operator.world.get()
    if (game.main_currency, game.decimals) != (earlier.main_currency, earlier.decimals):
        return None
    kept = (await operator.shop.catalog(ids=earlier.items, limit=WHOLE_PAGE).page()).items
    return earlier.pay if 2 * len(kept) > len(earlier.items) else None


async def _lift_suspensions(operator: AsyncClient) -> None:
    """A backup made during an incident would otherwise hide the very rules that are being tried."""
    operations = operator.operations
    for each in [each async for each in operations.suspensions(limit=WHOLE_PAGE)]:
        await (operations.resume_service if each.kind == "service" else operations.resume_item)(each.name)


async def _choose_players(operator: AsyncClient, plan: Plan) -> list[str]:
    """A new player to hunt, and then the bots. They take over real players, as far as there are any."""
    prefix = player_account("")
    accounts = operator.ledger.accounts(prefix=prefix, limit=WHOLE_PAGE)
    real = [each.account.removeprefix(prefix) async for each in accounts]
    taken, chosen = set(real), Random(plan.seed).sample(real, min(len(real), plan.players))
    *new, hunter = islice((id for id in bot_ids() if id not in taken), plan.players - len(chosen) + 1)
    return [hunter, *chosen, *new]


class _Game:
    def __init__(self, world: World, plan: Plan, crowd: Crowd, hunter_id: str) -> None:
        self._world = world
        self._plan = plan
        self._crowd = crowd
        self._began = world.now
        self._hunter = Hunter(world.server, hunter_id, plan.population.hunter, crowd.market, world)
        self._hunts = 0
        onlooker = world.operator.acting_for(hunter_id)
        self._market = market = crowd.market
        can_hunt = market.has("shop") or market.has("rewards")
        self._hunts_a_day = plan.population.hunter.visits if can_hunt else 0
        hunters = {hunter_id: HUNTER} if self._hunts_a_day else {}
        money = Money.of(market.currency, market.game.decimals)
        self._supply = SupplyGauge(onlooker, market)
        self._shop = ShopGauge(onlooker, market)
        self._auction = AuctionGauge(onlooker, market)
        self._wealth = WealthGauge(onlooker, money, crowd.kinds | hunters, hunter_id)
        self._tiers = TierGauge(crowd, money)
        self._leagues = LeagueGauge(onlooker)

    async def begin(self) -> None:
        await self._world.settle()
        if self._market.has("league"):
            with suppress(*REFUSALS):  # A real world's war has begun already.
                await self._world.operator.league.start()
            await self._leagues.note_moves()
        if self._market.has("shop"):
            await self._shop.begin()
        await self._read()

    async def play_step(self, step: int) -> None:
        """The crowd plays as the step begins, and the hunter then has the rest of it to wait in."""
        self._world.now = self._began + step * _STEP
        await self._crowd.play(self._world.now, 1 / STEPS_A_DAY)
        if self._hunts * STEPS_A_DAY < (step + 1) * self._hunts_a_day:
            self._hunts += 1
            await self._hunter.visit()
        if (step + 1) % _STEPS_BETWEEN_RESTS == 0:
            await self._shop.note_prices()
            self._world.now = self._began + (step + 1) * _STEP
            await asyncio.sleep(_PUBLISHING_SECONDS)  # The services' own time passes only while all wait.
            await self._world.settle()

    async def end_day(self, day: int, *, ends_period: bool) -> None:
        self._tiers.note_savings(day)
        if self._market.has("league"):
            await self._leagues.note_moves()
        if ends_period:
            self._shop.end_period()
            await self._read()

    async def _read(self) -> None:
        for gauge in (self._supply, self._auction, self._wealth):
            await gauge.read()
        self._leagues.read()

    async def figures(self, rules: str) -> Run:
        market, game, population = self._market, self._market.game, self._plan.population
        counts = Counter(self._crowd.kinds.values())
        kinds = [population.kinds[name] for name in counts]
        granted = {id for kind in kinds for id in kind.grants}
        paid = {reason for kind in kinds for reason in kind.reasons}
        run = Run(
            rules=rules,
            began=self._began,
            actions=self._world.actions,
            systems=game.systems,
            main_currency=game.main_currency,
            decimals=game.decimals,
            days=self._plan.readings,
            kinds=dict(counts),
            pay_scale=market.pay.scale if any(kind.scaled for kind in kinds) else None,
            allowances=self._written(
                {
                    each: round(a_day, 1)
                    for kind in kinds
                    for each, a_day in self._crowd.allowances_of(kind).items()
                }
            ),
            names_unknown=self._names_unknown(),
            currencies=self._supply.currencies(),
            handed_out=await self._supply.handed_out(leaving_out=self._hunter.claimed),
            grants_unknown=sorted(granted.difference(each.id for each in market.rewards)),
            wealth=self._wealth.spreads,
            median_coins_by_kind=self._wealth.median_by_kind,
            tiers=self._tiers.tiers(self._plan.readings),
            hunted=self._hunts > 0,
            loops=[
                Loop(
                    way=each.way,
                    through=each.through,
                    day=(each.found_at - self._began) // DAY + 1,
                    rounds=each.rounds,
                    gained=self._written(each.gained),
                    rewards=sorted(each.rewards),
                    cooldown_seconds=each.seconds,
                )
                for each in self._hunter.found
            ],
        )
        if market.has("rewards"):
            run.rewards = [each.id for each in market.rewards]
            unclaimed = (each.id for each in market.rewards if each.claimed_by != "player")
            run.rewards_not_played = [id for id in unclaimed if id not in granted]
            run.rewards_named_as_pay = [id for id in run.rewards if id in paid]
        if market.has("league"):
            run.rewards = [*(run.rewards or ()), LEAGUE_REWARD]
            run.leagues = self._leagues.leagues()
        if market.has("shop"):
            run.shop = await self._shop.wares()
            run.wares_left_out = sum(map(is_for_sale, market.catalog.values())) - len(market.wares)
        if market.has("auction"):
            run.auction = self._auction.traded()
        return run

    def _written(self, amounts: Mapping[str, Amount]) -> dict[str, Amount]:
        decimals = self._market.game.decimals
        return {asset: Money.of(asset, decimals).written(units) for asset, units in sorted(amounts.items())}

    def _names_unknown(self) -> list[str]:
        """The default population is for any game, so what it names is no mistake."""
        game, own, usual = self._market.game, self._plan.population, read_population()
        rarities = own.loot_weights if own.loot_weights != usual.loot_weights else {}
        return [
            *(each for each in rarities if each not in game.rarities),
            *(each for each, a_day in own.allowances.items() if a_day and each not in game.currencies),
        ]
