"""Start-up time and idle memory with 100,000 and with 1,000,000 transfers in the log."""

import time
from contextlib import ExitStack
from statistics import median

from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib, wait_until_idle
from tests.bench.world import World

SHORT_LOG = 100_000
LONG_LOG = 1_000_000


def measure(options):
    seconds = {SHORT_LOG: [], LONG_LOG: []}
    memory_mib = {SHORT_LOG: [], LONG_LOG: []}
    with ExitStack() as stack:
        worlds = {}
        for transfers in (SHORT_LOG, LONG_LOG):
            progress(f"  filling a log with {transfers:,} transfers")
            world = worlds[transfers] = stack.enter_context(World())
            world.fill_log(transfers)
            world.interrupt()

        for number in range(1, options.rounds + 1):
            for transfers, world in worlds.items():
                began = time.perf_counter()
                world.start()
                seconds[transfers].append(time.perf_counter() - began)
                wait_until_idle(world)
                memory_mib[transfers].append(resident_mib(world))
                if world.position() < transfers:
                    raise RuntimeError(f"the log of {transfers:,} transfers is shorter after a restart")
                world.interrupt()
                progress(
                    f"  round {number}, {transfers:,} transfers: ready in {seconds[transfers][-1]:.2f} s"
                )

    yield from _growth("start-up", seconds, "s", decimals=2)
    yield from _growth("idle memory", memory_mib, "MiB", decimals=0)


def _growth(name, samples, unit, decimals):
    medians = {transfers: median(values) for transfers, values in samples.items()}
    for transfers, value in medians.items():
        yield Figure(f"{name}, {transfers:,} transfers", value, unit, decimals)
    growth = medians[LONG_LOG] / medians[SHORT_LOG]
    yield Figure(f"{name}: long log over short", growth, "times", decimals=2, at_most=1.5)
