"""What a bot buys in the shop: better equipment as soon as it can, and treats with a part of its savings."""

from collections.abc import Collection, Mapping, Sequence

from tallyhold_contracts.items import Item
from tallyhold_simulator.systems import Dice, Offer

_SAVINGS_OVER_A_TREAT = 6


def upgrade(
    offers: Sequence[Offer], catalog: Mapping[str, Item], worn: Collection[str], balances: Mapping[str, int]
) -> Offer | None:
    """The dearest equipment that it can pay for, and that is dearer than what it wears in that slot."""
    equipment = [each for each in offers if catalog[each.item].slot]
    to_beat = {catalog[each.item].slot: each.base_price for each in equipment if each.item in worn}
    better = [
        each
        for each in equipment
        if each.base_price > to_beat.get(catalog[each.item].slot, 0)
        and each.price <= balances.get(each.currency, 0)
    ]
    return max(better, key=lambda each: (each.base_price, -each.price), default=None)


def treat(
    offers: Sequence[Offer], catalog: Mapping[str, Item], balances: Mapping[str, int], saved: str, dice: Dice
) -> Offer | None:
    """Anything else, the dearer the likelier. Of the currency that is `saved`, it spends only a part."""
    treats = [
        each
        for each in offers
        if each.price * (_SAVINGS_OVER_A_TREAT if each.currency == saved else 1)
        <= balances.get(each.currency, 0)
        and not catalog[each.item].slot
        and not (catalog[each.item].unique and each.item in balances)
    ]
    return dice.choices(treats, [each.price for each in treats])[0] if treats else None


def outgrown_by(item: Item, catalog: Mapping[str, Item], worn: Collection[str]) -> str | None:
    """What it wore in that item's slot, if the shop buys it back."""
    known = (catalog[each] for each in worn if each in catalog)
    return next((each.id for each in known if each.slot == item.slot and each.sell_price), None)
