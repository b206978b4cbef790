"""Transfers between 10,000 players, and transfers that all pay one, beside the baseline."""

from tests.bench.baseline import Baseline
from tests.bench.load import run_in_turn
from tests.bench.report import Figure
from tests.bench.world import World
from tests.support.servers import PostgresCluster


def measure(options):
    with PostgresCluster() as postgres, Baseline(postgres.create_database()) as baseline, World() as world:
        world.fund_players()
        loads = {
            "baseline, spread": baseline.load("transfers.lua", "spread"),
            "Tallyhold, spread": world.load("transfers.lua", "spread"),
            "baseline, one account": baseline.load("transfers.lua", "hot"),
            "Tallyhold, one account": world.load("transfers.lua", "hot"),
        }
        results = run_in_turn(loads, [postgres, baseline, world], options)

    for name, result in results.items():
        yield from result.figures(name)
    spread = results["Tallyhold, spread"].per_second
    over_baseline = spread / results["baseline, spread"].per_second
    over_spread = results["Tallyhold, one account"].per_second / spread
    yield Figure("spread: Tallyhold over the baseline", over_baseline, "times", decimals=2, at_least=1.5)
    yield Figure("Tallyhold: one account over spread", over_spread, "times", decimals=2, at_least=0.9)
