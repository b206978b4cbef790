"""How bots play the shop: they sell it their loot, and buy equipment and treats."""

from collections.abc import Iterator, Mapping
from itertools import islice

from tallyhold_client import AsyncClient
from tallyhold_contracts.shop import MAX_ITEMS_SOLD
from tallyhold_shop.bots import shopping
from tallyhold_shop.bots.gauge import ShopGauge
from tallyhold_shop.bots.wares import offers_of, wares_among
from tallyhold_simulator.systems import Bid, Bots, Kind, Offer, Percent, Scene, Visit

_NAME = "the shop"


class Shopper(Kind):
    shop_percent: Percent = 0


class ShopBots(Bots[Shopper]):
    habits = Shopper
    gauge = ShopGauge
    turn = 1  # It is always there, so players first try each other.
    trade_reasons = ("shop_purchase", "shop_sale")

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._wares = wares_among(self.market.catalog.values())
        self._offers: list[Offer] = []

    async def offers(self) -> list[Offer]:
        self._offers = [
            Offer(each.item, each.currency, each.price, each.base_price, _NAME, _buy)
            for each in await offers_of(self.scene.onlooker, self._wares)
        ]
        return self._offers

    def bids(self) -> Iterator[Bid]:
        for item in self.market.catalog.values():
            if item.sell_price and item.sell_currency:
                yield Bid(item.id, item.sell_currency, item.sell_price, _NAME, _sell)

    async def sell(self, visit: Visit) -> None:
        wanted = (item for item in visit.spare if self.market.catalog[item].sell_price)
        if lines := {item: visit.spare.pop(item) for item in list(islice(wanted, MAX_ITEMS_SOLD))}:
            visit.money += (await _sell(visit.player.client, lines)).get(self.market.currency, 0)

    async def spend(self, visit: Visit) -> None:
        """It wears, uses or keeps what it buys."""
        if not visit.dice.percent(self.habits_of(visit.player).shop_percent):
            return
        catalog, main, client = self.market.catalog, self.market.currency, visit.player.client
        balances = {**visit.wallet.balances, main: visit.money}
        worn = [each.asset for each in visit.wallet.held if each.kind == "worn"]
        offer = shopping.upgrade(self._offers, catalog, worn, balances) or shopping.treat(
            self._offers, catalog, balances, main, visit.dice
        )
        if offer is None:
            return
        cost, item = await _buy(client, offer), catalog[offer.item]
        visit.money -= cost if offer.currency == main else 0
        if item.slot:
            await client.wear(item.slot, item.id, instances=await visit.player.copies({item.id: 1}))
            if outgrown := shopping.outgrown_by(item, catalog, worn):
                sold = await client.shop.sell(
                    {outgrown: 1}, instances=await visit.player.copies({outgrown: 1})
                )
                visit.money += sold.total.get(main, 0)
        elif item.effect:
            await client.use_boost(item.id, instances=await visit.player.copies({item.id: 1}))
        else:
            visit.player.kept[item.id] += 1


async def _buy(player: AsyncClient, offer: Offer) -> int:
    bought = await player.shop.buy({offer.item: 1}, max_total={offer.currency: offer.price})
    return bought.total.get(offer.currency, 0)


async def _sell(player: AsyncClient, items: Mapping[str, int]) -> Mapping[str, int]:
    return (await player.shop.sell(items)).total
