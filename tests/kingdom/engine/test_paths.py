import heapq
import random

import pytest

from tallyhold_kingdom.ground import Ground
from tallyhold_kingdom.paths import find_path, find_route

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def can_step(rows, x, y, to_x, to_y):
    corners = (to_x, to_y), (x, to_y), (to_x, y)
    return all(0 <= cy < len(rows) and 0 <= cx < len(rows[0]) and rows[cy][cx] in ".=" for cx, cy in corners)


def least_cost(rows, start, goal, reach, costs):
    queue, done = [(0, start)], set()
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if max(abs(x - goal[0]), abs(y - goal[1])) <= reach:
            return cost
        if (x, y) not in done:
            done.add((x, y))
            for dx, dy in STEPS:
                if can_step(rows, x, y, x + dx, y + dy):
                    heapq.heappush(queue, (cost + costs[rows[y + dy][x + dx]], (x + dx, y + dy)))
    return None


@pytest.mark.parametrize(("find", "costs"), [(find_path, {".": 1, "=": 1}), (find_route, {".": 2, "=": 1})])
def test_a_path_is_walkable_and_as_short_as_a_plain_search_finds(find, costs):
    draw, blocked = random.Random(1), 0
    for _ in range(400):
        width, height = draw.randint(1, 16), draw.randint(1, 16)
        rows = [draw.choices(".=T", [5, 2, 2], k=width) for _ in range(height)]
        start, goal = ((draw.randrange(width), draw.randrange(height)) for _ in range(2))
        rows[start[1]][start[0]], reach = ".", draw.randint(0, 2)
        path = find(Ground(["".join(row) for row in rows]), start, goal, reach)
        if path is None:
            blocked += 1
            assert least_cost(rows, start, goal, reach, costs) is None
            continue
        at = start
        for step in reversed(path):
            assert (step[0] - at[0], step[1] - at[1]) in STEPS
            assert can_step(rows, *at, *step)
            at = step
        assert max(abs(at[0] - goal[0]), abs(at[1] - goal[1])) <= reach
        assert sum(costs[rows[y][x]] for x, y in path) == least_cost(rows, start, goal, reach, costs)
    assert 10 < blocked < 200
