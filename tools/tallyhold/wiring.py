"""The one place that knows every service, and starts them for production and for tests alike."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from tallyhold.systems import as_turned_on
from tallyhold_contracts.control import LoadRules, MoveClock, ReadClock, ReadSystems, Systems
from tallyhold_contracts.messages import A, Command
from tallyhold_contracts.refusals import Invalid, Unavailable
from tallyhold_control.rulebook import Rulebook
from tallyhold_control.service import hand_over
from tallyhold_core.bus.caller import Caller
from tallyhold_core.installed import installed_services
from tallyhold_core.log import LogDamaged
from tallyhold_core.partition import Partition
from tallyhold_core.rules import RuleFiles, RulesError
from tallyhold_core.rules.upgrade import could_be_of_0_1
from tallyhold_core.runtime.cluster.host import Host
from tallyhold_core.runtime.dependencies import Dependencies, Progress
from tallyhold_core.service import Service
from tallyhold_core.storage.database import Database, StorageError
from tallyhold_core.storage.lease import owner_name, release_home, release_lapsed
from tallyhold_core.storage.world import World
from tallyhold_core.times import from_micros
from tallyhold_inbox.delivery import follow_notices
from tallyhold_sample import SAMPLE, template_files

SERVICES = installed_services()

_ASK_AGAIN_SECONDS = 0.25

logger = logging.getLogger(__name__)


def with_needs(names: Iterable[str]) -> list[str]:
    """The named services and all that they need, in the order in which they start."""
    wanted = {"control", *names}
    for name in reversed(SERVICES):
        if name in wanted:
            wanted.update(SERVICES[name].needs)
    return [name for name in SERVICES if name in wanted]


def partitions(world: World, names: Container[str] = SERVICES) -> list[tuple[Service[Any], Partition]]:
    services = [service for name, service in SERVICES.items() if name in names]
    return [
        (service, partition) for service in services for partition in service.partitions(world.partitions)
    ]


RULEBOOK = Rulebook(SERVICES, template_files(SAMPLE))
hand_over(RULEBOOK)
follow_notices(SERVICES["inbox"], SERVICES.values())


def default_rules() -> dict[str, str]:
    """The sample game, with every value stated."""
    return RULEBOOK.defaults() | dict(RULEBOOK.sample)


def check_rules(folder: RuleFiles) -> RuleFiles:
    """The version of the rules that a folder stands for, once every service that is on has read it."""
    version = RULEBOOK.version_of(folder)
    RULEBOOK.check(version)
    RULEBOOK.refuse_loops(version)
    return version


def problems_of(folder: RuleFiles) -> list[str]:
    """What keeps a folder from being a new version. It is raised, unless a world may have stored it."""
    try:
        check_rules(folder)
    except RulesError as error:
        if not (was_valid_in_0_1(folder) or _is_valid_with_other_systems(folder)):
            raise
        return error.problems
    return []


def _is_valid_with_other_systems(folder: RuleFiles) -> bool:
    with contextlib.suppress(RulesError):
        version = RULEBOOK.version_of(folder)
        RULEBOOK.check(version, stored=version)
        return True
    return False


def was_valid_in_0_1(folder: RuleFiles) -> bool:
    with contextlib.suppress(RulesError):
        if could_be_of_0_1(folder):
            RULEBOOK.check(RULEBOOK.as_read_by_0_1(folder))
            return True
    return False


@contextlib.asynccontextmanager
async def running(
    names: Iterable[str],
    dependencies: Dependencies,
    rules: RuleFiles | None = None,
    now: datetime | None = None,
    progress: Progress | None = None,
    apart: Container[str] = (),
) -> AsyncIterator[dict[str, Host]]:
    """Entered once they all serve. They stop in the opposite order, so that payments can finish.

    Beside `control`, a system starts only once the rules have had it on. One in `apart` is left to the
    caller, unless it has been turned off and only winds down.
    """
    problems = problems_of(rules) if rules is not None else []
    named, hosts = set(names), dict[str, Host]()
    wanted = [name for name in SERVICES if name in named]

    async def start(name: str, progress: Progress | None = None) -> None:
        its_hosts = {
            each.stream: Host(SERVICES[name], dependencies, partition=each, progress=progress)
            for each in SERVICES[name].partitions(dependencies.world.partitions)
            if each.stream not in hosts
        }
        hosts.update(its_hosts)
        with damage_reported():
            for host in its_hosts.values():
                await host.started()

    async def start_when_on(later: list[str]) -> None:
        async for name in as_turned_on(dependencies, later):
            try:
                await start(name)
            except Exception:
                logger.exception("%s was turned on, but could not start.", name)

    here = [name for name in wanted if name not in apart]
    await _free_leases(dependencies.database, dependencies.home, partitions(dependencies.world, wanted))
    starter = None
    try:
        systems = Systems(off=[], never_on=[])
        if "control" in wanted:
            await start("control", progress)
            start_ledger = partial(start, "ledger", progress) if "ledger" in wanted else None
            systems = await begin(dependencies, rules, now, problems, start_ledger)
        for name in wanted:
            if name not in systems.never_on and (name not in apart or name in systems.off):
                await start(name, progress)
        if later := [name for name in here if name in systems.never_on]:
            starter = asyncio.create_task(start_when_on(later))
        yield hosts
    finally:
        if starter:
            starter.cancel()
            await asyncio.wait([starter])
        for _, partition in reversed(partitions(dependencies.world, wanted)):
            if partition.stream in hosts:
                await hosts[partition.stream].stop()


async def _free_leases(database: Database, home: str, logs: Iterable[tuple[Service[Any], Partition]]) -> None:
    await release_home(database, home)
    await release_lapsed(database, [partition.stream for _, partition in logs], owner_name(home, "starting"))


async def begin(
    dependencies: Dependencies,
    rules: RuleFiles | None,
    now: datetime | None,
    problems: Sequence[str] = (),
    start_ledger: Callable[[], Awaitable[None]] | None = None,
) -> Systems:
    """The clock moves first, so that the time away is settled by the rules that held during it."""
    async with Caller.open(dependencies.bus, dependencies.entropy) as caller:
        if dependencies.world.sandbox:
            stored = (await _ask_until_answered(caller, ReadClock())).now
            first = from_micros(dependencies.clock()).replace(microsecond=0)
            await _ask_until_answered(caller, MoveClock(to=now or (stored if stored.timestamp() else first)))
        offer = LoadRules(files=dict(rules or {}), from_folder=rules is not None, problems=list(problems))
        try:
            if start_ledger and rules is not None:
                with contextlib.suppress(Unavailable):
                    await caller.ask(ReadSystems())  # A world with no rules yet holds nothing.
                    await start_ledger()  # It is asked what is held, if the rules count an asset anew.
            await _ask_until_answered(caller, offer)
        except Invalid as refusal:
            raise RulesError(*refusal.figures["problems"]) from None
        return await _ask_until_answered(caller, ReadSystems())


async def _ask_until_answered(caller: Caller, command: Command[A]) -> A:
    while True:
        try:
            return await caller.ask(command)
        except Unavailable:
            await asyncio.sleep(_ASK_AGAIN_SECONDS)


@contextlib.contextmanager
def damage_reported() -> Iterator[None]:
    try:
        yield
    except LogDamaged as damage:
        raise StorageError(f"The data is damaged: {damage}. Restore it from a backup.") from damage
