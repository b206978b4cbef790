"""A bot that does quests, and spends what they pay in the shop and at auction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from tallyhold_bots.dice import Dice
from tallyhold_bots.population import Kind
from tallyhold_client import AsyncClient, Forbidden, Invalid, NotFound, Refused
from tallyhold_contracts.auction import Listing
from tallyhold_contracts.items import Item
from tallyhold_core.rules.assets import COINS

DAY = timedelta(days=1)
REFUSALS = (Refused, Forbidden, NotFound, Invalid)
"""Others play at the same time, and an operator may change the rules, so a bot takes a no and plays on."""

_ASKING_OVER_SELL_PRICE = (1.3, 2.4)
_PAYING_OVER_SELL_PRICE = (1.4, 2.3)
_TAKING_BIDS_PERCENT = 25
_LISTINGS_LOOKED_AT = 12


class Adventurer:
    """`server` has the server key. `loot` gives what can be found, each item with its weight."""

    def __init__(
        self,
        server: AsyncClient,
        id: str,
        kind: Kind,
        catalog: Mapping[str, Item],
        loot: Mapping[str, float],
        dice: Dice,
        now: datetime,
    ) -> None:
        self.id = id
        self.kind = kind
        self._server = server
        self._own = server.acting_for(id)
        self._catalog = catalog
        self._loot = loot
        self._dice = dice
        self._paid_until = now

    async def visit(self, now: datetime) -> None:
        days = max(0, (now - self._paid_until) / DAY)
        self._paid_until += days * DAY
        with suppress(*REFUSALS):
            await self._earn(days)
        wallet = (await self._own.wallet()).balances
        finds = [self._catalog[asset] for asset in wallet if asset in self._loot]
        coins = wallet.get(COINS, 0)
        with suppress(*REFUSALS):
            await self._part_with(finds, wallet)
        with suppress(*REFUSALS):
            if self._dice.percent(self.kind.trade_percent):
                coins -= await self._trade(coins)
        with suppress(*REFUSALS):
            if self._dice.percent(self.kind.shop_percent):
                await self._shop(coins)

    async def _earn(self, days: float) -> None:
        """What the game's server would have paid since the last visit."""
        grant = self._server.ledger.grant
        for quest, coins_a_day in self.kind.quests.items():
            if coins := self._dice.about(days * coins_a_day):
                await grant(self.id, {COINS: coins}, reason=quest, source="world:quests")
        if self._loot and (pieces := self._dice.about(days * self.kind.loot)):
            found = self._dice.choices(list(self._loot), list(self._loot.values()), k=pieces)
            await grant(self.id, Counter(found), reason="loot", source="world:loot")

    async def _part_with(self, finds: Sequence[Item], wallet: Mapping[str, int]) -> None:
        if not finds:
            return
        best = max(finds, key=lambda item: (item.sell_price or 0) * wallet[item.id])
        if best.tradable and self._dice.percent(self.kind.list_percent):
            quantity = wallet[best.id]
            price = round(quantity * (best.sell_price or 1) * self._dice.uniform(*_ASKING_OVER_SELL_PRICE))
            opening = price * 2 // 3 if self._dice.percent(_TAKING_BIDS_PERCENT) else None
            await self._own.auction.create(best.id, quantity, total_price=price, starting_bid=opening)
        else:
            await self._own.shop.sell({item.id: wallet[item.id] for item in finds})

    async def _trade(self, coins: int) -> int:
        """Buy, or bid on, the newest lot that seems worth it. Returns what that cost."""
        search = self._own.auction.search(currency=COINS, sort="-date", limit=_LISTINGS_LOOKED_AT)
        for listing in (await search.page()).items:
            if self.id in (listing.seller, listing.top_bidder):
                continue
            most = min(coins, self._worth(listing))
            if listing.total_price is not None and listing.total_price <= most:
                return (await self._own.auction.buy(listing.id)).total_price
            if listing.min_bid is not None and listing.min_bid <= most:
                await self._own.auction.bid(listing.id, listing.min_bid)
                return listing.min_bid
        return 0

    def _worth(self, listing: Listing) -> float:
        item = self._catalog.get(listing.item)
        sell_price = item.sell_price or 0 if item else 0
        return listing.quantity * sell_price * self._dice.uniform(*_PAYING_OVER_SELL_PRICE)

    async def _shop(self, coins: int) -> None:
        """The dearer an item that it can afford, the likelier. It wears or uses what it buys."""
        offers = [each async for each in self._own.shop.offers()]
        if affordable := [each for each in offers if each.currency == COINS and each.price <= coins]:
            (offer,) = self._dice.choices(affordable, [each.price for each in affordable])
            await self._own.shop.buy({offer.item: 1}, max_total={COINS: offer.price})
            item = self._catalog.get(offer.item)
            if item and item.slot:
                await self._own.wear(item.slot, item.id)
            elif item and item.effect:
                await self._own.use_boost(item.id)
