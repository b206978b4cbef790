"""Loads that wrk sends, run in turn so that a machine's slow minute falls on all of them alike."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tests.bench.report import Figure, progress
from tests.bench.resources import wait_until_idle
from tests.support.servers import find_program

CONNECTIONS = 64
WARM_UP_SECONDS = 2


@dataclass(frozen=True)
class Result:
    per_second: float
    refused: int
    p50_ms: float
    p99_ms: float

    def figures(self, name):
        yield Figure(f"{name}: rate", self.per_second, "a second")
        yield Figure(f"{name}: median latency", self.p50_ms, "ms", decimals=1)
        yield Figure(f"{name}: 99th percentile", self.p99_ms, "ms", decimals=1)
        yield Figure(f"{name}: refused", self.refused, "requests", at_most=0)


def run_wrk(url, script, arguments, seconds, connections=CONNECTIONS):
    """Run a Lua script of this folder, whose last line of output is a `Result` as JSON."""
    # wrk leaves an answer slower than its time-out, by default 2 s, out of the latencies.
    flags = ["-t1", f"-c{connections}", f"-d{seconds}s", f"--timeout={seconds}s"]
    finished = subprocess.run(
        [find_program("wrk"), *flags, "-s", Path(__file__).with_name(script), url, "--", *arguments],
        stdout=subprocess.PIPE,
        text=True,
        timeout=seconds + 60,
        check=True,
    )
    return Result(**json.loads(finished.stdout.splitlines()[-1]))


def run_in_turn(loads, servers, options):
    """Run each of `loads`, a function of seconds by name, once a round. Return the medians by name."""
    for load in loads.values():
        load(WARM_UP_SECONDS)
    rounds = {name: [] for name in loads}
    for number in range(1, options.rounds + 1):
        for name, load in loads.items():
            for server in servers:
                if hasattr(server, "read_every_projection"):  # Or their last batch would fall on this load.
                    server.read_every_projection()
            wait_until_idle(*servers)
            result = load(options.seconds)
            rounds[name].append(result)
            progress(f"  round {number}, {name}: {result.per_second:,.0f} a second")
    return {name: _summarize(results) for name, results in rounds.items()}


def _summarize(results):
    return Result(
        per_second=median(result.per_second for result in results),
        refused=sum(result.refused for result in results),
        p50_ms=median(result.p50_ms for result in results),
        p99_ms=median(result.p99_ms for result in results),
    )
