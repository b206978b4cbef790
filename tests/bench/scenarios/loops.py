"""Checking 2,000 exchanges over 5,000 items for money loops, beside the rest of `rules check`."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from tests.bench.report import Figure
from tests.support.forked import TALLYHOLD

EXCHANGES = 2000
ITEMS = 5000

_RARITIES = ("common", "rare", "epic")
_TIMING_THE_CHECK = """
import sys, time
from pathlib import Path
from tallyhold.wiring import RULEBOOK
from tallyhold_core.rules import read_folder
RULEBOOK.check(version := RULEBOOK.version_of(read_folder(Path(sys.argv[1]))))
began = time.perf_counter()
RULEBOOK.refuse_loops(version)
print(time.perf_counter() - began)
"""


def measure(options):
    with tempfile.TemporaryDirectory() as scratch:
        folder = _write_game(Path(scratch))
        whole = median(_seconds([TALLYHOLD, "rules", "check", folder]) for _ in range(options.rounds))
        program = [sys.executable, "-c", _TIMING_THE_CHECK, folder]
        loops = median(float(subprocess.check_output(program)) for _ in range(options.rounds))
    yield Figure("rules check, in all", whole, "s", decimals=2)
    yield Figure("of that, the check for loops", loops, "s", decimals=2)
    yield Figure("the check for loops over the rest", loops / (whole - loops), "times", 2, at_most=3)


def _seconds(command):
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def _write_game(folder):
    """Nothing gains at each item's price, and the recipes break even at it. None has a limit."""
    chance = Random(1)
    prices = {f"item_{number}": chance.randint(10, 1000) for number in range(ITEMS)}
    rows = (
        f"{item},{item},{chance.choice(_RARITIES)},goods,{price},{price // 2}\n"
        for item, price in prices.items()
    )
    (folder / "catalog.csv").write_text("id,name,rarity,aisle,price,sell_price\n" + "".join(rows))
    items, tables = list(prices), []
    while len(tables) < EXCHANGES:
        made, *parts = chance.sample(items, 4)
        cost = {part: chance.randint(1, 5) for part in parts}
        worth = sum(prices[part] * amount for part, amount in cost.items())
        gives = {made: worth // prices[made] + 1}
        cost["coins"] = gives[made] * prices[made] - worth
        tables.append(f"cost = {_inline(cost)}\ngives = {_inline(gives)}")
        if chance.random() < 0.1:
            tables.append(f"cost = {_inline(gives)}\ngives = {_inline(cost)}")
        if chance.random() < 0.2:
            drops = ", ".join(
                f'{{ rarity = "{each}", weight = {chance.randint(1, 90)} }}' for each in _RARITIES
            )
            tables.append(
                f'cost = {{ coins = 1000 }}\ndrops = [{drops}]\npity = {{ rarity = "epic", draws = 50 }}'
            )
    text = "".join(f"[exchanges.exchange_{n}]\n{table}\n" for n, table in enumerate(tables[:EXCHANGES]))
    (folder / "exchanges.toml").write_text(text)
    return folder


def _inline(amounts):
    return "{ " + ", ".join(f"{asset} = {amount}" for asset, amount in amounts.items()) + " }"
