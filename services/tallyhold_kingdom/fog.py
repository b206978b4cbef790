"""What the kingdom has seen. Explored ground stays in sight."""

from functools import lru_cache
from math import isqrt

from tallyhold_kingdom.entities import Entity, Monster
from tallyhold_kingdom.game import Game


def is_seen(game: Game, x: int, y: int) -> bool:
    return game.explored[y] >> x & 1 == 1


def monster_near(game: Game, place: Entity, tiles: int) -> Monster | None:
    """The nearest that is seen. People who fled from an unseen one would give it away."""
    rows = game.explored
    return game.monster_grid.nearest(place.x, place.y, tiles, lambda foe: rows[foe.y] >> foe.x & 1 == 1)


def reveal(game: Game, x: int, y: int, tiles: int) -> None:
    rows = game.explored
    top = y - tiles
    disc = _disc(x, tiles, game.ground.width)
    for row in range(max(0, top), min(len(rows), y + tiles + 1)):
        rows[row] |= disc[row - top]


@lru_cache(maxsize=4096)
def _disc(x: int, tiles: int, width: int) -> tuple[int, ...]:
    spans = (isqrt(tiles * tiles - dy * dy) for dy in range(-tiles, tiles + 1))
    return tuple((1 << min(width, x + span + 1)) - (1 << max(0, x - span)) for span in spans)
