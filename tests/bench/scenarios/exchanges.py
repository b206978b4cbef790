"""Exchanges, and those that all take from one stock, beside purchases in the shop of the same world."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.load import run_in_turn
from tests.bench.report import Figure
from tests.bench.scenarios.transfers import ITEM
from tests.bench.world import World

# The server's own, so that no price of the shop's can make a loop with them.
TERMS = f'cost = {{ coins = 100 }}\ngives = {{ {ITEM} = 1 }}\nmade_by = "server"\n'
RULES = f"[exchanges.plain]\n{TERMS}[exchanges.stocked]\n{TERMS}stock = 1_000_000_000\n"
TARGETS = {"exchanges": 0.9, "exchanges with stock": 0.5}


def measure(options):
    with TemporaryDirectory() as folder:
        (Path(folder) / "exchanges.toml").write_text(RULES)
        with World("--rules", folder) as world:
            world.fund_players()
            loads = {
                "purchases": world.load("purchases.lua", ITEM),
                "exchanges": world.load("purchases.lua", "/v1/exchanges/plain"),
                "exchanges with stock": world.load("purchases.lua", "/v1/exchanges/stocked"),
            }
            results = run_in_turn(loads, [world], options)
    for name, result in results.items():
        yield from result.figures(name)
    for name, target in TARGETS.items():
        ratio = results[name].per_second / results["purchases"].per_second
        yield Figure(f"{name} over purchases", ratio, "times", 2, at_least=target)
