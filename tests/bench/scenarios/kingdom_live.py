"""Live missions: how many one process keeps at full speed, and what they cost a purchase."""

import asyncio
import time
from functools import cache
from statistics import median

from tallyhold_client import AsyncClient
from tallyhold_contracts.kingdom import Pause, Resume
from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_kingdom import engine
from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib, wait_until_idle
from tests.bench.world import World
from tests.kingdom.balance import play

ITEM = "red_banner"
WARM_UP_TICKS = 1500
"""The bot rules each mission for five minutes first, so that it has a town, heroes and monsters."""
WARM_UP_THINK_TICKS = 100
SEEDS = 5
BESIDE_PURCHASES = 50
COUNTS = (100, 200)
FULL_SPEED = 0.97
AT_ONCE = 8


@cache
def warm_up(seed):
    """The bot's orders by tick, and the hash that they lead to. To send only these spares most requests."""
    game = engine.new_game(engine.load_rules({}), "demo_1", "normal", seed)
    return play(game, WARM_UP_TICKS, think_ticks=WARM_UP_THINK_TICKS), engine.state_hash(game)


class Kingdoms:
    """Mission n is player pn's."""

    def __init__(self, world):
        self._world = world
        self._ids = []

    def grow_to(self, count):
        async def found(client, number):
            orders, state_hash = warm_up(number % SEEDS)
            mission = await client.kingdom.start("demo_1", paused=True, seed=number % SEEDS)
            for tick, order in orders.items():
                if tick > mission.tick:
                    mission = await client.kingdom.step(mission.id, tick - mission.tick)
                await client.kingdom.order(mission.id, order)
            mission = await client.kingdom.step(mission.id, WARM_UP_TICKS - mission.tick)
            if mission.state_hash != state_hash:
                raise RuntimeError(f"mission {mission.id} is not the game that the bot played")
            return mission.id

        progress(f"  playing {count - len(self._ids)} more missions to tick {WARM_UP_TICKS:,}")
        self._ids += self._each(found, range(len(self._ids), count))

    def order_all(self, order):
        self._each(lambda client, number: client.kingdom.order(self._ids[number], order))

    def speed(self, seconds):
        """The ticks that the running missions play, as a share of those that they should."""

        async def read(client, number):
            return await client.kingdom.mission(self._ids[number]), time.monotonic()

        before = self._each(read)
        time.sleep(seconds)
        spans = [
            (last.tick - first.tick, ended - began)
            for (first, began), (last, ended) in zip(before, self._each(read), strict=True)
            if last.status == "running"
        ]
        if len(spans) < len(self._ids):
            raise RuntimeError(f"only {len(spans)} of {len(self._ids)} missions are still running")
        return sum(ticks for ticks, _ in spans) / sum(TICKS_PER_SECOND * taken for _, taken in spans)

    def _each(self, work, numbers=None):
        numbers = range(len(self._ids)) if numbers is None else numbers

        async def run():
            room = asyncio.Semaphore(AT_ONCE)

            async def one(number):
                async with room:
                    return await work(client.acting_for(f"p{number}"), number)

            async with AsyncClient(self._world.url, self._world.server_key) as client:
                return await asyncio.gather(*map(one, numbers))

        return asyncio.run(run())


def measure(options):
    with World() as world:
        world.fund_players()
        kingdoms = Kingdoms(world)
        kingdoms.grow_to(BESIDE_PURCHASES)
        yield from _purchases(world, kingdoms, options)

        kept = 0
        for count in COUNTS:
            kingdoms.grow_to(count)
            kingdoms.order_all(Resume())
            speed = kingdoms.speed(options.seconds)
            yield Figure(f"{count} live missions: share of full speed", speed, decimals=2)
            yield Figure(f"{count} live missions: memory of all processes", resident_mib(world), "MiB")
            kingdoms.order_all(Pause())
            if speed < FULL_SPEED:
                break
            kept = count
        yield Figure("live missions at full speed, of those tried", kept, "missions", at_least=100)


def _purchases(world, kingdoms, options):
    buy = world.load("purchases.lua", ITEM, connections=1)
    alone, beside = [], []
    for _ in range(options.rounds):
        wait_until_idle(world)
        alone.append(buy(options.seconds).p50_ms)
        kingdoms.order_all(Resume())
        beside.append(buy(options.seconds).p50_ms)
        kingdoms.order_all(Pause())
    name = f"a purchase's median latency beside {BESIDE_PURCHASES} live missions"
    yield Figure("a purchase's median latency beside no live mission", median(alone), "ms", decimals=2)
    yield Figure(name, median(beside), "ms", decimals=2)
    yield Figure(f"{name}, over none", median(beside) / median(alone), "times", decimals=2, at_most=1.5)
