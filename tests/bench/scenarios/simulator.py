"""The simulator against the same bots over HTTP, and with ten times the players or the days."""

import asyncio
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import NamedTuple

import httpx

from tallyhold.collector import spare_the_collector
from tallyhold.simulation import FIRST_DAY, Rules, simulate
from tallyhold_client import AsyncClient
from tallyhold_sample.population import sample_population
from tallyhold_simulator.crowd import Crowd
from tallyhold_simulator.market import DAY
from tallyhold_simulator.names import bot_ids
from tallyhold_simulator.playing import STEPS_A_DAY, Plan
from tallyhold_simulator.report import as_page, report_of
from tests.bench.report import Figure, progress
from tests.bench.world import World

FULL_SIZE = (1000, 30)
SMALL_SIZES = ((100, 3), (40, 6))
"""Players and days. In a world's first three days the bots have little to spend, and so do less."""
PLAYERS_OVER_HTTP = 500
SEED = 1
CONNECTIONS = 8
"""httpx's pool costs more for each request the larger it is, which would flatter the simulator."""


class Cost(NamedTuple):
    actions: int
    seconds: float
    cpu_seconds: float
    peak_mib: float = 0


def measure(options):
    """Each is run once, whatever `--rounds` says: a run repeats exactly, and the longest takes minutes."""
    yield from _against_http()
    for size in SMALL_SIZES:
        yield from _ten_times(*size)
    full = _apart(*FULL_SIZE)
    name = "simulating {:,} players for {} days".format(*FULL_SIZE)
    yield Figure(name, full.seconds, "s")
    yield Figure(f"{name}: CPU", full.cpu_seconds, "s")
    yield Figure(f"{name}: actions", full.actions)
    yield Figure(f"{name}: memory", full.peak_mib, "MiB")


def _against_http():
    over_http, simulated = _over_http(), _apart(PLAYERS_OVER_HTTP, 1)
    http_rate, rate = (each.actions / each.seconds for each in (over_http, simulated))
    yield Figure("bots over HTTP", http_rate, "actions/s")
    yield Figure("the same bots in the simulator", rate, "actions/s")
    yield Figure("the simulator's rate over HTTP's", rate / http_rate, "times", decimals=1, at_least=3)
    http_cpu, cpu = (each.cpu_seconds / each.actions for each in (over_http, simulated))
    yield Figure("an action's CPU: over HTTP against simulated", http_cpu / cpu, "times", decimals=1)


def _ten_times(players, days):
    name = f"simulating {players} players for {days} days"
    small, crowded, long = _apart(players, days), _apart(10 * players, days), _apart(players, 10 * days)
    for what, large in [("players", crowded), ("days", long)]:
        ratio = large.cpu_seconds / small.cpu_seconds
        yield Figure(f"{name}: CPU of ten times the {what}", ratio, "times", decimals=1, at_most=12)
    memory = long.peak_mib / small.peak_mib
    yield Figure(f"{name}: memory of ten times the days", memory, "times", decimals=2, at_most=1.25)


def _apart(players, days):
    """Forked from a small process, so that its peak of memory is its own. A spawned one inherits ours."""
    progress(f"  simulating {players:,} players for {days} days")
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as process:
        return process.submit(_simulated, players, days).result()


def _simulated(players, days):
    """All that the command does once Python has loaded it."""
    spare_the_collector()
    began, cpu_before = time.perf_counter(), time.process_time()
    plan = Plan(sample_population(), players, days, SEED)
    run = simulate(plan, Rules("the default rules"), None, lambda *_: None).run
    as_page(report_of(plan, [run], None))
    peak_mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return Cost(run.actions, time.perf_counter() - began, time.process_time() - cpu_before, peak_mib)


class _Counting(httpx.AsyncHTTPTransport):
    def __init__(self):
        super().__init__(limits=httpx.Limits(max_connections=CONNECTIONS))
        self.requests = 0
        self._places = asyncio.Semaphore(CONNECTIONS)

    async def handle_async_request(self, request):
        self.requests += 1
        async with self._places:
            response = await super().handle_async_request(request)
            await response.aread()
            return response


def _over_http():
    progress(f"  playing {PLAYERS_OVER_HTTP:,} players over HTTP")
    with World("--sandbox", "--now", FIRST_DAY.isoformat()) as world:
        return asyncio.run(_played(world))


async def _played(world):
    """Only the bots' own play is timed here, while the simulator's time has its start and its report too."""
    servers = world.processes()

    def cpu_seconds():
        return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in servers)

    transport, step, costs = _Counting(), DAY / STEPS_A_DAY, []
    async with AsyncClient(world.url, world.server_key, transport=transport) as server:
        operator = server.with_credential(world.operator_key)
        crowd = Crowd(server, sample_population(), list(islice(bot_ids(), PLAYERS_OVER_HTTP)), SEED)
        await crowd.gather(FIRST_DAY)
        await operator.clock.advance(0)
        await operator.league.start()
        for number in range(STEPS_A_DAY):
            requests, began, cpu_before = transport.requests, time.perf_counter(), cpu_seconds()
            await crowd.play(FIRST_DAY + number * step, 1 / STEPS_A_DAY)
            costs.append(
                (transport.requests - requests, time.perf_counter() - began, cpu_seconds() - cpu_before)
            )
            await operator.clock.advance(int(step.total_seconds()))
    return Cost(*map(sum, zip(*costs, strict=True)))
