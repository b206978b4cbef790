"""Replicas: how soon a standby serves, what a second kingdom gains, and each service's idle memory."""

import asyncio
import contextlib
import signal
import time
import uuid
from itertools import count
from statistics import median

import httpx

from tallyhold.wiring import SERVICES
from tallyhold_client import AsyncClient
from tallyhold_contracts.partitions import bucket_of
from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib
from tests.cli.program import transfer
from tests.support.running import Serving
from tests.support.servers import NatsServer, PostgresCluster
from tests.support.waiting import wait_until

PARTITIONS = 4
MISSIONS_A_PARTITION = 2
STEP_TICKS = 100
STEPS_A_SECOND = 2
"""The work is fixed, since a tick's cost grows with its mission's age. This scales it by `--seconds`."""
TARGET_SECONDS = {signal.SIGKILL: 10, signal.SIGTERM: 1}


class Deployment:
    """`tallyhold serve` for every service, on NATS and PostgreSQL."""

    def __init__(self, stack):
        self._stack = stack
        postgres = stack.enter_context(PostgresCluster(max_connections=12 * (len(SERVICES) + 3)))
        self._env = {
            "TALLYHOLD_NATS_URL": stack.enter_context(NatsServer()).url,
            "TALLYHOLD_DATABASE_URL": postgres.create_database(),
        }
        self.processes = {name: self.launch(name) for name in (*SERVICES, "gateway")}
        self.gateway = self.processes["gateway"]
        wait_until(self.gateway.is_ready, timeout_seconds=300, what="every service to start")

    def launch(self, name):
        process = Serving(name, "--partitions", PARTITIONS, env=self._env)
        self._stack.callback(process.close)
        self._stack.callback(process.kill)
        process.launch()
        return process

    def status(self, name):
        services = self.gateway.operator.get("/v1/system").raise_for_status().json()["services"]
        return next(each for each in services if each["name"] == name)

    def add_replica(self, name, shares):
        """Returns once it is known to the others, and the partitions are served by that many replicas."""
        process = self.launch(name)

        def has_joined():
            time.sleep(0.2)
            status = self.status(name)
            writers = {each["replica"] for each in status["partitions"]}
            is_listed = any(each.endswith(f":{process.process.pid}") for each in status["replicas"])
            return is_listed and status["serving"] and len(writers) == shares

        wait_until(has_joined, timeout_seconds=120, what=f"a replica of {name} to join")
        return process


def measure(options):
    with contextlib.ExitStack() as stack:
        deployment = Deployment(stack)
        for name, process in deployment.processes.items():
            yield Figure(f"idle memory of {name}", resident_mib(process), "MiB")
        for number, target in TARGET_SECONDS.items():
            seconds = median(_take_over(deployment, number) for _ in range(options.rounds))
            name = f"the ledger's standby serves after {number.name}"
            yield Figure(name, seconds, "s", decimals=2, at_most=target)
        yield from _second_kingdom(deployment, options)


def _take_over(deployment, number):
    """From the signal until the gateway has a transfer made by the standby."""
    writer, standby = deployment.processes["ledger"], deployment.add_replica("ledger", shares=1)
    was_refused = False

    def is_made_by_the_standby():
        nonlocal was_refused
        writer_is_gone = was_refused or not writer.running
        is_made = _makes_a_transfer(deployment.gateway)
        was_refused |= not is_made
        return is_made and writer_is_gone

    wait_until(lambda: _makes_a_transfer(deployment.gateway))
    began = time.monotonic()
    writer.process.send_signal(number)
    wait_until(is_made_by_the_standby, timeout_seconds=60)
    seconds = time.monotonic() - began
    progress(f"  {number.name}: {seconds:.2f} s")
    writer.wait()
    deployment.processes["ledger"] = standby
    return seconds


def _makes_a_transfer(gateway):
    """A request that dies with the writer is answered after 10 seconds, however soon the standby serves."""
    with contextlib.suppress(httpx.TimeoutException):
        return gateway.client.post("/v1/transfers", json=transfer("ada", 1), timeout=1).is_success
    return False


def _second_kingdom(deployment, options):
    def rate():
        runs = (_ticks_a_second(deployment.gateway, options.seconds) for _ in range(options.rounds))
        return median(runs)

    one = rate()
    deployment.add_replica("kingdom", shares=2)
    wait_until(lambda: _is_even(deployment.status("kingdom")), timeout_seconds=60, what="even shares")
    two = rate()
    yield Figure("ticks played by one kingdom replica", one, "a second")
    yield Figure("ticks played by two kingdom replicas", two, "a second")
    yield Figure("the gain of a second kingdom replica", two / one, "times", decimals=2)


def _is_even(status):
    writers = [each["replica"] for each in status["partitions"]]
    return status["serving"] and writers.count(writers[0]) == PARTITIONS // 2


def _ticks_a_second(gateway, seconds):
    """New players in every partition step the same missions, as fast as they are answered."""

    async def play(client, mission):
        for _ in range(STEPS_A_SECOND * seconds):
            if mission.status == "paused":
                mission = await client.kingdom.step(mission.id, STEP_TICKS)
        return mission.tick

    async def run():
        async with AsyncClient(gateway.url, gateway.server_key) as server:
            clients = [server.acting_for(player) for player in _new_players()]
            missions = [
                await client.kingdom.start("demo_1", paused=True, seed=seed)
                for seed, client in enumerate(clients)
            ]
            began = time.monotonic()
            ticks = await asyncio.gather(*map(play, clients, missions))
            return sum(ticks) / (time.monotonic() - began)

    return asyncio.run(run())


def _new_players():
    prefix = uuid.uuid4().hex[:8]
    names = (f"{prefix}-{number}" for number in count())
    return [
        next(name for name in names if bucket_of(name) % PARTITIONS == partition)
        for partition in list(range(PARTITIONS)) * MISSIONS_A_PARTITION
    ]
