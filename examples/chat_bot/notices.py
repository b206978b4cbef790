"""The words for each message of the feed."""

from examples.chat_bot.money import Money
from tallyhold_contracts.inbox import InboxMessage

_LOT = "{quantity:,} {name}"
_AMOUNTS = ("net", "total_price", "refunded")
_TO_A_PLAYER = {
    "listing_sold": f"{{buyer}} bought your {_LOT}. You get {{net}} after commission.",
    "listing_won": f"You won {_LOT} for {{total_price}}.",
    "listing_expired": f"Your {_LOT} did not sell, and came back to you.",
    "listing_taken_down": f"Your {_LOT} was taken down: {{note}}",
    "outbid": f"You were outbid on {_LOT} ({{listing}}), and have your {{refunded}} back.",
    "bid_refunded": f"The auction of {_LOT} is off, and you have your {{refunded}} back.",
    "watched_item_listed": f"{{seller}} listed {_LOT} ({{listing}}).",
}
_TO_A_COMMUNITY = {
    "listing_sold": f"{{seller}} sold {_LOT} to {{buyer}} for {{total_price}}!",
}


def wording(message: InboxMessage, money: Money) -> str | None:
    """None for a type that this bot does not tell of, as a newer server may send."""
    template = (_TO_A_PLAYER if message.player else _TO_A_COMMUNITY).get(message.type)
    if template is None:
        return None
    data = message.data
    amounts = {
        name: money.amount(data[name], data["currency"]) for name in _AMOUNTS if data.get(name) is not None
    }
    return template.format_map(data | amounts)
