"""`control`, the ledger and the toy services, on a database and a bus that a test can make fail."""

import asyncio
import contextlib
import json
from datetime import timedelta
from random import Random

from tallyhold import verification, wiring
from tallyhold_contracts.control import AdvanceClock, LoadRules, MoveClock
from tallyhold_contracts.ledger import GetAccount
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.memory import MemoryBus
from tallyhold_core.bus.wire import ScopedKey
from tallyhold_core.runtime.cluster.host import Host
from tallyhold_core.runtime.dependencies import Bounds, Dependencies
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.store import Store
from tallyhold_core.storage.world import open_world
from tallyhold_core.times import from_micros, to_micros
from tests.core.runtime import stall
from tests.support.waiting import eventually
from tests.support.world import START


def minute(number):
    return START + timedelta(minutes=number)


class Link:
    """One host's connection to the database. `faults` says what becomes of its next writes."""

    def __init__(self, database):
        self._database = database
        self.faults = []
        self.reads = self.writes = 0
        self.sync_seconds = 0
        self.connected = asyncio.Event()
        self.connected.set()

    async def read(self, work, *, brief=False):
        await self.connected.wait()
        self.reads += 1
        return await self._database.read(work, brief=brief)

    async def write_caches(self, work):
        await self.connected.wait()
        return await self._database.write_caches(work)

    async def write(self, work, *, scrub=False, shared=False):
        await self.connected.wait()
        self.writes += 1
        fault = self.faults.pop(0) if self.faults else None
        if fault != "lost":
            result = await self._database.write(work, scrub=scrub)
        await asyncio.sleep(self.sync_seconds)
        if fault:
            raise StorageError(f"The connection broke, and the commit was {fault}.")
        return result


class UnreliableBus(MemoryBus):
    """`delays` gives, for a message's subject, the seconds after which each copy of it arrives."""

    def __init__(self):
        super().__init__()
        self.delays = lambda subject: None

    def send(self, subject, data, bounce_to=""):
        delays = self.delays(subject)
        if delays is None:
            super().send(subject, data, bounce_to)
        for seconds in delays or ():
            asyncio.get_running_loop().call_later(seconds, self.deliver, subject, data, bounce_to)


class Stage:
    """Outside a sandbox, game time runs from `START` with the loop's. `verify` runs at the end."""

    def __init__(self, database, bus, caller, world, bounds):
        self.database, self.bus, self.caller = database, bus, caller
        self._world, self._bounds = world, bounds
        self._entropy = Random(0)
        self._every_host = []
        self.services = wiring.SERVICES
        self.hosts, self.links = {}, {}

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, sandbox=True, **bounds):
        bus = UnreliableBus()
        async with contextlib.aclosing(TransientDatabase()) as database, Caller.open(bus) as caller:
            stage = cls(database, bus, caller, await open_world(database, sandbox), Bounds(**bounds))
            try:
                await stage.start("control")
                if sandbox:
                    await stage.ask(MoveClock(to=START))
                await stage.publish_rules("first")
                await stage.start("ledger")
                await stage.start("stall")
                yield stage
            finally:
                for host in stage._every_host:
                    await host.kill()
            assert await stage.problems() == []

    def host(self, name, link=None, standby=True):
        loop = asyncio.get_running_loop()
        dependencies = Dependencies(
            link or Link(self.database),
            self.bus,
            self._world,
            clock=lambda: to_micros(START) + round(loop.time() * 1e6),
            entropy=self._entropy,
            bounds=self._bounds,
        )
        self._every_host.append(Host(self.services[name], dependencies, standby=standby))
        return self._every_host[-1]

    async def start(self, name):
        self.links[name] = Link(self.database)
        self.hosts[name] = self.host(name, self.links[name])
        await self.hosts[name].started()

    async def stop(self, name):
        await self.hosts.pop(name).stop()

    async def crash(self, name):
        await self.hosts.pop(name).kill()

    async def serving(self, name):
        await eventually(lambda: self.caller.is_serving(name))

    async def ask(self, command, key=None):
        return await self.caller.ask(command, key=key and ScopedKey("tests", key))

    def send(self, command, key=None):
        """A task whose result is "done", or the code of the refusal."""

        async def outcome():
            try:
                await self.ask(command, key)
            except Refusal as refusal:
                return refusal.code
            return "done"

        return asyncio.create_task(outcome())

    async def until_known(self, command, key):
        """Send it again after each `unavailable`, as a client does."""
        for _ in range(100):
            if (outcome := await self.send(command, key)) != "unavailable":
                break
            await asyncio.sleep(1)
        return outcome

    async def publish_rules(self, text):
        await self.ask(LoadRules(files={stall.RULES_FILE: text}, from_folder=True))

    async def advance(self, minutes=0):
        await self.ask(AdvanceClock(advance_seconds=60 * minutes))

    async def grant(self, player, coins):
        await self.ask(stall.transfer("world:mint", f"player:{player}", coins))

    async def coins(self, player):
        return (await self.ask(GetAccount(account=f"player:{player}"))).balances.get("coins", 0)

    async def count(self, counter="a"):
        return (await self.ask(stall.Read(counter=counter))).count

    async def events(self, stream, *kinds):
        """The fields of the events on disk, with each one's `type` and the `time` of its entry."""
        return [
            json.loads(entry.body) | {"type": entry.type, "time": from_micros(entry.at)}
            async for entries in Store(self.database, stream).chunks()
            for entry in entries
            if not kinds or entry.type in kinds
        ]

    async def problems(self):
        return (await verification.verify(self.database)).problems
