"""Moving a copy, and reading a page of them, for a player with 100,000 copies and for one with 10,000."""

import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tallyhold_contracts.instances import MAX_INSTANCES
from tests.bench.report import Figure, progress
from tests.bench.world import World
from tests.instances.armory import FORGE, game, swords

FEW, MANY = 10_000, 100_000
TRIES = 200
"""A round's, of each kind. Each moves a copy that has not been touched since the world started."""
PAGE = 50


def measure(options):
    samples, chance = defaultdict(lambda: defaultdict(list)), random.Random(1)
    with tempfile.TemporaryDirectory() as rules:
        for name, text in game().items():
            Path(rules, name).write_text(text)
        with World("--rules", rules) as world:
            copies = {count: _forge(world, count) for count in (FEW, MANY)}
            world.wait_for_projections()
            world.interrupt()
            world.start()
            for ids in copies.values():
                chance.shuffle(ids)
            for _ in range(options.rounds * TRIES):
                for count, ids in copies.items():
                    for name, seconds in _costs(world, f"holder-{count}", ids.pop):
                        samples[name][count].append(1000 * seconds)

    for name, by_count in samples.items():
        few, many = median(by_count[FEW]), median(by_count[MANY])
        yield Figure(f"{name}, of {FEW:,}", few, "ms", decimals=2)
        yield Figure(f"{name}, of {MANY:,}", many, "ms", decimals=2)
        yield Figure(f"{name}: many over few", many / few, "times", 2, at_most=1.5)


def _transfer(world, move):
    answer = world.client.post("/v1/transfers", json={"reason": "bench", "moves": [move]})
    return answer.raise_for_status().json()["moves"][0]["instances"]


def _forge(world, count):
    progress(f"  making {count:,} copies")
    lots = (min(MAX_INSTANCES, count - made) for made in range(0, count, MAX_INSTANCES))
    return [id for lot in lots for id in _transfer(world, swords(FORGE, f"player:holder-{count}", lot))]


def _costs(world, player, next_copy):
    """The page follows the move, so it also waits for its projection."""
    began = time.perf_counter()
    _transfer(world, swords(f"player:{player}", "player:friend", [next_copy()]))
    moved = time.perf_counter()
    page = world.client.get("/v1/me/instances", params={"limit": PAGE}, headers={"Tallyhold-Player": player})
    read = time.perf_counter()
    if len(page.raise_for_status().json()["items"]) != PAGE:
        raise RuntimeError(f"{player} has no full page of copies")
    return [("moving a copy", moved - began), ("a page of copies", read - moved)]
