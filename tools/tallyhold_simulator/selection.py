"""The part of a catalog that the bots play with, so that a long one costs them no more than a short one."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from zlib import crc32

from tallyhold_contracts.items import Item

MOST_FINDS = 30
"""With many more, one player would seldom want what another has to sell."""


def spoils_among(items: Collection[Item]) -> list[Item]:
    """What players find to sell or trade: such items as have a rarity, or all of them if none has."""
    wanted = [item for item in items if item.sell_price or item.tradable]
    return [item for item in wanted if item.rarity] or wanted


def finds_among(spoils: Iterable[Item]) -> list[Item]:
    """What they find as loot, and trade with each other."""
    many = [item for item in spoils if not item.unique]
    return some_of_each(many, lambda item: (item.rarity, item.tradable), MOST_FINDS)


def some_of_each(items: list[Item], group_of: Callable[[Item], Hashable], most: int) -> list[Item]:
    """The groups take turns. The choice goes by id, so that an edit of the catalog changes little of it."""
    taken: Counter[Hashable] = Counter()
    turns: dict[str, int] = {}
    for item in sorted(items, key=lambda item: crc32(item.id.encode())):
        taken[group := group_of(item)] += 1
        turns[item.id] = taken[group]
    chosen = set(sorted(turns, key=turns.__getitem__)[:most])
    return [item for item in items if item.id in chosen]
