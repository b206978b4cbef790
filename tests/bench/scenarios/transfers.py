"""Transfers, batches and purchases on SQLite and on PostgreSQL, beside the baseline."""

from tests.bench.baseline import Baseline
from tests.bench.load import run_in_turn
from tests.bench.report import Figure
from tests.bench.world import World
from tests.support.servers import PostgresCluster

ITEM = "red_banner"  # Neither unique nor limited, so no purchase is refused.
BATCH = 500  # As transfers.lua sends them.
BATCH_CONNECTIONS = 8


def measure(options):
    with (
        PostgresCluster() as postgres,
        Baseline(postgres.create_database()) as baseline,
        World() as on_sqlite,
        World("--database-url", postgres.create_database()) as on_postgres,
    ):
        loads = {
            "baseline, spread": baseline.load("transfers.lua", "spread"),
            "baseline, one account": baseline.load("transfers.lua", "hot"),
            "baseline, one connection": baseline.load("transfers.lua", "spread", connections=1),
        }
        for store, world in (("SQLite", on_sqlite), ("PostgreSQL", on_postgres)):
            world.fund_players()
            loads |= {
                f"{store}, spread": world.load("transfers.lua", "spread"),
                f"{store}, one account": world.load("transfers.lua", "hot"),
                f"{store}, one connection": world.load("transfers.lua", "spread", connections=1),
                f"{store}, purchases": world.load("purchases.lua", ITEM),
                f"{store}, batches": world.load(
                    "transfers.lua", "batch", BATCH, until_projected=True, connections=BATCH_CONNECTIONS
                ),
            }
        results = run_in_turn(loads, [postgres, baseline, on_sqlite, on_postgres], options)

    for name, result in results.items():
        yield from result.figures(name)
    for store in ("SQLite", "PostgreSQL"):
        for name, ratio, target in _ratios(results, store):
            yield Figure(f"{store}: {name}", ratio, "times", 2, **(target if store == "SQLite" else {}))
    for load in ("spread", "one account", "purchases", "batches"):
        share = results[f"PostgreSQL, {load}"].per_second / results[f"SQLite, {load}"].per_second
        yield Figure(f"PostgreSQL over SQLite: {load}", share, "times", 2, at_least=0.7)


def _ratios(results, store):
    spread, hot, alone, purchases, batches = (
        results[f"{store}, {load}"]
        for load in ("spread", "one account", "one connection", "purchases", "batches")
    )
    its_spread, its_hot, its_alone = (
        results[f"baseline, {load}"] for load in ("spread", "one account", "one connection")
    )
    return [
        ("spread over the baseline's", spread.per_second / its_spread.per_second, {"at_least": 3.5}),
        ("spread p99 over the baseline's", spread.p99_ms / its_spread.p99_ms, {"at_most": 1}),
        ("one account over the baseline's", hot.per_second / its_hot.per_second, {"at_least": 4}),
        ("one account over its own spread", hot.per_second / spread.per_second, {"at_least": 0.9}),
        (
            "purchases over the baseline's one account",
            purchases.per_second / its_hot.per_second,
            {"at_least": 1.8},
        ),
        (
            "batched over the baseline's spread",
            BATCH * batches.per_second / its_spread.per_second,
            {"at_least": 12},
        ),
        ("one connection's median over the baseline's", alone.p50_ms / its_alone.p50_ms, {"at_most": 1.3}),
    ]
