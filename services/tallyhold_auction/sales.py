"""The record of a sale, whether the lot was bought at once or won at its end."""

from tallyhold_auction import pricing
from tallyhold_auction.rules import AuctionRules
from tallyhold_contracts.auction import Bid, Listing, ListingSold
from tallyhold_contracts.players import GetStanding, Standing
from tallyhold_core.service import Context


def seller_of(listing: Listing, context: Context[AuctionRules]) -> Standing:
    return context.ask(GetStanding(player=listing.seller))


def top_bid_is_void(listing: Listing, context: Context[AuctionRules]) -> bool:
    """A frozen player's bid wins nothing, and keeps nobody from bidding or cancelling (PLY-6)."""
    return listing.top_bidder is not None and context.ask(GetStanding(player=listing.top_bidder)).frozen


def sale(
    listing: Listing, offer: Bid, context: Context[AuctionRules], *, won: bool, outbid: Bid | None = None
) -> ListingSold:
    at = listing.expires_at if won else context.now
    tax = pricing.tax_on(offer.amount, listing.tax_percent)
    sold = {"status": "sold", "closed_at": at, "buyer": offer.bidder, "sold_for": offer.amount, "tax": tax}
    return ListingSold(
        listing=listing.model_copy(update=sold),
        buyer=offer.bidder,
        price=offer.amount,
        tax=tax,
        won=won,
        outbid=outbid,
        announce_in=_community_to_tell(listing, context),
        day=at.astimezone(context.rules.world.timezone).date(),
    )


def _community_to_tell(listing: Listing, context: Context[AuctionRules]) -> str | None:
    """AUC-12."""
    if listing.rarity not in context.rules.settings.announced_rarities:
        return None
    return listing.community or next(iter(seller_of(listing, context).communities), None)
