"""Finds the way. A path lists its tiles from the last to the first, so that a step is a `pop`."""

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom.ground import Ground

_STEPS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
# Of several ways that are equally short, the one that heads for its end looks like walking.
_STEPS_TOWARD = {
    (x, y): sorted(_STEPS, key=lambda step: (step[0] - x) ** 2 + (step[1] - y) ** 2) for x, y in _STEPS
}


def find_path(ground: Ground, start: Point, goal: Point, reach: int) -> list[Point] | None:
    """The fewest steps to within `reach` of `goal`, or None if there is no way."""
    return _straight(ground, start, goal, reach) or _search(ground, start, goal, reach, ground.open_bits)


def find_route(ground: Ground, start: Point, goal: Point, reach: int) -> list[Point] | None:
    """Likewise for a carrier, to whom a step on a road counts half. Carriers repeat their trips."""
    if (known := ground.recall_route(start, goal, reach)) is not None:
        return list(known)
    route = _search(ground, start, goal, reach, ground.road_bits)
    if route is not None:
        ground.remember_route(start, goal, reach, route)
    return route


def _straight(ground: Ground, start: Point, goal: Point, reach: int) -> list[Point] | None:
    x, y = start_x, start_y = start
    dx, dy = goal[0] - x, goal[1] - y
    steps = max(abs(dx), abs(dy))
    half, path = steps // 2, []
    for step in range(1, steps - reach + 1):
        to_x, to_y = start_x + (dx * step + half) // steps, start_y + (dy * step + half) // steps
        if not ground.can_step(x, y, to_x, to_y):
            return None
        x, y = to_x, to_y
        path.append((x, y))
    path.reverse()
    return path


def _search(ground: Ground, start: Point, goal: Point, reach: int, quick: int) -> list[Point] | None:
    """Dijkstra's search, a whole frontier at a time. Entering a `quick` tile costs 1, and any other 2."""
    goals = ground.region(start) & ground.square_bits(*goal, reach)
    if not goals:
        return None
    stride, walkable = ground.stride, ground.open_bits
    front = 1 << ground.index(*start)
    fronts, unvisited, delayed = [front], walkable ^ front, 0
    # A goal is in the start's region, so the frontier comes to it.
    while not front & goals:
        down, up = front << stride & walkable, front >> stride & walkable
        east, west = front << 1 & walkable, front >> 1 & walkable
        near = east | west | down | up
        near |= east << stride & down << 1 | west << stride & down >> 1
        near |= east >> stride & up << 1 | west >> stride & up >> 1
        front = (near & quick | delayed) & unvisited
        delayed = near
        unvisited ^= front
        fronts.append(front)
    return _trace_back(ground, fronts, start, ground.point((front & goals).bit_length() - 1), quick)


def _trace_back(ground: Ground, fronts: list[int], start: Point, end: Point, quick: int) -> list[Point]:
    path, cost, (x, y) = [], len(fronts) - 1, end
    while cost:
        path.append((x, y))
        index = ground.index(x, y)
        cost -= 1 if quick >> index & 1 else 2
        heading = (start[0] > x) - (start[0] < x), (start[1] > y) - (start[1] < y)
        for dx, dy in _STEPS_TOWARD[heading]:
            if fronts[cost] >> index + dy * ground.stride + dx & 1 and ground.can_step(x, y, x + dx, y + dy):
                x, y = x + dx, y + dy
                break
    return path
