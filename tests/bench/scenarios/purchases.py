"""10,000 players buy the same item, beside baseline transfers that all pay one account."""

from tests.bench.baseline import Baseline
from tests.bench.load import run_in_turn
from tests.bench.world import World
from tests.support.servers import PostgresCluster

ITEM = "red_banner"  # Neither unique nor limited, so no purchase is refused.


def measure(options):
    with PostgresCluster() as postgres, Baseline(postgres.create_database()) as baseline, World() as world:
        world.fund_players()
        loads = {
            "baseline, payments to a shop": baseline.load("transfers.lua", "hot"),
            "Tallyhold, purchases": world.load("purchases.lua", ITEM),
        }
        results = run_in_turn(loads, [postgres, baseline, world], options)

    for name, result in results.items():
        yield from result.figures(name)
