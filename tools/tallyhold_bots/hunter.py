"""A bot that looks for loops that make money, and goes round each to see what it really pays."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, Protocol

from tallyhold_bots import loops
from tallyhold_bots.adventurer import REFUSALS
from tallyhold_bots.guilds import supply
from tallyhold_bots.market import WHOLE_PAGE, Market
from tallyhold_bots.population import Hunting
from tallyhold_client import AsyncClient
from tallyhold_contracts.rewards import Reward
from tallyhold_contracts.shop import Offer

Way = Literal["resale", "exchange", "boost", "cooldown"]


class Clock(Protocol):
    """The game's time, which the hunter moves on while it waits."""

    now: datetime


@dataclass
class Loop:
    """`through` is the item or the reward that it turns on. `gained` is net, over all of its `rounds`."""

    way: Way
    through: str
    found_at: datetime
    rounds: int = 0
    gained: Counter[str] = field(default_factory=Counter)
    rewards: set[str] = field(default_factory=set)
    """Those that a boost was used on."""
    seconds: int | None = None
    """A reward's cooldown."""


class Hunter:
    """`server` has the server key. It gives the hunter what it lacks for a try, from `world:bots`."""

    def __init__(self, server: AsyncClient, id: str, habits: Hunting, market: Market, clock: Clock) -> None:
        self.id = id
        self.claimed: dict[str, Counter[str]] = defaultdict(Counter)
        """All that each reward has given it."""
        self._server = server
        self._own = server.acting_for(id)
        self._habits = habits
        self._stay = timedelta(minutes=habits.minutes)
        self._market = market
        self._clock = clock
        self._tried: dict[tuple[Way, str], Loop] = {}

    @property
    def found(self) -> list[Loop]:
        """The loops that paid."""
        return [each for each in self._tried.values() if +each.gained]

    async def visit(self) -> None:
        await self._market.look(self._clock.now)
        for offer in loops.resales(self._market.offers, self._market.catalog):
            with suppress(*REFUSALS):
                await self._resell(offer)
        if self._market.rewards:
            with suppress(*REFUSALS):
                await self._work_rewards()

    def _note(self, way: Way, through: str, gained: Mapping[str, int]) -> Loop:
        loop = self._tried.setdefault((way, through), Loop(way, through, self._clock.now))
        loop.rounds += 1
        loop.gained.update(gained)
        return loop

    async def _buy(self, offer: Offer) -> int:
        price = {offer.currency: offer.price}
        await supply(self._server, self.id, price)
        return (await self._own.shop.buy({offer.item: 1}, max_total=price)).total[offer.currency]

    async def _resell(self, offer: Offer) -> None:
        """An exchange is made only once, since the other currency had to be given to it."""
        paid_in = self._market.catalog[offer.item].sell_currency
        way: Way = "resale" if offer.currency == paid_in else "exchange"
        if way == "exchange" and (way, offer.item) in self._tried:
            return
        for _ in range(self._habits.rounds if way == "resale" else 1):
            gained = Counter({offer.currency: -await self._buy(offer)})
            gained.update((await self._own.shop.sell({offer.item: 1})).total)
            self._note(way, offer.item, gained)

    async def _work_rewards(self) -> None:
        rewards = [
            each
            async for each in self._own.rewards.list(limit=WHOLE_PAGE)
            if each.claimed_by == "player" and each.next_at is None
        ]
        market = self._market
        rewarded = sum(
            loops.expected(each, market.currency) * self._claims_in_a_stay(each) for each in rewards
        )
        lever = loops.best_lever(market.offers, market.catalog, market.currency, rewarded)
        # Under a boost that still runs, it could not tell which of the two had paid.
        if lever and not (await self._own.me()).modifiers.get(loops.COIN_GAIN):
            with suppress(*REFUSALS):
                return await self._claim_with(lever, rewards)
        await self._claim_all(rewards, self._stay)
        return None

    def _claims_in_a_stay(self, reward: Reward) -> int:
        if reward.cooldown_seconds is None:
            return 1
        return min(self._habits.rounds, 1 + int(self._stay.total_seconds()) // reward.cooldown_seconds)

    async def _claim_with(self, lever: loops.Lever, rewards: Sequence[Reward]) -> None:
        item, cost, stay = lever.item, await self._buy(lever.offer), self._stay
        if item.slot:
            await self._own.wear(item.slot, item.id)
        else:
            await self._own.use_boost(item.id)
            stay = min(stay, timedelta(minutes=item.minutes or 0, seconds=-1))
        paid = await self._claim_all(rewards, stay)
        if item.slot:
            await self._own.take_off(item.slot)
            cost -= (await self._sold({item.id: 1}))[self._market.currency]
        added = paid.total() * lever.percent // (100 + lever.percent)
        self._note("boost", item.id, {self._market.currency: added - cost}).rewards.update(+paid)

    async def _claim_all(self, rewards: Sequence[Reward], stay: timedelta) -> Counter[str]:
        """Each, and again whenever it comes round within the stay. Returns the money that each paid."""
        leaves_at, paid, claims = self._clock.now + stay, Counter[str](), Counter[str]()
        ready_at = {each.id: self._clock.now for each in rewards}
        cooldowns = {each.id: each.cooldown_seconds for each in rewards}
        while ready_at:
            id = min(ready_at, key=ready_at.__getitem__)
            self._clock.now = ready_at.pop(id)
            with suppress(*REFUSALS):
                claim = await self._own.rewards.claim(id)
                self.claimed[id].update(claim.granted)
                paid[id] += claim.granted.get(self._market.currency, 0)
                claims[id] += 1
                gained = await self._sold(claim.granted)
                if claims[id] > 1:
                    self._note("cooldown", id, gained).seconds = cooldowns[id]
                # A daily reward comes round again at midnight, and that is no loop.
                if cooldowns[id] and claim.next_at <= leaves_at and claims[id] < self._habits.rounds:
                    ready_at[id] = claim.next_at
        return paid

    async def _sold(self, assets: Mapping[str, int]) -> Counter[str]:
        """What it has of these once it has sold all that the shop buys."""
        market, kept = self._market, Counter(assets)
        known = (market.catalog[each] for each in assets if each in market.catalog)
        if items := {each.id: kept.pop(each.id) for each in known if market.shop_buys(each)}:
            kept.update((await self._own.shop.sell(items)).total)
        return kept
