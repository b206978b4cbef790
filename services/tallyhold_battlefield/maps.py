"""The two maps (BAT-2). A province's id is its ring's letter, from A in the middle, and its number there."""

from collections.abc import Mapping
from math import cos, pi, sin, sqrt
from typing import NamedTuple

from tallyhold_contracts.league import MapName

RINGS = 4

_VOLCANO_RING_SIZES = (4, 8, 16, 32)
# From a hexagon to the six around it, counterclockwise, along two axes that are 60 degrees apart.
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Site(NamedTuple):
    """Where a province lies."""

    ring: int
    x: float
    y: float
    neighbors: tuple[str, ...]


Map = Mapping[str, Site]
"""From the middle outward, and each ring in order around the middle."""


def _id(ring: int, index: int) -> str:
    return f"{'ABCD'[ring - 1]}{index + 1}"


def _site(ring: int, x: float, y: float, neighbors: list[str]) -> Site:
    # Rounded, since the last digits of a sine differ between machines. Adding 0 turns -0.0 into 0.0.
    return Site(ring, round(x, 3) + 0, round(y, 3) + 0, tuple(neighbors))


def _volcano() -> Map:
    sites = {}
    for ring, size in enumerate(_VOLCANO_RING_SIZES, 1):
        for index in range(size):
            inside = [_id(ring - 1, index // 2)] if ring > 1 else []
            beside = [_id(ring, (index + step) % size) for step in (-1, 1)]
            outside = [_id(ring + 1, 2 * index + half) for half in (0, 1)] if ring < RINGS else []
            angle = 2 * pi * (index + 0.5) / size
            sites[_id(ring, index)] = _site(
                ring, ring * cos(angle), ring * sin(angle), inside + beside + outside
            )
    return sites


def _waterfall() -> Map:
    hexagons: dict[tuple[int, int], tuple[int, str]] = {}
    for ring in range(1, RINGS + 1):
        cells = [(0, 0), *_circle(1)] if ring == 1 else _circle(ring)
        hexagons |= {cell: (ring, _id(ring, index)) for index, cell in enumerate(cells)}
    sites = {}
    for (q, r), (ring, province) in hexagons.items():
        around = [(q + dq, r + dr) for dq, dr in _STEPS]
        neighbors = [hexagons[cell][1] for cell in around if cell in hexagons]
        sites[province] = _site(ring, q + r / 2, r * sqrt(3) / 2, neighbors)
    return sites


def _circle(radius: int) -> list[tuple[int, int]]:
    """From each corner, along the side to the next."""
    sides = zip(_STEPS, _STEPS[2:] + _STEPS[:2], strict=True)
    return [(radius * q + n * dq, radius * r + n * dr) for (q, r), (dq, dr) in sides for n in range(radius)]


MAPS: Mapping[MapName, Map] = {"volcano": _volcano(), "waterfall": _waterfall()}
