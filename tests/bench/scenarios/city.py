"""Opening a full city after a day and after a year, and the cost of 10,000 and of 100,000 idle cities."""

import asyncio
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tallyhold_client import Client
from tallyhold_contracts.city import Posting
from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib, wait_until_idle
from tests.bench.world import World
from tests.city.rule_files import NO_WAITING, city_rules
from tests.support.servers import LOOPBACK

FEW_CITIES = 10_000
MANY_CITIES = 100_000
CONNECTIONS = 64
OPENINGS = 50
DAY_SECONDS = 86_400


def measure(options):
    yield from _time_away(options)
    yield from _idle_cities(options)


def _time_away(options):
    milliseconds = {"day": [], "year": []}
    with (
        TemporaryDirectory() as rules,
        World("--sandbox", "--only", "city", "--rules", _permits_for_cash_alone(rules)) as world,
        Client(world.url, world.operator_key) as operator,
    ):
        progress("  building two full cities")
        _play_to_the_end(operator, "year")
        operator.clock.advance(364 * DAY_SECONDS)
        _play_to_the_end(operator, "day")
        operator.clock.advance(DAY_SECONDS)
        wait_until_idle(world)
        # Looking writes nothing, so each opening settles the whole time away.
        for _ in range(OPENINGS * options.rounds):
            for away, samples in milliseconds.items():
                began = time.perf_counter()
                world.client.get("/v1/city", headers={"Tallyhold-Player": away}).raise_for_status()
                samples.append(1000 * (time.perf_counter() - began))
    day, year = map(median, milliseconds.values())
    yield Figure("opening a full city after a day", day, "ms", decimals=1)
    yield Figure("opening a full city after a year", year, "ms", decimals=1)
    yield Figure("opening a full city: a year over a day", year / day, "times", decimals=2, at_most=2)


def _permits_for_cash_alone(folder):
    Path(folder, "city.toml").write_text(city_rules(NO_WAITING)["city.toml"])
    return folder


def _play_to_the_end(operator, player):
    """Every permit, every step of the advice in every city, and as many cards as are allowed, all at work."""
    city = operator.acting_for(player).city
    operator.ledger.grant(player, {"cash": 10**14})
    city.start()
    for permit in city.catalog().permits:
        city.buy_permit(permit.id)
    while steps := city.advice(limit=500).page().items:
        # A purchase can use up the ground that another step in its district counted on.
        for step in {step.building or (step.city, step.district): step for step in reversed(steps)}.values():
            if step.needs_slot:
                city.buy_slot(step.city, step.district, "building" if step.type else "street")
            if step.building:
                city.upgrade(step.building)
            elif step.type:
                city.build(step.city, step.district, step.type)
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
        worlds = {}
        for count in memory_mib:
            progress(f"  starting {count:,} cities")
            world = worlds[count] = stack.enter_context(World("--only", "city"))
            asyncio.run(_start_cities(world, count))
            # A new process, since the old one still holds the players who were just here.
            world.interrupt()
            world.start()
        for _ in range(options.rounds):
            wait_until_idle(*worlds.values())
            before = {count: _cpu_seconds(world) for count, world in worlds.items()}
            seconds = (
                4 * options.seconds
            )  # The system counts CPU time in steps that are coarse beside idling.
            time.sleep(seconds)
            for count, world in worlds.items():
                cpu_percent[count].append(100 * (_cpu_seconds(world) - before[count]) / seconds)
                memory_mib[count].append(resident_mib(world))
    for name, samples, unit in [("idle CPU", cpu_percent, "% of a core"), ("idle memory", memory_mib, "MiB")]:
        few, many = map(median, samples.values())
        yield Figure(f"{name}, {FEW_CITIES:,} cities", few, unit, decimals=1)
        yield Figure(f"{name}, {MANY_CITIES:,} cities", many, unit, decimals=1)
        yield Figure(f"{name}: many cities over few", many / few, "times", decimals=2, at_most=1.2)


def _cpu_seconds(world):
    return sum(sum(process.cpu_times()[:2]) for process in world.processes())


async def _start_cities(world, count):
    """Over bare connections, since httpx would take several times as long as the server."""
    players = iter(range(count))

    async def connection():
        reader, writer = await asyncio.open_connection(LOOPBACK, world.port)
        for player in players:
            headers = (
                f"Host: bench\r\nAuthorization: Bearer {world.server_key}\r\nTallyhold-Player: p{player}"
            )
            writer.write(f"POST /v1/city HTTP/1.1\r\n{headers}\r\nContent-Length: 0\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
            if head.split()[1] != b"201":
                raise RuntimeError(f"a city was not started: {body.decode()}")
        writer.close()

    await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))
