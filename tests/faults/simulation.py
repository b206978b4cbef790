"""One seed: make a world, play in it under faults, heal them, and have the auditor judge."""

import asyncio
import contextlib
import hashlib
import itertools
import logging
import traceback
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tallyhold import verification, wiring
from tallyhold_contracts.control import LoadRules
from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.bus.caller import Caller
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.world import open_world
from tests.faults import storm
from tests.faults.auditor import Tables, audit, unsettled
from tests.faults.cluster import Cluster
from tests.faults.faulty_bus import FaultyBus, Network
from tests.faults.faulty_database import Disk
from tests.faults.gateway import Gateway
from tests.faults.processes import Process, StallingLoop
from tests.faults.visitors import Visitors
from tests.faults.weather import Weather

_PLAY_SECONDS = 12
_BURSTS = 30
_RECOVERY_SECONDS = 120
"""From the last fault until every request is answered, and again until the world is at rest."""
_LOOK_SECONDS = 2.5
_TOLD = {"are built again from its log": "damaged caches built again", "is damaged": "log stopped by damage"}


@dataclass
class Result:
    """All holds if there are no `problems`. `digest` covers every log, outcome, record and answer."""

    seed: int
    problems: list[str] = field(default_factory=list)
    digest: str = ""
    story: list[str] = field(default_factory=list)
    faults: Counter = field(default_factory=Counter)
    tried: Counter = field(default_factory=Counter)
    succeeded: Counter = field(default_factory=Counter)


def simulate(seed, only=None):
    """`only` narrows the faults: see `Weather`."""
    result = Result(seed)
    with asyncio.Runner(loop_factory=StallingLoop) as runner:
        runner.run(_simulate(result, only))
    return result


async def _simulate(result, only):
    chance = Random(result.seed)
    weather = Weather(chance, only)
    result.story, result.faults = weather.story, weather.struck
    with _surprises_reported(weather, result.problems):
        async with contextlib.AsyncExitStack() as stack:
            database = await stack.enter_async_context(contextlib.aclosing(TransientDatabase()))
            world = await open_world(database, False, chance.randbytes(32), partitions=chance.randint(1, 3))
            cluster = Cluster(world, Disk(database, weather), Network(weather), weather)
            stack.push_async_callback(cluster.close)
            weather.tell(f"{' '.join(replica.name for replica in cluster.replicas)}; {cluster.bounds}")
            bus = FaultyBus(cluster.network, Process("gateway"))
            caller = await stack.enter_async_context(Caller.open(bus, chance))
            # Virtual time stands still between timers, so the journal is dated by the order of events.
            visitors = Visitors(Gateway(caller).send, itertools.count().__next__, chance, wiring.SERVICES)
            result.tried, result.succeeded = visitors.tried, visitors.succeeded

            result.problems += await _play_under_faults(cluster, caller, visitors)
            if chance.random() < 0.5:  # Or else listings are left open, with their lots and bids in escrow.
                cluster.clocks.sleep(60 * storm.HOUR_MICROS)
            tables = await _at_rest(database)
            result.problems += audit(tables, visitors.journal)
            result.problems += [f"verify: {each}" for each in (await verification.verify(database)).problems]
            result.problems += await _not_serving(caller)
            result.problems += await _not_shared_out(cluster)
            result.problems += [each async for each in cluster.clocks.problems(database)]
            result.digest = hashlib.sha256(repr((tables, visitors.journal)).encode()).hexdigest()


async def _play_under_faults(cluster, caller, visitors):
    chance = cluster.weather.chance
    ready = asyncio.Event()

    async def play():
        await _load_first_rules(caller)
        await visitors.prepare()
        ready.set()
        async with asyncio.TaskGroup() as actions:
            for _ in range(_BURSTS):
                await asyncio.sleep(chance.uniform(0, 2 * _PLAY_SECONDS / _BURSTS))
                for _ in range(chance.choice((1, 1, 2, 3, 7))):
                    actions.create_task(visitors.act())

    try:
        async with asyncio.timeout(_PLAY_SECONDS + _RECOVERY_SECONDS), asyncio.TaskGroup() as playing:
            playing.create_task(play())
            if chance.random() < 0.85:  # Or else the world is made under faults too.
                await ready.wait()
            await storm.rage(cluster, caller, _PLAY_SECONDS)
    except TimeoutError:
        return [
            f"no recovery: requests had no final answer {_RECOVERY_SECONDS} seconds after the last fault."
        ]
    return []


async def _load_first_rules(caller):
    while True:
        await asyncio.sleep(0.25)
        with contextlib.suppress(Unavailable):
            return await caller.ask(LoadRules(files=storm.first_rules(), from_folder=False))


async def _at_rest(database):
    """The tables once nothing is on its way, or as they are when patience ends."""
    for _ in range(int(_RECOVERY_SECONDS / _LOOK_SECONDS)):
        await asyncio.sleep(_LOOK_SECONDS)
        tables = await database.read(lambda session: Tables.select(session.run))
        if not unsettled(tables):
            break
    return tables


async def _not_serving(caller):
    for _ in range(int(_RECOVERY_SECONDS / _LOOK_SECONDS)):
        down = [name for name in wiring.SERVICES if not await caller.is_serving(name)]
        if not down:
            break
        await asyncio.sleep(_LOOK_SECONDS)
    return [f"no recovery: {name} is not serving." for name in down]


async def _not_shared_out(cluster):
    for _ in range(int(_RECOVERY_SECONDS / _LOOK_SECONDS)):
        if not cluster.unevenly_shared():
            break
        await asyncio.sleep(_LOOK_SECONDS)
    return [
        f"uneven shares: {name}'s replicas hold {held}." for name, held in cluster.unevenly_shared().items()
    ]


@contextlib.contextmanager
def _surprises_reported(weather, problems):
    """The runtime survives an exception of its own by restarting, which would hide it from the auditor."""

    def report(message, exception):
        problems.append(f"exception: {message} {exception!r}")
        weather.tell("".join(traceback.format_exception(exception)) if exception else message)

    class Listener(logging.Handler):
        def emit(self, record):
            if record.exc_info:
                report(record.getMessage(), record.exc_info[1])
            else:
                weather.tell(f"  log: {record.getMessage()}")
                weather.struck.update(each for words, each in _TOLD.items() if words in record.getMessage())

    loop, root = asyncio.get_running_loop(), logging.getLogger()
    loop.set_exception_handler(lambda _, context: report(context["message"], context.get("exception")))
    handlers, root.handlers = root.handlers, [Listener()]
    try:
        yield
    finally:
        root.handlers = handlers
