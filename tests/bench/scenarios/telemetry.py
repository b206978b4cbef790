"""The transfer rate with metrics and 1% tracing, to a live and a dead collector, over that with none."""

import socket
from statistics import mean

from tests.bench.load import WARM_UP_SECONDS
from tests.bench.report import Figure, progress
from tests.bench.resources import cpu_seconds, wait_until_idle
from tests.bench.world import World
from tests.support.collector import Collector
from tests.support.servers import LOOPBACK

NONE = "no telemetry"


def measure(options):
    with Collector() as collector, socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        dead = f"http://{LOOPBACK}:{closed.getsockname()[1]}"
        with World() as plain, _reporting(collector.endpoint) as watched, _reporting(dead) as unheard:
            worlds = {NONE: plain, "metrics and 1% tracing": watched, "a dead collector": unheard}
            results, cpu_micros = _run_in_every_order(worlds, options)
        if not (collector.spans() and collector.value("http.server.request.duration")):
            raise RuntimeError("the collector got no spans or no metrics, so nothing was measured")

    # A median would drop the very loads on which a report of the metrics falls.
    rates = {name: mean(each.per_second for each in loads) for name, loads in results.items()}
    for name, loads in results.items():
        yield Figure(f"{name}: mean rate", rates[name], "a second")
        yield Figure(f"{name}: CPU for a transfer", cpu_micros[name], "µs")
        yield Figure(f"{name}: refused", sum(each.refused for each in loads), "requests", at_most=0)
    for name in [name for name in rates if name != NONE]:
        yield Figure(f"{name} over none", rates[name] / rates[NONE], "times", 2, at_least=0.9)


def _run_in_every_order(worlds, options):
    """A tenth is less than two loads differ by, so a round has each world go first, second and third.

    CPU time runs on between loads, so that what a world sends later is charged to it as well.
    """
    loads = {name: world.load("transfers.lua", "spread") for name, world in worlds.items()}
    for name, world in worlds.items():
        world.fund_players()
        loads[name](WARM_UP_SECONDS)
    wait_until_idle(*worlds.values())
    before = {name: (cpu_seconds(world), world.position()) for name, world in worlds.items()}
    names, results = list(worlds), {name: [] for name in worlds}
    for turn in range(options.rounds * len(names)):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            results[name].append(result := loads[name](options.seconds))
            progress(f"  turn {turn + 1}, {name}: {result.per_second:,.0f} a second")
            wait_until_idle(*worlds.values())
    cpu_micros = {
        name: 1e6 * (cpu_seconds(worlds[name]) - seconds) / (worlds[name].position() - position)
        for name, (seconds, position) in before.items()
    }
    return results, cpu_micros


def _reporting(endpoint):
    world = World()
    world.env |= {
        "OTEL_EXPORTER_OTLP_ENDPOINT": endpoint,
        "OTEL_TRACES_SAMPLER": "parentbased_traceidratio",
        "OTEL_TRACES_SAMPLER_ARG": "0.01",
        "no_proxy": LOOPBACK,
    }
    return world
