"""The lines of a purchase, a cart or a sale."""

from collections.abc import Iterable

from tallyhold_contracts.refusals import Invalid
from tallyhold_contracts.shop import Line
from tallyhold_contracts.values import MAX_AMOUNT


def add_up(lines: Iterable[Line], max_items: int) -> dict[str, int]:
    """The quantity of each item, in the order of first mention (SHOP-8)."""
    quantities: dict[str, int] = {}
    for line in lines:
        quantities[line.item] = quantity = quantities.get(line.item, 0) + line.quantity
        if quantity > MAX_AMOUNT:
            raise Invalid(f"The lines for {line.item} add up to more than {MAX_AMOUNT:,}.", item=line.item)
    if len(quantities) > max_items:
        raise Invalid(
            f"The lines name {len(quantities)} different items, and the most is {max_items}.", limit=max_items
        )
    return quantities
