"""The arithmetic of a listing: bounds, commission, bids and unit prices. All of it is in whole numbers."""

from typing import NamedTuple

from tallyhold_auction.settings import MAX_QUANTITY, Settings
from tallyhold_contracts.auction import Listing
from tallyhold_contracts.items import Rarity
from tallyhold_core.rounding import divided_up


class Price(NamedTuple):
    """So much for so many."""

    total: int
    quantity: int

    @property
    def per_unit(self) -> int | float:
        """For showing only."""
        whole, rest = divmod(self.total, self.quantity)
        return self.total / self.quantity if rest else whole

    def unit_order(self) -> tuple[int, int]:
        """Sorts exactly as the unit price does: two such fractions differ by 1 / MAX_QUANTITY² or more."""
        whole, rest = divmod(self.total, self.quantity)
        return whole, rest * MAX_QUANTITY**2 // self.quantity


def asking_price(listing: Listing) -> Price:
    """Bids leave it be, so that a listing keeps its place while someone pages past (AUC-11)."""
    return Price(listing.total_price or listing.starting_bid or 0, listing.quantity)


def lot_bounds(rarity: Rarity | None, quantity: int, currency: str, settings: Settings) -> tuple[int, int]:
    """AUC-2 and AUC-3. For a lot too dear to list at any price, the first is above the second."""
    by_rarity = settings.unit_prices[currency] if settings.unit_prices else {}
    if rarity is None or rarity not in by_rarity:
        return 1, settings.max_total_price
    lowest, highest = by_rarity[rarity]
    return lowest * quantity, min(highest * quantity, settings.max_total_price)


def tax_percent(recent_listings: int, modifier: int, settings: Settings) -> int:
    """AUC-6 and AUC-7. Above 100, a sale would cost the seller more than it brought."""
    percent = next(tier.percent for tier in reversed(settings.tax_tiers) if recent_listings >= tier.listings)
    return min(max(percent + modifier, settings.min_tax_percent), 100)


def tax_on(price: int, percent: int) -> int:
    return divided_up(price * percent, 100)


def least_bid_after(bid: int, settings: Settings) -> int:
    """AUC-15."""
    return bid + max(divided_up(bid * settings.bid_step_percent, 100), 1)
