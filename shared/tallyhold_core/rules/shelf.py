"""Items in the order of the catalog, from which a page or a search costs the same however many there are."""

from collections.abc import Iterable, Iterator

from tallyhold_contracts.items import Item
from tallyhold_core.text_search import NameIndex


class Shelf:
    """It is built when the rules are read, so that no request waits for it."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items = list(items)
        self.places = {item.id: place for place, item in enumerate(self.items)}
        self._names = NameIndex(item.name for item in self.items)

    def only(self, ids: str | None) -> "Shelf":
        """The items that a request names between commas, or all if it has no such list."""
        if ids is None:
            return self
        places = {self.places[id] for id in ids.split(",") if id in self.places}
        return Shelf(self.items[place] for place in sorted(places))

    def matching(self, text: str | None, start: int) -> Iterator[Item]:
        """The items from place `start` on, with `text` in their names if any is given."""
        places = self._names.find(text, start) if text else range(start, len(self.items))
        return (self.items[place] for place in places)
