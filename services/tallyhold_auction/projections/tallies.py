"""The running totals of each item's sales, and of the whole market's (AUC-14)."""

from collections.abc import Sequence

from tallyhold_auction.pricing import Price
from tallyhold_auction.state import MARKET
from tallyhold_auction.tally import Tally, after_sale
from tallyhold_contracts.auction import ListingSold
from tallyhold_core.service import Entity, Logged, Projection, Tables

TALLY: Entity[Tally] = Entity("tally", Tally, blank=Tally())
"""By item, or `MARKET`, and currency."""


def _project(tables: Tables, sales: Sequence[Logged[ListingSold]]) -> None:
    tables.load(TALLY, {(sale.listing.item, sale.listing.currency) for _, _, sale in sales})
    for logged in sales:
        sale, listing = logged.event, logged.event.listing
        price, at = Price(sale.price, listing.quantity), listing.closed_at or logged.at
        for key in ((listing.item, listing.currency), (MARKET, listing.currency)):
            tables[TALLY, key] = after_sale(tables[TALLY, key], price, at, sale.day)


TALLIES = Projection("tallies", [ListingSold], [TALLY], _project)
