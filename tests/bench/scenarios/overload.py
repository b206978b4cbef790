"""Twice the load that a world can serve, for a minute."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from statistics import median

from tests.bench.load import run_in_turn, run_wrk
from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib
from tests.bench.world import World

SECONDS = 60
CONNECTIONS = 4000
TRIAL_SECONDS = 5
PROBE_SECONDS = 0.25


def measure(options):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * CONNECTIONS), most_files))
    with World() as world:
        world.fund_players()
        (peak,) = run_in_turn({"peak": world.load("transfers.lua", "spread")}, [world], options).values()
        wanted = 2 * peak.per_second

        # A connection sends one request for each pause and answer, so the pause is found by trying.
        pause_ms = 1000 * CONNECTIONS / wanted
        for _ in range(2):
            offered = _offered(_load(world, pause_ms, TRIAL_SECONDS), TRIAL_SECONDS)
            pause_ms = max(1, pause_ms - 1000 * CONNECTIONS * (1 / offered - 1 / wanted))
            progress(f"  offered {offered:,.0f} a second, for {wanted:,.0f}")

        memory_mib, refusal_ms = [], []
        with ThreadPoolExecutor(1) as pool:
            load = pool.submit(_load, world, pause_ms, SECONDS)
            while wait([load], PROBE_SECONDS).not_done:
                memory_mib.append(resident_mib(world))
                refusal_ms += _probe(world)
        result = load.result()

    quarter = len(memory_mib) // 4
    growth = median(memory_mib[-quarter:]) / median(memory_mib[quarter : 2 * quarter])
    yield Figure("peak rate", peak.per_second, "a second")
    yield Figure(
        "offered over the peak", _offered(result, SECONDS) / peak.per_second, "times", 2, at_least=1.9
    )
    yield Figure("served over the peak", result.per_second / peak.per_second, "times", 2, at_least=0.8)
    yield Figure("median latency of a 503", median(refusal_ms or [float("nan")]), "ms", 1)
    yield Figure("memory, at the most", max(memory_mib), "MiB")
    yield Figure("memory: last quarter over second", growth, "times", 2, at_most=1.1)


def _load(world, pause_ms, seconds):
    arguments = [str(round(pause_ms)), world.server_key, Path(__file__).parent.with_name("transfers.lua")]
    return run_wrk(world.url, "overload.lua", arguments, seconds, CONNECTIONS)


def _offered(result, seconds):
    return result.per_second + result.refused / seconds


def _probe(world):
    """How long a refusal took, if this request met one."""
    move = {"from": "player:p1", "to": "player:p2", "asset": "coins", "amount": 1}
    began = time.perf_counter()
    answer = world.client.post("/v1/transfers", json={"reason": "bench", "moves": [move]})
    if answer.status_code != 503:
        answer.raise_for_status()
        return []
    return [1000 * (time.perf_counter() - began)]
