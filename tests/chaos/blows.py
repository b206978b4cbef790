"""What is done to a deployment. Each blow undoes only what it did itself: the rest must recover unaided."""

import asyncio
import contextlib
import shutil
import signal
from dataclasses import dataclass

from tallyhold.wiring import SERVICES
from tallyhold_core.storage.lease import LEASE_SECONDS
from tests.chaos.deployment import GATEWAY, NATS, POSTGRES, PROJECTIONS
from tests.support.waiting import eventually

LONG_ABSENCE_SECONDS = 135
"""By default the NATS client gives up after 60 attempts, 2 seconds apart."""

_KILLS_BETWEEN_OTHER_BLOWS = 10
_FULL_SECONDS = 3


@dataclass(frozen=True)
class Kill:
    names: tuple[str, ...]
    away_seconds: float = 0
    empty_jetstream: bool = False

    def __str__(self):
        away = f" for {self.away_seconds:.0f} s" * (self.away_seconds >= 10)
        return f"kill {', '.join(self.names)}{away}{', and empty JetStream' * self.empty_jetstream}"

    async def strike(self, deployment, load):
        servers = [deployment.servers[name] for name in self.names]
        await load.rush()
        with load.losing_connections() if GATEWAY in self.names else contextlib.nullcontext():
            await asyncio.gather(*(asyncio.to_thread(server.kill) for server in servers))
            if self.empty_jetstream:
                shutil.rmtree(deployment.servers[NATS].store_dir)
            await asyncio.sleep(self.away_seconds)
            for server in servers:
                server.launch()
            if GATEWAY in self.names:
                await eventually(load.gateway_answers, timeout_seconds=120, what="the gateway to answer")


@dataclass(frozen=True)
class Freeze:
    """The writer wakes to find that its standby has taken over. Then that leaves, and it must serve again."""

    name: str

    def __str__(self):
        return f"freeze {self.name} past its lease"

    async def strike(self, deployment, load):
        writer, standby = deployment.servers[self.name], deployment.launch(self.name)
        await asyncio.to_thread(standby.wait_for, "standing by")
        await load.rush()
        writer.process.send_signal(signal.SIGSTOP)
        try:
            await eventually(
                lambda: "is serving" in standby.output(),
                timeout_seconds=3 * LEASE_SECONDS,
                what="the standby to take over",
            )
            await load.rush()
        except TimeoutError:
            # A process that freezes in mid-commit keeps SQLite's one write lock, and all wait for it.
            if POSTGRES in deployment.servers:
                raise
        finally:
            writer.process.send_signal(signal.SIGCONT)
        await load.until_served()
        if status := await asyncio.to_thread(standby.stop):
            raise RuntimeError(f"the standby exited with {status}")


@dataclass(frozen=True)
class FillDisk:
    def __str__(self):
        return "fill the disk"

    async def strike(self, deployment, load):
        postgres = deployment.servers.get(POSTGRES)
        if not postgres:
            # A journal that has grown already could take commits for a long while yet.
            await asyncio.to_thread(deployment.query, "PRAGMA wal_checkpoint(TRUNCATE)")
        await load.rush()
        refused = load.statuses[503]
        with deployment.disk.full(deployment.database_writers):
            await eventually(lambda: load.statuses[503] > refused, timeout_seconds=60, what="a write to fail")
            await asyncio.sleep(_FULL_SECONDS)
            # PostgreSQL gives up when it cannot write its own journal, and its supervisor restarts it.
            gave_up = postgres and not await asyncio.to_thread(postgres.is_ready)
            if gave_up:
                await asyncio.to_thread(postgres.kill)
        if gave_up:
            postgres.launch()


def plan(kills, store, chance, *, long_absence):
    """Each kind of kill comes once before any comes twice. A freeze and a full disk go with every ten."""
    everything = (*SERVICES, PROJECTIONS, GATEWAY, NATS, *[POSTGRES] * (store == "postgres"))
    blows = []
    while len(blows) < kills:
        groups = [*[(name,) for name in everything], tuple(chance.sample(everything, 3)), everything]
        deck = [Kill(names, chance.uniform(0, 2)) for names in groups]
        deck.append(Kill((NATS,), chance.uniform(0, 2), empty_jetstream=True))
        blows += chance.sample(deck, min(len(deck), kills - len(blows)))
    for number in range(0, kills, _KILLS_BETWEEN_OTHER_BLOWS):
        frozen = chance.choice(list(SERVICES)) if number else "ledger"
        blows += [Freeze(frozen), FillDisk()]
    if long_absence:
        blows.append(Kill((NATS,), LONG_ABSENCE_SECONDS))
    chance.shuffle(blows)
    return blows
