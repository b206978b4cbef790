"""The one place that knows every service, and starts them for production and for tests alike."""

import asyncio
import contextlib
import pkgutil
from collections.abc import AsyncIterator, Container, Iterable, Iterator, Mapping
from datetime import datetime
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import tallyhold_contracts
from tallyhold_contracts.control import LoadRules, MoveClock, ReadClock
from tallyhold_contracts.messages import A, Command
from tallyhold_contracts.refusals import Unavailable
from tallyhold_control.rulebook import Rulebook
from tallyhold_control.service import hand_over
from tallyhold_core.bus.caller import Caller
from tallyhold_core.log import LogDamaged
from tallyhold_core.partition import Partition
from tallyhold_core.rules import RulesError, default_files, refuse_unknown_files
from tallyhold_core.runtime.host import Host
from tallyhold_core.runtime.recovery import recover
from tallyhold_core.runtime.surroundings import Bounds, Progress, Surroundings
from tallyhold_core.service import Service
from tallyhold_core.storage.caches import Caches
from tallyhold_core.storage.database import Database, StorageError
from tallyhold_core.storage.lease import Lease, owner_name, release_home, release_lapsed
from tallyhold_core.storage.world import World, open_world
from tallyhold_core.times import from_micros


def _find_services() -> dict[str, Service[Any]]:
    """A module `X` of the contracts is served by `tallyhold_X.service`. Each comes after those it needs."""
    names = sorted(module.name for module in pkgutil.iter_modules(tallyhold_contracts.__path__))
    found = {
        name: import_module(f"tallyhold_{name}.service").SERVICE
        for name in names
        if find_spec(f"tallyhold_{name}") and find_spec(f"tallyhold_{name}.service")
    }
    needs = {name: ["control", *service.needs] for name, service in found.items() if name != "control"}
    return {name: found[name] for name in TopologicalSorter(needs).static_order()}


SERVICES = _find_services()

_ASK_AGAIN_SECONDS = 0.25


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


def default_rules() -> dict[str, str]:
    packages = ["tallyhold_core.rules", *(f"tallyhold_{name}" for name in SERVICES)]
    return {name: text for package in packages for name, text in default_files(package).items()}


def check_rules(files: Mapping[str, str]) -> None:
    """Have every service read them, running or not, so that none ever meets a version it cannot take."""
    added = [name for name in files if any(service.may_add_file(name) for service in SERVICES.values())]
    refuse_unknown_files(files, [*default_rules(), *added])
    problems: list[str] = []
    for service in SERVICES.values():
        try:
            if service.load_rules:
                service.load_rules(files)
        except RulesError as error:
            problems += error.problems
    if problems:
        raise RulesError(*dict.fromkeys(problems))


hand_over(Rulebook(SERVICES, default_rules, check_rules))


@contextlib.asynccontextmanager
async def running(
    names: Iterable[str],
    surroundings: Surroundings,
    rules: Mapping[str, str] | None = None,
    now: datetime | None = None,
    progress: Progress | None = None,
) -> AsyncIterator[dict[str, Host]]:
    """Entered once they all serve. They stop in the opposite order, so that payments can finish."""
    if rules is not None:
        check_rules(rules)
    wanted, hosts = set(names), dict[str, Host]()
    await _free_leases(surroundings.database, surroundings.home, partitions(surroundings.world, wanted))
    try:
        for service in (each for name, each in SERVICES.items() if name in wanted):
            its_hosts = {
                each.stream: Host(service, surroundings, partition=each, progress=progress)
                for each in service.partitions(surroundings.world.partitions)
            }
            hosts |= its_hosts
            with damage_reported():
                for host in its_hosts.values():
                    await host.started()
            if service.name == "control":
                await begin(surroundings, rules, now)
        yield hosts
    finally:
        for _, partition in reversed(partitions(surroundings.world, wanted)):
            if partition.stream in hosts:
                await hosts[partition.stream].stop()


async def rebuild(database: Database, home: str = "", progress: Progress | None = None) -> None:
    """Drop every cache and build it again from the logs (LED-8)."""
    logs = partitions(await open_world(database, None))
    await _free_leases(database, home, logs)
    await database.mend_caches()
    for service, partition in logs:
        lease = await Lease.take(database, partition.stream, owner_name(home, "rebuild"), standby=False)
        try:
            with damage_reported():
                await recover(service, Caches(database, lease), lease, Bounds(), progress, afresh=True)
        finally:
            await lease.release()


async def _free_leases(database: Database, home: str, logs: Iterable[tuple[Service[Any], Partition]]) -> None:
    await release_home(database, home)
    await release_lapsed(database, [partition.stream for _, partition in logs], owner_name(home, "starting"))


async def begin(surroundings: Surroundings, rules: Mapping[str, str] | None, now: datetime | None) -> None:
    """The clock moves first, so that the time away is settled by the rules that held during it."""
    async with Caller.open(surroundings.bus, surroundings.entropy) as caller:
        if surroundings.world.sandbox:
            stored = (await _ask_until_answered(caller, ReadClock())).now
            first = from_micros(surroundings.clock()).replace(microsecond=0)
            await _ask_until_answered(caller, MoveClock(to=now or (stored if stored.timestamp() else first)))
        files = default_rules() | dict(rules or {})
        await _ask_until_answered(caller, LoadRules(files=files, from_folder=rules is not None))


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
