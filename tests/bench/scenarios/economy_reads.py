"""The operator's reads of the economy, with 100,000 and with 1,000,000 transfers in the log."""

import time
from datetime import UTC, datetime, timedelta
from statistics import median

from tests.bench.long_logs import LONG_LOG, SHORT_LOG, stopped_world
from tests.bench.report import Figure

READS = 20
"""A round's, of each kind. Gainers cost more as the newest transfers wait to be added up, so each read
follows some more of them."""
TRANSFERS_BETWEEN_READS = 205


def measure(options):
    short, long = (_medians(transfers, options.rounds) for transfers in (SHORT_LOG, LONG_LOG))
    for name in short:
        yield Figure(f"{name}, {SHORT_LOG:,} transfers", short[name], "ms", decimals=2)
        yield Figure(f"{name}, {LONG_LOG:,} transfers", long[name], "ms", decimals=2)
        yield Figure(f"{name}: long log over short", long[name] / short[name], "times", 2, at_most=2)


def _medians(transfers, rounds):
    yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat()
    reads = {
        "supply over time": ("/v1/assets/coins/series", {}),
        "wealth": ("/v1/assets/coins/wealth", {}),
        "gainers, all time": ("/v1/assets/coins/gainers", {}),
        "gainers, last day": ("/v1/assets/coins/gainers", {"since": yesterday}),
        "head": ("/v1/ledger/head", {}),
        "export": ("/v1/ledger/export", {"reason": "bench", "limit": 1000}),
    }
    samples = {name: [] for name in reads}
    with stopped_world(transfers) as world:
        world.start()
        for _ in range(rounds * READS):
            world.trade(TRANSFERS_BETWEEN_READS)
            for name, (path, query) in reads.items():
                began = time.perf_counter()
                world.operator.get(path, params=query).raise_for_status()
                samples[name].append(1000 * (time.perf_counter() - began))
    return {name: median(values) for name, values in samples.items()}
