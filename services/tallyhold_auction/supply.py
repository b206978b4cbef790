"""An item's latest listings, which set the commission on the next (AUC-6)."""

from datetime import datetime, timedelta
from typing import NamedTuple

from tallyhold_auction.settings import Settings
from tallyhold_contracts.auction import Listing, ListingCancelled

REMEMBERED = 256
"""Far more than the top tier needs, so that cancellations cannot bring a busy item's count below it."""


class Offered(NamedTuple):
    id: str
    seller: str
    at: datetime
    cancelled: bool = False


Supply = tuple[Offered, ...]
"""Oldest first."""


def count(supply: Supply, now: datetime, settings: Settings) -> int:
    since = now - timedelta(hours=settings.tax_hours)
    return sum(offered.at > since for offered in supply)


def uncounted_after_cancelling(supply: Supply, listing: Listing, settings: Settings) -> list[str]:
    """A seller's newest cancelled listings stay, so that any window holds as many as should count in it."""
    cancelled = [
        offered.id
        for offered in reversed(supply)
        if offered.seller == listing.seller and (offered.cancelled or offered.id == listing.id)
    ]
    return cancelled[settings.cancelled_counted :]


def after_listing(supply: Supply, listing: Listing) -> Supply:
    return (*supply, Offered(listing.id, listing.seller, listing.created_at))[-REMEMBERED:]


def after_cancelling(supply: Supply, event: ListingCancelled) -> Supply:
    return tuple(
        offered._replace(cancelled=True) if offered.id == event.listing.id else offered
        for offered in supply
        if offered.id not in event.uncounted
    )
