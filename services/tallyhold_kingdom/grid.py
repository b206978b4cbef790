"""Finds what is near a place without looking at all that is far from it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from tallyhold_kingdom.entities import Entity

E = TypeVar("E", bound=Entity)

_CELL_BITS = 3


class Grid(Generic[E]):
    """Answers are ordered by distance and id, never by arrival, which would differ after a load."""

    def __init__(self, width: int, height: int) -> None:
        self._columns, self._rows = (width >> _CELL_BITS) + 1, (height >> _CELL_BITS) + 1
        self._cells: list[dict[int, E]] = [{} for _ in range(self._columns * self._rows)]
        self._blocks: dict[tuple[int, int, int], list[dict[int, E]]] = {}

    def add(self, entity: E) -> None:
        self._cell(entity)[entity.id] = entity

    def discard(self, entity: E) -> None:
        self._cell(entity).pop(entity.id, None)

    def move(self, entity: E, x: int, y: int) -> None:
        if (entity.x ^ x | entity.y ^ y) >> _CELL_BITS:
            self.discard(entity)
            entity.x, entity.y = x, y
            self.add(entity)
        else:
            entity.x, entity.y = x, y

    def nearest(self, x: int, y: int, tiles: int, accept: Callable[[E], bool] | None = None) -> E | None:
        best: E | None = None
        least = tiles * tiles
        for cell in filter(None, self._block(x, y, tiles)):
            for entity in cell.values():
                dx, dy = entity.x - x, entity.y - y
                squared = dx * dx + dy * dy
                if squared > least or (squared == least and best is not None and best.id < entity.id):
                    continue
                if accept is None or accept(entity):
                    best, least = entity, squared
        return best

    def around(self, x: int, y: int, tiles: int) -> list[E]:
        """In the order of their ids."""
        found = {
            entity.id: entity
            for cell in filter(None, self._block(x, y, tiles))
            for entity in cell.values()
            if (entity.x - x) * (entity.x - x) + (entity.y - y) * (entity.y - y) <= tiles * tiles
        }
        return [found[entity_id] for entity_id in sorted(found)]

    def _cell(self, entity: E) -> dict[int, E]:
        return self._cells[(entity.y >> _CELL_BITS) * self._columns + (entity.x >> _CELL_BITS)]

    def _block(self, x: int, y: int, tiles: int) -> list[dict[int, E]]:
        key = column, row, span = x >> _CELL_BITS, y >> _CELL_BITS, -(-tiles >> _CELL_BITS)
        if (block := self._blocks.get(key)) is None:
            block = self._blocks[key] = [
                self._cells[near_row * self._columns + near_column]
                for near_row in range(max(0, row - span), min(self._rows, row + span + 1))
                for near_column in range(max(0, column - span), min(self._columns, column + span + 1))
            ]
        return block
