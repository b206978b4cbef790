"""Opening a full city after a day and after a year, and the cost of 10,000 and of 100,000 idle cities."""

import asyncio
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tallyhold.data_folder import DataFolder
from tallyhold_city.service import SERVICE
from tallyhold_client import Client
from tallyhold_contracts.city import CityStarted, Posting
from tallyhold_core.storage.opening import open_database
from tallyhold_core.storage.store import Store
from tests.bench.report import Figure, progress
from tests.bench.resources import exact_cpu_seconds, resident_mib, wait_until_idle
from tests.bench.seeding import append
from tests.bench.world import World
from tests.city.rule_files import NO_WAITING, city_rules

FEW_CITIES = 10_000
MANY_CITIES = 100_000
PARTITIONS = 4
OPENINGS = 50
DAY_SECONDS = 86_400
PLAYER = "owner"


def measure(options):
    yield from _time_away(options)
    yield from _idle_cities(options)


def _time_away(options):
    """The same city, in two copies of one world."""
    milliseconds = {1: [], 365: []}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        arguments = ("--sandbox", "--only", "city", "--rules", _rules(folder, NO_WAITING))
        progress("  building a full city")
        first = stack.enter_context(World(*arguments))
        with Client(first.url, first.operator_key) as operator:
            _play_to_the_end(operator)
        first.interrupt()
        second = World(*arguments)
        shutil.copytree(first.data, second.data, dirs_exist_ok=True)
        first.start()
        worlds = dict(zip(milliseconds, (first, stack.enter_context(second)), strict=True))
        for days, world in worlds.items():
            step = {"advance_seconds": days * DAY_SECONDS}
            world.operator.post("/v1/sandbox/clock", json=step).raise_for_status()
        wait_until_idle(*worlds.values())
        # Looking writes nothing, so each opening settles the whole time away.
        for _ in range(OPENINGS * options.rounds):
            for days, world in worlds.items():
                began = time.perf_counter()
                world.client.get("/v1/city", headers={"Tallyhold-Player": PLAYER}).raise_for_status()
                milliseconds[days].append(1000 * (time.perf_counter() - began))
    day, year = map(median, milliseconds.values())
    yield Figure("opening a full city after a day", day, "ms", decimals=1)
    yield Figure("opening a full city after a year", year, "ms", decimals=1)
    yield Figure("opening a full city: a year over a day", year / day, "times", decimals=2, at_most=2)


def _rules(folder, changes):
    (folder / "city.toml").write_text(city_rules(changes)["city.toml"])
    return folder


def _play_to_the_end(operator):
    """Every permit, slot and level in every city, and as many cards as are allowed, all at work."""
    city = operator.acting_for(PLAYER).city
    operator.ledger.grant(PLAYER, {"cash": 10**14})
    city.start()
    for permit in city.catalog().permits:
        city.buy_permit(permit.id)
    while steps := city.advice(limit=500).page().items:
        # A purchase can use up the ground that another step in its district counted on.
        for step in {(step.city, step.district): step for step in reversed(steps)}.values():
            if step.needs_slot:
                city.buy_slot(step.city, step.district, "building" if step.type else "street")
            if step.type:
                building = city.build(step.city, step.district, step.type)
                while building.upgrade_cost is not None:
                    building = city.upgrade(building.id)
    while (business := city.look()).hire_cost is not None:
        city.hire()
    buildings = [
        each for town in business.cities for district in town.districts for each in district.buildings
    ]
    places = [each.id for each in buildings if each.purpose == "work" for _ in range(each.places)]
    city.post_cards(
        [Posting(id=card.id, place=place) for card, place in zip(business.staff, places, strict=False)]
    )


def _idle_cities(options):
    memory_mib = {FEW_CITIES: [], MANY_CITIES: []}
    cpu_percent = {FEW_CITIES: [], MANY_CITIES: []}
    with ExitStack() as stack:
        # With no starting cash, a city's first event stands for no transfer, and can be copied.
        rules = _rules(Path(stack.enter_context(TemporaryDirectory())), {"start.cash": 0})
        worlds = {}
        for count in memory_mib:
            progress(f"  starting {count:,} cities")
            world = World("--only", "city", "--partitions", str(PARTITIONS), "--rules", rules)
            worlds[count] = stack.enter_context(world)
            _start_cities(world, count)
        seconds = 2 * options.seconds
        for _ in range(options.rounds):
            wait_until_idle(*worlds.values())
            before = {count: exact_cpu_seconds(world) for count, world in worlds.items()}
            time.sleep(seconds)
            for count, world in worlds.items():
                cpu_percent[count].append(100 * (exact_cpu_seconds(world) - before[count]) / seconds)
                memory_mib[count].append(resident_mib(world))
    for name, samples, unit in [("idle CPU", cpu_percent, "% of a core"), ("idle memory", memory_mib, "MiB")]:
        few, many = map(median, samples.values())
        yield Figure(f"{name}, {FEW_CITIES:,} cities", few, unit, decimals=1)
        yield Figure(f"{name}, {MANY_CITIES:,} cities", many, unit, decimals=1)
        yield Figure(f"{name}: many cities over few", many / few, "times", decimals=2, at_most=1.2)


def _start_cities(world, count):
    world.client.post("/v1/city", headers={"Tallyhold-Player": PLAYER}).raise_for_status()
    world.interrupt()
    asyncio.run(_copy_city(DataFolder(world.data).database_file, [f"p{n}" for n in range(count - 1)]))
    world.start()
    # A new process, since this one holds the cities that it has just read from the log.
    world.interrupt()
    world.start()
    world.client.get("/v1/city", headers={"Tallyhold-Player": "p0"}).raise_for_status()
    if (owners := world.operator.get("/v1/city/stats").json()["owners"]) != count:
        raise RuntimeError(f"{count:,} cities were started, and the world has {owners:,}")


async def _copy_city(file, players):
    partitions = SERVICE.partitions(PARTITIONS)
    async with open_database(f"sqlite:///{file}") as database:
        (home,) = (each.stream for each in partitions if each.owns(PLAYER))
        log = [entry async for entries in Store(database, home).chunks() for entry in entries]
        started = CityStarted.model_validate_json(log[-1].body)
        for partition in partitions:
            copies = (
                started.model_copy(update={"settled": started.settled.model_copy(update={"player": player})})
                for player in filter(partition.owns, players)
            )
            await append(database, partition.stream, copies)
