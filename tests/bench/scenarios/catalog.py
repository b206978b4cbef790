"""Checking, applying, buying from and searching a catalog of 10,000 and of 100,000 items."""

import csv
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, product
from pathlib import Path
from random import Random
from statistics import median

from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib, wait_until_idle
from tests.bench.world import World
from tests.cli.program import environment
from tests.support.forked import TALLYHOLD

FEW = 10_000
MANY = 100_000
SAMPLES_PER_ROUND = 100
BUYERS = 4

_WORDS = [
    ["Iron", "Steel", "Oaken", "Silver", "Cursed", "Gilded", "Ancient", "Élite", "Runed", "Frozen"],
    ["Sword", "Shield", "Potion", "Helm", "Ring", "Staff", "Boots", "Cloak", "Arrow", "Scroll", "Lantern"],
    ["of the Bear", "of Dawn", "of Embers", "of the Deep", "of Thorns", "of the King", "of Ash"],
]
_WORLD = """\
[catalog]
columns = { id = "Item No", price = "Buy", sell_price = "Sell" }
data = ["Description"]
blank = ["NFS"]
"""
_BUYER = {"Tallyhold-Player": "p1"}
_PURCHASE = {"lines": [{"item": "1", "quantity": 1}]}


def measure(options):
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folders = {items: _folder(Path(scratch), items) for items in (1, FEW, MANY)}
        checks = {items: [_check(folders[items]) for _ in range(options.rounds)] for items in (FEW, MANY)}
        yield from _growth("rules check", checks)

        applies, waits, refused, worlds = {FEW: [], MANY: []}, [], 0, {}
        for _, items in product(range(options.rounds), applies):
            progress(f"  applying {items:,} items")
            if items in worlds:
                worlds[items].close()
            world = worlds[items] = stack.enter_context(World("--rules", folders[1]))
            world.fund_players()
            wait_until_idle(*worlds.values())
            seconds, mib, purchases = _apply_beside_purchases(world, folders[items])
            applies[items].append((seconds, mib))
            if items == MANY:
                waits += [seconds for seconds, _ in purchases]
                refused += sum(not is_bought for _, is_bought in purchases)
        yield from _growth("rules apply", applies)
        yield Figure(f"purchases while {MANY:,} items are applied", len(waits), "requests")
        yield Figure("of those, refused", refused, "requests", at_most=0)
        yield Figure("of those, the slowest", max(waits), "s", decimals=2, at_most=1)

        wait_until_idle(*worlds.values())
        for name, request in _requests().items():
            ms = _median_ms(worlds, request, options)
            for items in worlds:
                yield Figure(f"{name}, {items:,} items", ms[items], "ms", decimals=1)
            yield Figure(f"{name}: many over few", ms[MANY] / ms[FEW], "times", decimals=2, at_most=1.5)


def _folder(scratch, items):
    folder, chance = scratch / str(items), Random(1)
    folder.mkdir()
    (folder / "world.toml").write_text(_WORLD)
    with (folder / "catalog.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(
            ["Item No", "Name", "Rarity", "Aisle", "Buy", "Sell", "Tradable", "Description", "Weight"]
        )
        for number in range(1, items + 1):
            name = f"{' '.join(map(chance.choice, _WORDS))} {number}"
            price = chance.randint(10, 900)
            buy = "NFS" if number % 5 == 0 else price
            rarity = chance.choice(["common", "rare", "epic"])
            sheet.writerow(
                [number, name, rarity, f"row {number % 12}", buy, price // 4, "yes", f"A fine {name}.", 3]
            )
    return folder


def _check(folder):
    began = time.perf_counter()
    process = subprocess.Popen([TALLYHOLD, "rules", "check", folder], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise RuntimeError(f"rules check ended with {status}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def _apply_beside_purchases(world, folder):
    """Its seconds, the servers' peak of memory, and how each purchase went until they were idle again."""
    command = [TALLYHOLD, "rules", "apply", folder, "--url", world.url, "--confirm"]
    purchases, peak = [], 0

    def keep_buying():
        while applying.poll() is None or time.perf_counter() < until:
            began = time.perf_counter()
            answer = world.client.post("/v1/shop/purchases", json=_PURCHASE, headers=_BUYER)
            purchases.append((time.perf_counter() - began, answer.status_code == 201))
            time.sleep(0.02)

    began, until = time.perf_counter(), float("inf")
    env = environment(TALLYHOLD_OPERATOR_KEY=world.operator_key)
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env) as applying,
        ThreadPoolExecutor(BUYERS) as pool,
    ):
        buyers = [pool.submit(keep_buying) for _ in range(BUYERS)]
        while applying.poll() is None:
            peak = max(peak, resident_mib(world))
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        until = time.perf_counter() + 7  # Past the next save of the caches.
    for buyer in buyers:
        buyer.result()
    if applying.returncode:
        raise RuntimeError(f"rules apply ended with {applying.returncode}")
    return seconds, peak, purchases


def _growth(name, runs):
    for what, unit, place in (("time", "s", 0), ("memory", "MiB", 1)):
        typical = {items: median(run[place] for run in its) for items, its in runs.items()}
        for items, value in typical.items():
            yield Figure(f"{name}, {items:,} items: {what}", value, unit, decimals=1)
        yield Figure(f"{name}, {what}: many over few", typical[MANY] / typical[FEW], "times", 2, at_most=12)


def _requests():
    unbought = cycle(number for number in range(1000, FEW) if number % 5)

    def reading(path, **query):
        return lambda client: client.get(path, params=query, headers=_BUYER)

    return {
        "a purchase": lambda client: client.post("/v1/shop/purchases", json=_PURCHASE, headers=_BUYER),
        "a purchase of an item that is not in memory": lambda client: client.post(
            "/v1/shop/purchases",
            json={"lines": [{"item": str(next(unbought)), "quantity": 1}]},
            headers=_BUYER,
        ),
        "a page of offers": reading("/v1/shop/offers"),
        "a page of one aisle": reading("/v1/shop/offers", aisle="row 7"),
        "a search with many matches": reading("/v1/shop/offers", q="elite sword"),
        "a search with one match": reading("/v1/catalog", q=_last_name_of_few()),
        "a search with none": reading("/v1/catalog", q="wand"),
    }


def _last_name_of_few():
    with tempfile.TemporaryDirectory() as scratch:
        return (_folder(Path(scratch), FEW) / "catalog.csv").read_text("utf-8").splitlines()[-1].split(",")[1]


def _median_ms(worlds, request, options):
    """The worlds take turns, so that a slow moment falls on both."""
    samples = {items: [] for items in worlds}
    for _, items in product(range(options.rounds * SAMPLES_PER_ROUND), worlds):
        began = time.perf_counter()
        request(worlds[items].client).raise_for_status()
        samples[items].append(1000 * (time.perf_counter() - began))
    return {items: median(values) for items, values in samples.items()}
