"""Ways to make money from the rules alone, worked out from what the API shows any player."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tallyhold_contracts.items import Item
from tallyhold_contracts.rewards import Reward
from tallyhold_contracts.shop import Offer
from tallyhold_core.rules.assets import COINS

COIN_GAIN = "coin_gain"


class Lever(NamedTuple):
    """A boost, or a piece of equipment, that makes rewards pay more coins."""

    offer: Offer
    item: Item
    percent: int

    @property
    def cost(self) -> int:
        """Equipment is sold back once it has served."""
        return self.offer.price - ((self.item.sell_price or 0) if self.item.slot else 0)


def resales(offers: Iterable[Offer], catalog: Mapping[str, Item]) -> Iterator[Offer]:
    """What the shop buys back for more coins than it asks. One priced in another currency asks none."""
    for offer in offers:
        sell_price = catalog[offer.item].sell_price or 0
        if sell_price > (offer.price if offer.currency == COINS else 0):
            yield offer


def best_lever(offers: Iterable[Offer], catalog: Mapping[str, Item], coins: float) -> Lever | None:
    """The one that adds most to so many coins of rewards, if that is more than it costs."""
    levers = [
        Lever(offer, item, item.amount or 0)
        for offer in offers
        if (item := catalog[offer.item]).effect == COIN_GAIN
        and offer.currency == COINS
        and (item.slot or item.minutes)
    ]

    def profit(lever: Lever) -> float:
        return coins * lever.percent / 100 - lever.cost

    return max((each for each in levers if profit(each) > 0), key=profit, default=None)


def coins_expected(reward: Reward) -> float:
    """What one claim pays in coins, on average."""
    drawn = sum(
        row.overall_chance * row.amount / len(row.assets) for row in reward.drops if COINS in row.assets
    )
    return reward.amounts.get(COINS, 0) + reward.draws * drawn
