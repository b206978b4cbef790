"""Ways to make money from the rules alone, worked out from what the API shows any player."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tallyhold_contracts.items import Item
from tallyhold_contracts.rewards import Reward
from tallyhold_contracts.shop import Offer

COIN_GAIN = "coin_gain"


class Lever(NamedTuple):
    """A boost, or a piece of equipment, that makes rewards pay more of the main currency."""

    offer: Offer
    item: Item
    percent: int

    @property
    def cost(self) -> int:
        """Equipment is sold back once it has served."""
        is_repaid = self.item.slot and self.item.sell_currency == self.offer.currency
        return self.offer.price - ((self.item.sell_price or 0) if is_repaid else 0)


def resales(offers: Iterable[Offer], catalog: Mapping[str, Item]) -> Iterator[Offer]:
    """What the shop buys back for more than it asks, or for another currency."""
    for offer in offers:
        item = catalog[offer.item]
        if (item.sell_price or 0) > (offer.price if offer.currency == item.sell_currency else 0):
            yield offer


def best_lever(
    offers: Iterable[Offer], catalog: Mapping[str, Item], currency: str, rewarded: float
) -> Lever | None:
    """The one that adds most to what is `rewarded` in that currency, if that is more than it costs."""
    levers = [
        Lever(offer, item, item.amount or 0)
        for offer in offers
        if (item := catalog[offer.item]).effect == COIN_GAIN
        and offer.currency == currency
        and (item.slot or item.minutes)
    ]

    def profit(lever: Lever) -> float:
        return rewarded * lever.percent / 100 - lever.cost

    return max((each for each in levers if profit(each) > 0), key=profit, default=None)


def expected(reward: Reward, currency: str) -> float:
    """What one claim pays in it, on average."""
    drawn = sum(
        row.overall_chance * row.amount / len(row.assets) for row in reward.drops if currency in row.assets
    )
    return reward.amounts.get(currency, 0) + reward.draws * drawn
