"""What the kingdom has seen. Explored ground stays in sight."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import isqrt
from operator import or_

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom.entities import Entity, Monster
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import Ground

_RUN_OF_BITS = re.compile("1+")


def is_seen(game: Game, x: int, y: int) -> bool:
    return game.explored[y] >> x & 1 == 1


def monster_near(game: Game, place: Entity, tiles: int) -> Monster | None:
    """The nearest that is seen. People who fled from an unseen one would give it away."""
    rows = game.explored
    return game.monster_grid.nearest(place.x, place.y, tiles, lambda foe: rows[foe.y] >> foe.x & 1 == 1)


def known_ground(game: Game) -> Ground:
    """With all that is unseen closed, so that a way found on it tells of nothing unseen."""
    ground = Ground(seen_tiles(game))
    for building in game.buildings.values():
        ground.set_blocked(building.x, building.y, building.radius, blocked=True)
    return ground


def seen_tiles(game: Game) -> list[str]:
    return list(map(_seen_row, game.level.tiles, game.explored))


@lru_cache(maxsize=4096)
def _seen_row(row: str, seen: int) -> str:
    shown = ["?"] * len(row)
    for x, tiles in runs(row, seen):
        shown[x : x + len(tiles)] = tiles
    return "".join(shown)


def runs(row: str, bits: int) -> Iterator[tuple[int, str]]:
    """Where each run of those bits begins in a row, and its tiles."""
    for run in _RUN_OF_BITS.finditer(f"{bits:b}"[::-1]):
        yield run.start(), row[run.start() : run.end()]


def hopeful_spot(game: Game, start: Point, goal: Point, reach: int) -> Point | None:
    """For a goal that is cut off: where to go and look, while unseen ground could still hold a way."""
    ground = game.ground
    unseen = ground.rows_as_bits(row ^ (1 << ground.width) - 1 for row in game.explored)
    here = ground.region(start)
    beyond = (ground.open_bits | unseen) & ~here
    spots = ground.beside(ground.spread(ground.square_bits(*goal, reach) & beyond, beyond)) & here
    return ground.nearest_of(spots, *goal) if spots else None


def reveal(game: Game, x: int, y: int, tiles: int) -> None:
    rows, disc = game.explored, _disc(x, tiles, game.ground.width)
    top, stop = y - tiles, y + tiles + 1
    if top < 0:
        top, disc = 0, disc[-top:]
    rows[top:stop] = map(or_, rows[top:stop], disc)


@lru_cache(maxsize=4096)
def _disc(x: int, tiles: int, width: int) -> tuple[int, ...]:
    spans = (isqrt(tiles * tiles - dy * dy) for dy in range(-tiles, tiles + 1))
    return tuple((1 << min(width, x + span + 1)) - (1 << max(0, x - span)) for span in spans)
