"""Plays a population on a world, step by step, and takes readings as the days go by."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from random import Random
from typing import Protocol

from tallyhold_bots.adventurer import REFUSALS
from tallyhold_bots.crowd import Crowd, bot_ids
from tallyhold_bots.hunter import Hunter
from tallyhold_bots.market import DAY, WHOLE_PAGE
from tallyhold_bots.population import MOST_VISITS_A_DAY, Population
from tallyhold_client import AsyncClient
from tallyhold_contracts.accounts import player_account
from tallyhold_core.rounding import divided_up
from tallyhold_core.rules import RuleFiles
from tallyhold_simulator.figures import Loop, Run
from tallyhold_simulator.leagues import LeagueGauge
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


async def play(world: World, plan: Plan, name: str, rules: RuleFiles, progress: Callable[[int], None]) -> Run:
    """`rules` are those that hold in the world. `progress` is told of each day that has been played."""
    await _lift_suspensions(world.operator)
    await world.settle()
    hunter_id, *ids = await _choose_players(world.operator, plan)
    game = _Game(world, plan, Crowd(world.server, plan.population, ids, plan.seed, rules), hunter_id)
    await game.begin()
    readings = set(plan.readings)
    progress(0)
    for day in range(1, plan.days + 1):
        for step in range((day - 1) * STEPS_A_DAY, day * STEPS_A_DAY):
            await game.play_step(step)
        await game.end_day(day, ends_period=day in readings)
        progress(day)
    return await game.figures(name)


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
        hunters = {hunter_id: HUNTER} if plan.population.hunter.visits else {}
        self._supply = SupplyGauge(onlooker, crowd.market)
        self._shop = ShopGauge(onlooker)
        self._auction = AuctionGauge(onlooker, crowd.market)
        self._wealth = WealthGauge(onlooker, crowd.kinds | hunters, hunter_id)
        self._tiers = TierGauge(crowd)
        self._leagues = LeagueGauge(onlooker)

    async def begin(self) -> None:
        await self._crowd.gather(self._began)
        await self._world.settle()
        with suppress(*REFUSALS):  # A real world's war has begun already.
            await self._world.operator.league.start()
        await self._shop.begin()
        await self._leagues.note_moves()
        await self._read()

    async def play_step(self, step: int) -> None:
        """The crowd plays as the step begins, and the hunter then has the rest of it to wait in."""
        self._world.now = self._began + step * _STEP
        await self._crowd.play(self._world.now, 1 / STEPS_A_DAY)
        if self._hunts * STEPS_A_DAY < (step + 1) * self._plan.population.hunter.visits:
            self._hunts += 1
            await self._hunter.visit()
        if (step + 1) % _STEPS_BETWEEN_RESTS == 0:
            await self._shop.note_prices()
            self._world.now = self._began + (step + 1) * _STEP
            await asyncio.sleep(_PUBLISHING_SECONDS)  # The services' own time passes only while all wait.
            await self._world.settle()

    async def end_day(self, day: int, *, ends_period: bool) -> None:
        self._tiers.note_savings(day)
        await self._leagues.note_moves()
        if ends_period:
            self._shop.end_period()
            await self._read()

    async def _read(self) -> None:
        for gauge in (self._supply, self._auction, self._wealth):
            await gauge.read()
        self._leagues.read()

    async def figures(self, rules: str) -> Run:
        rewards, kinds = self._crowd.market.rewards, Counter(self._crowd.kinds.values())
        granted = {id for kind in kinds for id in self._plan.population.kinds[kind].grants}
        paid = {reason for kind in kinds for reason in self._plan.population.kinds[kind].reasons}
        return Run(
            rules=rules,
            began=self._began,
            actions=self._world.actions,
            days=self._plan.readings,
            kinds=dict(kinds),
            currencies=self._supply.currencies(),
            handed_out=await self._supply.handed_out(leaving_out=self._hunter.claimed),
            rewards=[*(each.id for each in rewards), LEAGUE_REWARD],
            rewards_not_played=[
                each.id for each in rewards if each.claimed_by != "player" and each.id not in granted
            ],
            grants_unknown=sorted(granted.difference(each.id for each in rewards)),
            rewards_named_as_pay=[each.id for each in rewards if each.id in paid],
            shop=await self._shop.wares(),
            auction=self._auction.traded(),
            wealth=self._wealth.spreads,
            median_coins_by_kind=self._wealth.median_by_kind,
            tiers=self._tiers.tiers(self._plan.readings),
            leagues=self._leagues.leagues(),
            hunted=self._hunts > 0,
            loops=[
                Loop(
                    way=each.way,
                    through=each.through,
                    day=(each.found_at - self._began) // DAY + 1,
                    rounds=each.rounds,
                    gained=dict(sorted(each.gained.items())),
                    rewards=sorted(each.rewards),
                    cooldown_seconds=each.seconds,
                )
                for each in self._hunter.found
            ],
        )
