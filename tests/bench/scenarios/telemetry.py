"""The transfer rate with metrics and 1% tracing, to a live and a dead collector, over that with none."""

import socket

from tests.bench.load import run_in_turn
from tests.bench.report import Figure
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
            for world in worlds.values():
                world.fund_players()
            loads = {name: world.load("transfers.lua", "spread") for name, world in worlds.items()}
            results = run_in_turn(loads, worlds.values(), options)
        if not (collector.spans() and collector.value("http.server.request.duration")):
            raise RuntimeError("the collector got no spans or no metrics, so nothing was measured")

    for name, result in results.items():
        yield from result.figures(name)
    unwatched = results.pop(NONE)
    for name, result in results.items():
        yield Figure(f"{name} over none", result.per_second / unwatched.per_second, "times", 2, at_least=0.9)


def _reporting(endpoint):
    world = World()
    world.env |= {
        "OTEL_EXPORTER_OTLP_ENDPOINT": endpoint,
        "OTEL_TRACES_SAMPLER": "parentbased_traceidratio",
        "OTEL_TRACES_SAMPLER_ARG": "0.01",
        "no_proxy": LOOPBACK,
    }
    return world
