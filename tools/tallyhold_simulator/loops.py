"""Ways to make money from the rules alone, worked out from what the API shows any player."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tallyhold_contracts.items import Item
from tallyhold_simulator.deals import Bid, Offer
from tallyhold_simulator.market import Market


class Lever(NamedTuple):
    """A boost, or a piece of equipment, that makes gifts pay more of the main currency."""

    offer: Offer
    item: Item
    bid: Bid | None

    @property
    def percent(self) -> int:
        return self.item.amount or 0

    @property
    def cost(self) -> int:
        """Equipment is sold back once it has served."""
        if self.item.slot and self.bid and self.bid.currency == self.offer.currency:
            return self.offer.price - self.bid.price
        return self.offer.price


def resales(offers: Iterable[Offer], bids: Mapping[str, Bid]) -> Iterator[tuple[Offer, Bid]]:
    """What can be sold for more than it costs, or for another currency."""
    for offer in offers:
        bid = bids.get(offer.item)
        if bid and bid.price > (offer.price if offer.currency == bid.currency else 0):
            yield offer, bid


def best_lever(market: Market, boosted: Mapping[str, float]) -> Lever | None:
    """The one that adds most, if that is more than it costs. `boosted` is the money by effect."""
    levers = [
        Lever(offer, item, market.bids.get(item.id))
        for offer in market.offers
        if (item := market.catalog[offer.item]).effect in boosted
        and offer.currency == market.currency
        and (item.slot or item.minutes)
    ]

    def profit(lever: Lever) -> float:
        return boosted[str(lever.item.effect)] * lever.percent / 100 - lever.cost

    return max((each for each in levers if profit(each) > 0), key=profit, default=None)
