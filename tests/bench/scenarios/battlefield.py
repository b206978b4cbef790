"""Fights on one province beside shop purchases, and an hour's points on 100 and on 1,000 battlefields."""

import json
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.battlefield.front import needing
from tests.bench.market import Market
from tests.bench.report import Figure, progress
from tests.bench.resources import wait_until_idle

FEW, MANY = 100, 1000
GUILDS_EACH = 8
SEATS = 80
REQUESTS_PER_SECOND_OF_LOAD = 1000
HOURS_PER_ROUND = 3
SHOP_ORDER = {"lines": [{"item": "red_banner", "quantity": 1}]}


def measure(options):
    yield from _fights(options)
    yield from _hours(options)


def _fights(options):
    """Every fight is won and none takes the province, so each one writes it."""
    rates = {"shop": [], "fights": []}
    count = options.seconds * REQUESTS_PER_SECOND_OF_LOAD
    players = [f"p{n % SEATS}" for n in range(count)]
    with _at_war(f"{needing(1_000_000)}\nattrition_per_win = 0", guilds=5, members=SEATS) as (world, (path,)):
        world.fund_buyers()
        target = _next_to_home(_read(world, path), "g0")
        loads = {
            "shop": [(player, "/v1/shop/purchases", SHOP_ORDER) for player in players],
            "fights": [(player, f"{path}/provinces/{target}/fights", {}) for player in players],
        }
        for number in range(1, options.rounds + 1):
            for name, requests in loads.items():
                wait_until_idle(world)
                rates[name].append(world.post_each(requests)[1])
                progress(f"  round {number}, {name}: {rates[name][-1]:,.0f} a second")
        (advances,) = (each["advances"] for each in _read(world, path)["provinces"] if each["id"] == target)
        if advances != {"g0": options.rounds * count}:
            raise RuntimeError(
                f"{options.rounds * count:,} fights were answered, and the map shows {advances}"
            )

    shop, fights = median(rates["shop"]), median(rates["fights"])
    yield Figure("shop purchases, beside the battlefield", shop, "a second")
    yield Figure("fights on one province", fights, "a second")
    yield Figure("fights over shop purchases", fights / shop, "times", decimals=2, at_least=0.5)


def _hours(options):
    """Points are added up as they are read, so an hour is timed with a read of every battlefield."""
    seconds = {FEW: [], MANY: []}
    with ExitStack() as stack:
        wars = {size: stack.enter_context(_at_war(needing(1), size * GUILDS_EACH)) for size in seconds}
        for world, paths in wars.values():
            _take_a_province_on_each(world, paths)
        for hour in range(1, options.rounds * HOURS_PER_ROUND + 1):
            for size, (world, paths) in wars.items():
                wait_until_idle(world)
                began = time.perf_counter()
                _advance(world, 3600)
                maps, _ = world.post_each([("viewer", path, None) for path in paths], "GET")
                seconds[size].append(time.perf_counter() - began)
                firsts = [json.loads(each)["standings"][0] for each in maps]
                if len(firsts) != size or any(
                    not 0 < hour * each["points_per_hour"] == each["points"] for each in firsts
                ):
                    raise RuntimeError(f"hour {hour} was not paid on all of {size:,} battlefields")

    for size, samples in seconds.items():
        yield Figure(
            f"an hour's points, paid and read on {size:,} battlefields", 1000 * median(samples), "ms"
        )
    growth = median(seconds[MANY]) / median(seconds[FEW])
    yield Figure("an hour's points: many over few", growth, "times", decimals=1, at_most=12)


@contextmanager
def _at_war(settings, guilds, members=1):
    """A sandbox in its first season, and its battlefields' paths. Only `g0` has more members than one."""
    leaders = {f"g{n}": f"leader{n}" if n else "p0" for n in range(guilds)}
    others = [f"p{n}" for n in range(1, members)]
    profile = {"technologies": ["military_tactics"]}
    with TemporaryDirectory() as rules:
        Path(rules, "battlefield.toml").write_text(settings)
        with Market("--sandbox", "--now", "2030-01-07T12:00:00Z", "--rules", rules) as world:
            progress(f"  founding {guilds:,} guilds")
            world.post_each(
                [(each, f"/v1/players/{each}", profile) for each in [*leaders.values(), *others]], "PATCH"
            )
            world.post_each(
                [(leader, "/v1/guilds", {"id": guild, "name": guild}) for guild, leader in leaders.items()]
            )
            world.post_each([(player, "/v1/guilds/g0/members", {}) for player in others])
            _advance(world, 0)
            season = world.operator.post("/v1/league/seasons", json={}).raise_for_status().json()
            _advance(world, 0)
            yield world, [f"/v1/battlefields/{each['id']}" for each in season["battlefields"]]


def _take_a_province_on_each(world, paths):
    fights = []
    for path in paths:
        battlefield = _read(world, path)
        guild = next(each["guild"] for each in battlefield["standings"] if each["guild"] != "g0")
        fights.append(
            (f"leader{guild[1:]}", f"{path}/provinces/{_next_to_home(battlefield, guild)}/fights", {})
        )
    world.post_each(fights)


def _next_to_home(battlefield, guild):
    return next(each["neighbors"][0] for each in battlefield["provinces"] if each["owner"] == guild)


def _read(world, path):
    return world.client.get(path).raise_for_status().json()


def _advance(world, seconds):
    world.operator.post("/v1/sandbox/clock", json={"advance_seconds": seconds}).raise_for_status()
