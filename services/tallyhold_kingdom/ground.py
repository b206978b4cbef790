"""The tiles that can be walked on.

A set of tiles is one large integer with a bit for each, so a search moves its whole frontier with a few
shifts. All here follows from the level and the buildings, and is not saved.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from tallyhold_contracts.kingdom_game import Point

GRASS, ROAD = ".", "="
TERRAIN = (GRASS, ROAD, "T", "^", "~")

_MAX_REMEMBERED = 256


def square(x: int, y: int, radius: int) -> Iterator[Point]:
    for row in range(y - radius, y + radius + 1):
        for column in range(x - radius, x + radius + 1):
            yield column, row


def door_of(x: int, y: int, radius: int) -> Point:
    """The tile before a building, in the middle of its lower side."""
    return x, y + radius + 1


def distance(a: Point, b: Point) -> int:
    """In a straight line, rounded down."""
    return isqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def within(a: Point, b: Point, tiles: int) -> bool:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= tiles * tiles


class Ground:
    def __init__(self, rows: Sequence[str]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        # A closed border keeps a shift from carrying one edge of the map over to the other.
        self.stride = self.width + 1
        border = "#" * self.stride
        tiles = f"{border}#{'#'.join(rows)}#{border}"
        self.open = bytearray(tile in (GRASS, ROAD) for tile in tiles)
        self.road = bytes(tile == ROAD for tile in tiles)
        self.open_bits = _as_bits(self.open)
        self.road_bits = _as_bits(self.road)
        self._regions: list[int] = []
        self._routes: dict[tuple[Point, Point, int], tuple[Point, ...]] = {}

    def index(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x + 1

    def point(self, index: int) -> Point:
        y, x = divmod(index - 1, self.stride)
        return x, y - 1

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def is_open(self, x: int, y: int) -> bool:
        return self.holds(x, y) and self.open[self.index(x, y)] == 1

    def can_step(self, x: int, y: int, to_x: int, to_y: int) -> bool:
        """Nobody cuts a corner, so a diagonal line of walls is closed."""
        tiles, row, to_row = self.open, (y + 1) * self.stride + 1, (to_y + 1) * self.stride + 1
        return tiles[to_row + to_x] + tiles[row + to_x] + tiles[to_row + x] == 3

    def set_blocked(self, x: int, y: int, radius: int, *, blocked: bool) -> None:
        for tile in square(x, y, radius):
            self.open[self.index(*tile)] = not blocked
        bits = self.square_bits(x, y, radius)
        self.open_bits = self.open_bits & ~bits if blocked else self.open_bits | bits
        self._regions.clear()
        self._routes.clear()

    def square_bits(self, x: int, y: int, radius: int) -> int:
        left, right = max(0, x - radius), min(self.width - 1, x + radius)
        top, bottom = max(0, y - radius), min(self.height - 1, y + radius)
        row, bits = (1 << right - left + 1) - 1, 0
        for _ in range(top, bottom + 1):
            bits = bits << self.stride | row
        return bits << self.index(left, top)

    def rows_as_bits(self, rows: Iterable[int]) -> int:
        return sum(row << self.index(0, y) for y, row in enumerate(rows))

    def flood(self, start: Point, allowed: int) -> int:
        """The tiles that can be walked to from `start` without leaving `allowed`."""
        return self.spread(1 << self.index(*start), allowed)

    def spread(self, front: int, allowed: int) -> int:
        unvisited = allowed & ~front
        while front:
            front = self.beside(front) & unvisited
            unvisited ^= front
        return allowed ^ unvisited

    def beside(self, tiles: int) -> int:
        return tiles << 1 | tiles >> 1 | tiles << self.stride | tiles >> self.stride

    def region(self, start: Point) -> int:
        """The tiles that can be walked to from `start`."""
        bit = 1 << self.index(*start)
        for region in self._regions:
            if region & bit:
                return region
        if not self.open_bits & bit:
            return 0
        self._regions = [*self._regions[:_MAX_REMEMBERED], self.flood(start, self.open_bits)]
        return self._regions[-1]

    def connects(self, start: Point, goal: Point, reach: int = 0) -> bool:
        return bool(self.region(start) & self.square_bits(*goal, reach))

    def recall_route(self, start: Point, goal: Point, reach: int) -> tuple[Point, ...] | None:
        return self._routes.get((start, goal, reach))

    def remember_route(self, start: Point, goal: Point, reach: int, route: Iterable[Point]) -> None:
        if len(self._routes) >= _MAX_REMEMBERED:
            self._routes.clear()
        self._routes[start, goal, reach] = tuple(route)

    def nearest_open(self, x: int, y: int) -> Point:
        return self.nearest_of(self.open_bits, x, y)

    def nearest_of(self, tiles: int, x: int, y: int) -> Point:
        for radius in range(max(self.width, self.height)):
            if found := tiles & self.square_bits(x, y, radius):
                return self.point(found.bit_length() - 1)
        raise ValueError("there is no such tile")


def _as_bits(flags: bytes | bytearray) -> int:
    return int(flags[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)
