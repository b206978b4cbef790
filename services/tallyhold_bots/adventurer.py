"""A bot that does quests and claims rewards, and spends what they pay in the shop and at auction."""

from collections import Counter
from contextlib import suppress
from datetime import datetime

from tallyhold_bots import shopping
from tallyhold_bots.dice import Dice
from tallyhold_bots.market import DAY, Market, is_find
from tallyhold_bots.population import LOOT, Kind
from tallyhold_client import AsyncClient, Forbidden, Invalid, NotFound, Refused
from tallyhold_contracts.auction import Listing
from tallyhold_contracts.ledger import Wallet
from tallyhold_core.rules.assets import COINS

REFUSALS = (Refused, Forbidden, NotFound, Invalid)
"""Others play at the same time, and an operator may change the rules, so a bot takes a no and plays on."""

_ASKING_OVER_GOING_PRICE = (0.85, 1.25)
_LEAST_ASKED_OVER_SELL_PRICE = 1.15
_PAYING_OVER_SELL_PRICE = (1.2, 2.2)
_RESELLER_PAYS_OF_GOING_PRICE = 0.92
_DAYS_OF_PAY_THAT_DOUBLE_EAGERNESS = 30
_MOST_EAGERNESS = 10
_TAKING_BIDS_PERCENT = 20
_LISTINGS_LOOKED_AT = 5


class Adventurer:
    """`server` has the server key. `most_coins` is the most that it has seen in its wallet."""

    def __init__(self, server: AsyncClient, id: str, kind: Kind, market: Market, now: datetime) -> None:
        self.id = id
        self.kind = kind
        self.most_coins = 0
        self._server = server
        self._own = server.acting_for(id)
        self._market = market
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
        coins = wallet.balances.get(COINS, 0)
        with suppress(*REFUSALS):
            coins += await self._part_with_finds(wallet, dice)
        self.most_coins = max(self.most_coins, coins)
        with suppress(*REFUSALS):
            if dice.percent(self.kind.trade_percent * self._eagerness(coins)):
                coins -= await self._trade(coins, dice)
        with suppress(*REFUSALS):
            if dice.percent(self.kind.shop_percent):
                await self._shop(wallet, coins, dice)

    async def _earn(self, now: datetime, dice: Dice) -> None:
        """What the game's server would have paid since the last visit."""
        days = max(0, (now - self._paid_until) / DAY)
        self._paid_until = max(now, self._paid_until)
        grant, loot = self._server.ledger.grant, self._market.loot
        for quest, coins_a_day in self.kind.quests.items():
            if coins := dice.about(days * coins_a_day):
                await grant(self.id, {COINS: coins}, reason=quest, source="world:quests")
        if loot and (pieces := dice.about(days * self.kind.loot)):
            found = dice.choices(list(loot), list(loot.values()), k=pieces)
            await grant(self.id, Counter(found), reason=LOOT, source="world:loot")

    async def _claim_rewards(self, now: datetime) -> None:
        for reward in self._market.rewards:
            is_for_it = reward.claimed_by == "player" or reward.id in self.kind.grants
            if is_for_it and self._ready_at.get(reward.id, now) <= now:
                with suppress(*REFUSALS):
                    self._ready_at[reward.id] = (await self._own.rewards.claim(reward.id)).next_at

    async def _part_with_finds(self, wallet: Wallet, dice: Dice) -> int:
        """List the best of them, or else sell them all to the shop. Returns what the shop paid."""
        catalog = self._market.catalog
        finds = {
            asset: spare
            for asset, held in wallet.balances.items()
            if asset in catalog and is_find(catalog[asset]) and (spare := held - self._collection[asset]) > 0
        }
        if not finds:
            return 0
        best = max(finds, key=lambda item: (catalog[item].sell_price or 0) * finds[item])
        if best in self._market.going_prices and dice.percent(self.kind.list_percent):
            with suppress(*REFUSALS):
                await self._list(best, finds[best], dice)
                return 0
        return (await self._own.shop.sell(finds)).total.get(COINS, 0)

    async def _list(self, item: str, quantity: int, dice: Dice) -> None:
        least = _LEAST_ASKED_OVER_SELL_PRICE * (self._market.catalog[item].sell_price or 0)
        asked = max(least, self._market.going_prices[item] * dice.uniform(*_ASKING_OVER_GOING_PRICE))
        opening = round(quantity * max(least, 0.8 * asked)) if dice.percent(_TAKING_BIDS_PERCENT) else None
        await self._own.auction.create(
            item, quantity, total_price=round(quantity * asked), starting_bid=opening, duration_hours=72
        )

    async def _trade(self, coins: int, dice: Dice) -> int:
        """Buy, or bid on, one of an item's cheapest lots. Returns what that cost."""
        within_reach = [item for item, price in self._market.going_prices.items() if price <= coins]
        if not within_reach:
            return 0
        item = dice.choice(within_reach)
        search = self._own.auction.search(
            item=item, currency=COINS, sort="unit_price", limit=_LISTINGS_LOOKED_AT
        )
        listings, worth = (await search.page()).items, self._worth(item, coins, dice)
        # Or all who look at the same moment would go for the same lot.
        for listing in dice.sample(listings, len(listings)):
            if cost := await self._go_for(listing, min(coins, listing.quantity * worth)):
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

    def _worth(self, item: str, coins: int, dice: Dice) -> float:
        """The most that it will pay for one."""
        if self.kind.resells:
            return _RESELLER_PAYS_OF_GOING_PRICE * self._market.going_prices[item]
        sell_price = self._market.catalog[item].sell_price or 0
        return sell_price * dice.uniform(*_PAYING_OVER_SELL_PRICE) * self._eagerness(coins)

    def _eagerness(self, coins: int) -> float:
        """A full wallet makes it bid more often and higher. So more coins come to mean higher prices."""
        pay = _DAYS_OF_PAY_THAT_DOUBLE_EAGERNESS * sum(self.kind.quests.values())
        return min(1 + coins / max(pay, 1), _MOST_EAGERNESS)

    async def _shop(self, wallet: Wallet, coins: int, dice: Dice) -> None:
        """It wears or uses what it buys."""
        catalog, balances = self._market.catalog, {**wallet.balances, COINS: coins}
        offers = [each for each in self._market.offers if each.item in catalog]
        worn = [each.asset for each in wallet.held if each.kind == "worn"]
        offer = shopping.upgrade(offers, catalog, worn, balances) or shopping.treat(
            offers, catalog, balances, dice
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
