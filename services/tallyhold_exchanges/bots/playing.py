"""How bots make exchanges: they spend all their energy, and now and then buy something that they can afford.

The terms are read once a day for all, and a bot's means are in its wallet, so it calls only to make one.
"""

from collections import Counter
from contextlib import suppress
from datetime import datetime

from tallyhold_client import AsyncClient, Invalid, Refused
from tallyhold_contracts.exchanges import MAX_TIMES, Exchange
from tallyhold_exchanges.bots.gauge import ExchangesGauge
from tallyhold_exchanges.bots.notes import Notes
from tallyhold_simulator.market import DAY, WHOLE_PAGE
from tallyhold_simulator.player import REFUSALS
from tallyhold_simulator.systems import Bots, Gauge, Kind, Percent, Scene, Visit

_SAVINGS_OVER_A_PRICE = 3
_DAYS_OF_REST = {"day": 1, "week": 3, "ever": 36_500}
"""After a limit has refused a bot."""


class Exchanger(Kind):
    exchange_percent: Percent = 0
    spends_refills: bool = True


class ExchangesBots(Bots[Exchanger]):
    habits = Exchanger
    gauge = ExchangesGauge
    turn = 2

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._notes = Notes()
        self._open: dict[str, Exchange] = {}
        self._needs: dict[str, Counter[str]] = {}
        self._parts: Counter[str] = Counter()
        """The most of each kind of loot that an exchange needs."""
        self._most_times: dict[str, int] = {}
        self._not_before: dict[tuple[str, str], datetime] = {}
        """By player and exchange."""
        self._read_at: datetime | None = None

    def new_gauge(self, operator: AsyncClient) -> Gauge:
        return ExchangesGauge(self.scene, operator, self._notes)

    async def look(self, now: datetime) -> None:
        if self._read_at is None or now - self._read_at >= DAY:
            await self._read()
            self._read_at = now
        self._open = {id: each for id, each in self._open.items() if not each.ends_at or now < each.ends_at}

    async def _read(self) -> None:
        onlooker = self.scene.onlooker
        listed = (await onlooker.exchanges.list(limit=WHOLE_PAGE).page()).items
        self._open = {
            each.id: each
            for each in listed
            if each.made_by == "player" and (not each.stock or each.stock.left)
        }
        if new := [each for id, each in self._open.items() if id not in self._notes.met]:
            refills = (await onlooker.wallet()).refills
            self.trade_reasons = [
                *self.trade_reasons,
                *(each.id for each in new if each.cost.keys() - refills),
            ]
            self._notes.met |= {each.id: each for each in new}
        for id, each in self._open.items():
            self._needs[id] = needs = Counter(each.cost) | Counter(each.requires)
            self._parts |= {item: needs[item] for item in needs.keys() & self.market.spoils}

    async def sell(self, visit: Visit) -> None:
        """From its next visit on, it keeps back from its loot what an exchange needs."""
        if self.habits_of(visit.player).exchange_percent:
            visit.player.kept |= self._parts

    async def spend(self, visit: Visit) -> None:
        habits, main = self.habits_of(visit.player), self.market.currency
        means = Counter(visit.wallet.balances)
        self._notes.arrived(visit, [id for id in self._open if self._can_pay(id, means)])
        means[main] = visit.money
        for item in means.keys() & self.market.spoils:  # The rest may have been sold by now.
            means[item] = min(means[item], visit.player.kept[item])

        offered = [each for id, each in self._open.items() if self._has_rested(visit, id)]
        chores = [each for each in offered if each.cost.keys() & visit.wallet.refills]
        if chores and habits.spends_refills:
            for each in visit.dice.sample(chores, len(chores)):
                await self._make(visit, each, means, self._most_times.get(each.id, MAX_TIMES))
            self._notes.left(visit, means, chores)
        if visit.dice.percent(habits.exchange_percent):
            budget = Counter({**means, main: means[main] // _SAVINGS_OVER_A_PRICE})
            if within_reach := [each for each in offered if self._can_pay(each.id, budget)]:
                await self._make(visit, visit.dice.choice(within_reach), means, 1)
        visit.money = means[main]

    def _can_pay(self, id: str, means: Counter[str]) -> bool:
        return all(means[asset] >= amount for asset, amount in self._needs[id].items())

    def _has_rested(self, visit: Visit, id: str) -> bool:
        return self._not_before.get((visit.player.id, id), visit.now) <= visit.now

    async def _make(self, visit: Visit, exchange: Exchange, means: Counter[str], most: int) -> None:
        """As often as `means` allow, which are kept true."""
        id, player, limit = exchange.id, visit.player, exchange.limit
        if not self._can_pay(id, means):
            return
        bounds = [means[asset] // amount for asset, amount in exchange.cost.items()]
        times = min(most, limit.count if limit else most, *bounds)
        with suppress(*REFUSALS):
            copies = await player.copies({asset: times * amount for asset, amount in exchange.cost.items()})
            try:
                receipt = await player.client.exchanges.make(id, times, instances=copies)
            except Invalid as refusal:
                if refusal.figures.get("field") == "times" and (fitting := refusal.figures["limit"]) < times:
                    self._most_times[id] = fitting
                    await self._make(visit, exchange, means, fitting)
            except Refused as refusal:
                if refusal.code == "sold_out" and times == 1:
                    self._open.pop(id, None)
                elif refusal.code == "limit_reached" and limit:
                    self._not_before[player.id, id] = visit.now + _DAYS_OF_REST[limit.per] * DAY
            else:
                means.subtract(receipt.spent)
                means.update(receipt.granted)
                self._notes.made[id] += times
