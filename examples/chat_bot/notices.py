"""The words for each message of the feed."""

from tallyhold_contracts.inbox import InboxMessage

_LOT = "{quantity:,} {name}"
_TO_A_PLAYER = {
    "listing_sold": f"{{buyer}} bought your {_LOT}. You get {{net:,}} {{currency}} after commission.",
    "listing_won": f"You won {_LOT} for {{total_price:,}} {{currency}}.",
    "listing_expired": f"Your {_LOT} did not sell, and came back to you.",
    "listing_taken_down": f"Your {_LOT} was taken down: {{note}}",
    "outbid": f"You were outbid on {_LOT} ({{listing}}), and have your {{refunded:,}} {{currency}} back.",
    "bid_refunded": f"The auction of {_LOT} is off, and you have your {{refunded:,}} {{currency}} back.",
    "watched_item_listed": f"{{seller}} listed {_LOT} ({{listing}}).",
}
_TO_A_COMMUNITY = {
    "listing_sold": f"{{seller}} sold {_LOT} to {{buyer}} for {{total_price:,}} {{currency}}!",
}


def wording(message: InboxMessage) -> str | None:
    """None for a type that this bot does not tell of, as a newer server may send."""
    template = (_TO_A_PLAYER if message.player else _TO_A_COMMUNITY).get(message.type)
    return template.format_map(message.data) if template else None
