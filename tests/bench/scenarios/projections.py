"""Purchases beside heavy reports, and a world of 1,000,000 transfers whose history is built again."""

import sqlite3
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import mean, median

from tallyhold_core.runtime.dependencies import Bounds
from tallyhold_core.storage.builds import Builds
from tallyhold_ledger.projections.history import HISTORY
from tests.bench.load import WARM_UP_SECONDS, run_wrk
from tests.bench.long_logs import LONG_LOG, stopped_world
from tests.bench.report import Figure, progress
from tests.bench.resources import wait_until_idle
from tests.bench.world import World

ITEM = "red_banner"  # Neither unique nor limited, so no purchase is refused.
READERS = 40
PAGE_LINES = 500
MOVES = 256
SLICE_SECONDS = 2


def measure(options):
    yield from _beside_readers(options)
    yield from _after_a_new_version(options)


def _beside_readers(options):
    """Each reader is another player, so the bound for one caller holds none of them back."""
    alone, beside, reads = [], [], []
    with World() as world, ThreadPoolExecutor(1) as pool:
        world.fund_players()
        _pay_the_readers(world)
        _slowest_purchase(world, WARM_UP_SECONDS)
        for number in range(1, options.rounds + 1):
            world.wait_for_projections()
            wait_until_idle(world)
            alone.append(_slowest_purchase(world, options.seconds))
            arguments = [str(READERS), world.server_key]
            reading = pool.submit(run_wrk, world.url, "histories.lua", arguments, options.seconds, READERS)
            beside.append(_slowest_purchase(world, options.seconds))
            reads.append(reading.result())
            progress(f"  round {number}: {alone[-1]:.1f} ms alone, {beside[-1]:.1f} ms beside readers")

    yield Figure("slowest purchase, no readers", median(alone), "ms", 1)
    yield Figure(f"slowest purchase, {READERS} readers", median(beside), "ms", 1)
    yield Figure("slowest purchase: readers over none", median(beside) / median(alone), "times", 2, at_most=3)
    yield Figure("their pages", median(each.per_second for each in reads), "a second", 1, at_least=0.1)
    yield Figure("their pages: refused", sum(each.refused for each in reads), "requests", at_most=0)


def _pay_the_readers(world):
    """Every line of a reader's page is in a transfer of its own."""
    moves = [
        {"from": "world:bench", "to": f"player:reader{n}", "asset": "coins", "amount": 1}
        for n in range(MOVES)
    ]
    for _ in range(PAGE_LINES):
        world.client.post("/v1/transfers", json={"reason": "bench", "moves": moves}).raise_for_status()


def _slowest_purchase(world, seconds):
    """In milliseconds, of purchases made one after another."""
    slowest, end = 0, time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        _buy(world)
        slowest = max(slowest, time.perf_counter() - began)
    return 1000 * slowest


def _buy(world):
    order = {"lines": [{"item": ITEM, "quantity": 1}]}
    world.client.post("/v1/shop/purchases", json=order, headers={"Tallyhold-Player": "p1"}).raise_for_status()


def _after_a_new_version(options):
    starts, rates = defaultdict(list), defaultdict(list)
    with stopped_world(LONG_LOG) as world:
        for number in range(1, options.rounds + 1):
            for is_new in (False, True):
                if is_new:
                    _make_the_history_outdated(world)
                began = time.perf_counter()
                world.start()
                _buy(world)
                starts[is_new].append(time.perf_counter() - began)
                rates[is_new].append(_transfer_rate(world, options.seconds, while_rebuilding=is_new))
                progress(f"  round {number}{', new version' * is_new}: {rates[is_new][-1]:,.0f} a second")
                world.wait_for_projections()
                wait_until_idle(world)
                world.interrupt()

    (ordinary, changed), (usual, during) = (map(median, each.values()) for each in (starts, rates))
    yield Figure("first purchase after an ordinary start", ordinary, "s", 2)
    yield Figure("first purchase after a new version", changed, "s", 2)
    yield Figure("first purchase: new version over ordinary", changed / ordinary, "times", 2, at_most=1.5)
    yield Figure("transfers, as usual", usual, "a second")
    yield Figure("transfers, during the rebuild", during, "a second")
    yield Figure("transfers: during the rebuild over usual", during / usual, "times", 2, at_least=0.5)


def _make_the_history_outdated(world):
    """Mark its rows as those of the version before, which is how a new release finds them."""
    keys = [Builds("ledger", HISTORY.name, HISTORY.version - back).key for back in (1, 0)]
    with closing(sqlite3.connect(world.data / "tallyhold-caches.db")) as caches, caches:
        for table in ("caches", "cache_seals"):
            statement = f"UPDATE {table} SET key = ? WHERE stream = '#projections' AND key = ?"
            if caches.execute(statement, keys).rowcount != 1:
                raise RuntimeError("the world has no history projection to outdate")


def _transfer_rate(world, seconds, while_rebuilding):
    """In slices, so that the time after a quick rebuild does not count as part of it."""
    load, rates = world.load("transfers.lua", "spread"), []
    for _ in range(max(1, seconds // SLICE_SECONDS)):
        rate = load(SLICE_SECONDS).per_second
        if world.projection_lag() <= 2 * Bounds.projected_entries and while_rebuilding:
            return mean(rates or [rate])
        rates.append(rate)
    return mean(rates)
