"""A bot that does quests and claims rewards, and spends what they pay in the shop and at auction."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import islice

from tallyhold_bots import shopping
from tallyhold_bots.dice import Dice
from tallyhold_bots.market import DAY, Market
from tallyhold_bots.population import ALLOWANCE, LOOT, Kind
from tallyhold_client import AsyncClient, Forbidden, Invalid, NotFound, Refused
from tallyhold_contracts.auction import Listing
from tallyhold_contracts.ledger import Wallet
from tallyhold_contracts.shop import MAX_ITEMS_SOLD

REFUSALS = (Refused, Forbidden, NotFound, Invalid)
"""Others play at the same time, and an operator may change the rules, so a bot takes a no and plays on."""

_ASKING_OVER_GOING_PRICE = (0.85, 1.25)
_LEAST_ASKED_OVER_WORTH = 1.15
_PAYING_OVER_WORTH = (1.2, 2.2)
_RESELLER_PAYS_OF_GOING_PRICE = 0.92
_DAYS_OF_PAY_THAT_DOUBLE_EAGERNESS = 30
_MOST_EAGERNESS = 10
_TAKING_BIDS_PERCENT = 20
_LISTINGS_LOOKED_AT = 5
_LOT_HOURS = 72


class Adventurer:
    """`server` has the server key. `most_money` is the most of the main currency that it has had.

    `loot` has the weight of each item that it can find, and `allowances` its other currencies a day.
    """

    def __init__(
        self,
        server: AsyncClient,
        id: str,
        kind: Kind,
        market: Market,
        loot: Mapping[str, float],
        allowances: Mapping[str, float],
        now: datetime,
    ) -> None:
        self.id = id
        self.kind = kind
        self.most_money = 0
        self._server = server
        self._own = server.acting_for(id)
        self._market = market
        self._quests = market.pay.quests_of(kind)
        self._loot = loot
        self._allowances = allowances
        self._paid_until = now
        self._ready_at: dict[str, datetime] = {}
        self._collection: Counter[str] = Counter()
        """What it bought to keep."""

    async def visit(self, now: datetime, dice: Dice) -> None:
        """Its pay is rolled first, so that it is the same whatever the rules then make it do."""
        with suppress(*REFUSALS):
            await self._earn(now, dice)
        await self._claim_rewards(now)
        wallet = await self._own.wallet()
        money = wallet.balances.get(self._market.currency, 0)
        with suppress(*REFUSALS):
            money += await self._part_with_finds(wallet, dice)
        self.most_money = max(self.most_money, money)
        with suppress(*REFUSALS):
            if dice.percent(self.kind.trade_percent * self._eagerness(money)):
                money -= await self._trade(money, dice)
        with suppress(*REFUSALS):
            if dice.percent(self.kind.shop_percent):
                await self._shop(wallet, money, dice)

    async def _earn(self, now: datetime, dice: Dice) -> None:
        """What the game's server would have paid since the last visit."""
        days = max(0, (now - self._paid_until) / DAY)
        self._paid_until = max(now, self._paid_until)
        grant, loot = self._server.ledger.grant, self._loot
        for quest, a_day in self._quests.items():
            if money := dice.about(days * a_day):
                await grant(self.id, {self._market.currency: money}, reason=quest, source="world:quests")
        if loot and (pieces := dice.about(days * self.kind.loot)):
            found = dice.choices(list(loot), list(loot.values()), k=pieces)
            await grant(self.id, Counter(found), reason=LOOT, source="world:loot")
        if allowed := +Counter({each: dice.about(days * a_day) for each, a_day in self._allowances.items()}):
            await grant(self.id, allowed, reason=ALLOWANCE, source="world:quests")

    async def _claim_rewards(self, now: datetime) -> None:
        for reward in self._market.rewards:
            is_for_it = reward.claimed_by == "player" or reward.id in self.kind.grants
            if is_for_it and self._ready_at.get(reward.id, now) <= now:
                with suppress(*REFUSALS):
                    self._ready_at[reward.id] = (await self._own.rewards.claim(reward.id)).next_at

    async def _part_with_finds(self, wallet: Wallet, dice: Dice) -> int:
        """List the best of them, or else sell them all to the shop. Returns what the shop paid."""
        market, catalog = self._market, self._market.catalog
        finds = {
            asset: spare
            for asset, held in wallet.balances.items()
            if asset in market.spoils
            and (market.shop_buys(catalog[asset]) or asset in market.going_prices)
            and (spare := held - self._collection[asset]) > 0
        }
        if not finds:
            return 0
        best = max(finds, key=lambda item: market.worth(catalog[item]) * finds[item])
        if best in market.going_prices and dice.percent(self.kind.list_percent):
            with suppress(*REFUSALS):
                await self._list(best, finds[best], dice)
                return 0
        bought = ((item, spare) for item, spare in finds.items() if market.shop_buys(catalog[item]))
        if not (lines := dict(islice(bought, MAX_ITEMS_SOLD))):
            return 0
        return (await self._own.shop.sell(lines)).total.get(self._market.currency, 0)

    async def _list(self, item: str, quantity: int, dice: Dice) -> None:
        """If the rules refuse its terms, on the nearest that they allow."""
        least = _LEAST_ASKED_OVER_WORTH * self._market.worth(self._market.catalog[item])
        asked = max(least, self._market.going_prices[item] * dice.uniform(*_ASKING_OVER_GOING_PRICE))
        opening = round(quantity * max(least, 0.8 * asked)) if dice.percent(_TAKING_BIDS_PERCENT) else None
        price, create = round(quantity * asked), self._own.auction.create
        try:
            await create(item, quantity, total_price=price, starting_bid=opening, duration_hours=_LOT_HOURS)
        except Invalid:
            quote = await self._own.auction.quote(item, quantity)
            price = min(max(price, quote.min_total_price), quote.max_total_price)
            if price < quantity * (self._market.shop_pays(self._market.catalog[item]) or 0):
                raise
            hours = min(quote.durations_hours, key=lambda hours: abs(hours - _LOT_HOURS))
            await create(item, quantity, total_price=price, duration_hours=hours)

    async def _trade(self, money: int, dice: Dice) -> int:
        """Buy, or bid on, one of an item's cheapest lots. Returns what that cost."""
        within_reach = [item for item, price in self._market.going_prices.items() if price <= money]
        if not within_reach:
            return 0
        item = dice.choice(within_reach)
        search = self._own.auction.search(
            item=item, currency=self._market.currency, sort="unit_price", limit=_LISTINGS_LOOKED_AT
        )
        listings, limit = (await search.page()).items, self._limit(item, money, dice)
        # Or all who look at the same moment would go for the same lot.
        for listing in dice.sample(listings, len(listings)):
            if cost := await self._go_for(listing, min(money, listing.quantity * limit)):
                if not self.kind.resells:
                    self._collection[item] += listing.quantity
                return cost
        return 0

    async def _go_for(self, listing: Listing, most: float) -> int:
        if self.id in (listing.seller, listing.top_bidder):
            return 0
        if listing.total_price is not None and listing.total_price <= most:
            return (await self._own.auction.buy(listing.id)).total_price
        if listing.min_bid is not None and listing.min_bid <= most:
            await self._own.auction.bid(listing.id, listing.min_bid)
            return listing.min_bid
        return 0

    def _limit(self, item: str, money: int, dice: Dice) -> float:
        """The most that it will pay for one."""
        if self.kind.resells:
            return _RESELLER_PAYS_OF_GOING_PRICE * self._market.going_prices[item]
        worth = self._market.worth(self._market.catalog[item])
        limit = worth * dice.uniform(*_PAYING_OVER_WORTH) * self._eagerness(money)
        offers = (each for each in self._market.offers if each.item == item)
        return min([limit, *(each.price for each in offers if each.currency == self._market.currency)])

    def _eagerness(self, money: int) -> float:
        """A full wallet makes it bid more often and higher. So more money comes to mean higher prices."""
        pay = _DAYS_OF_PAY_THAT_DOUBLE_EAGERNESS * sum(self._quests.values())
        return min(1 + money / (pay or 1), _MOST_EAGERNESS)

    async def _shop(self, wallet: Wallet, money: int, dice: Dice) -> None:
        """It wears, uses or keeps what it buys."""
        catalog, balances = self._market.catalog, {**wallet.balances, self._market.currency: money}
        offers = self._market.offers
        worn = [each.asset for each in wallet.held if each.kind == "worn"]
        offer = shopping.upgrade(offers, catalog, worn, balances) or shopping.treat(
            offers, catalog, balances, self._market.currency, dice
        )
        if offer is None:
            return
        await self._own.shop.buy({offer.item: 1}, max_total={offer.currency: offer.price})
        item = catalog[offer.item]
        if item.slot:
            await self._own.wear(item.slot, item.id)
            if outgrown := shopping.outgrown_by(item, catalog, worn):
                await self._own.shop.sell({outgrown: 1})
        elif item.effect:
            await self._own.use_boost(item.id)
        else:
            self._collection[item.id] += 1
