"""Missions over HTTP, and a second game beside each to compare it with."""

import asyncio
import json
from collections import Counter

import pytest
from pydantic import TypeAdapter

from tallyhold_contracts.kingdom_game import Order
from tallyhold_core.virtual_time import VirtualTimeLoop
from tallyhold_kingdom import engine
from tests.support.headers import headers_of
from tests.support.world import World, every_page, ok

MISSIONS = "/v1/kingdom/missions"
BOUNTY = {"type": "bounty", "at": [40, 5], "reward": 10}


def quiet_level(starting_gold=1000, victory="raze_lairs = true", monsters=""):
    """In place of demo_1: a market earns, collectors carry it home, and the one lair sleeps out of sight."""
    text = f"""
        name = "Quiet Vale"
        starting_gold = {starting_gold}
        castle = [8, 10]
        buildings = [{{ kind = "market", at = [14, 10] }}, {{ kind = "guard_tower", at = [14, 15] }}]
        lairs = [{{ kind = "rat_nest", at = [77, 21] }}]
        victory = {{ {victory} }}
        tiles = {json.dumps(["." * 80] * 24)}
        monsters = [{monsters}]
        chests = []
        script = []
        discoveries = []
        tips = []
        roaming = {{ cast = [] }}
        random_events = {{ events = [] }}
    """
    return {"level_demo_1.toml": text}


QUIET = quiet_level()
SOON_WON = quiet_level(
    victory='raze_lairs = false, slay = ["goblin"]', monsters='{kind = "goblin", at = [17, 16]}'
)
RULES = engine.load_rules(QUIET)

read_order = TypeAdapter(Order).validate_json


class Ruled:
    """One mission, as its player sees it. `started` is the answer that began it."""

    def __init__(self, world, client, started):
        self.world, self.client, self.started = world, client, started
        self.id = started["id"]
        self.path = f"{MISSIONS}/{self.id}"

    async def get(self, part=""):
        return ok(await self.client.get(self.path + part))

    async def send(self, order, key=None):
        body = {"type": order} if isinstance(order, str) else order
        return await self.client.post(f"{self.path}/orders", json=body, headers=headers_of(key=key))

    async def order(self, order, key=None):
        return ok(await self.send(order, key))

    async def send_step(self, ticks, key=None):
        return await self.world.server.post(
            f"{self.path}/steps", json={"ticks": ticks}, headers=headers_of(key=key)
        )

    async def step(self, ticks, key=None):
        return ok(await self.send_step(ticks, key))

    async def accounts(self):
        prefix = f"mission:{self.id}:"
        found = await every_page(self.world.server, "/v1/accounts", prefix=prefix)
        return {each["account"].removeprefix(prefix): each["balances"]["gold"] for each in found}

    async def transfers(self):
        """Oldest first."""
        return (await every_page(self.world.server, "/v1/transfers", reference=self.id, limit=500))[::-1]

    async def flows(self):
        totals = Counter()
        for transfer in await self.transfers():
            totals[transfer["reason"]] += sum(move["amount"] for move in transfer["moves"])
        return totals

    async def logged(self, kind):
        """Reading the log is no contact with the mission."""
        entries = [entry for number in (0, 1) for entry in await self.world.log(f"kingdom-{number}")]
        events = [json.loads(entry.body) for entry in entries if entry.type == kind]
        return [event for event in events if event["mission"] == self.id]

    async def replayed(self, seed, tick, rules=RULES):
        """The game that the engine alone makes of the seed and the logged orders."""
        game = engine.new_game(rules, self.started["level"], self.started["difficulty"], seed)
        for given in await self.logged("OrderGiven"):
            play_to(game, given["tick"])
            engine.give_order(game, read_order(json.dumps(given["order"])))
        play_to(game, tick)
        if engine.outcome(game):
            engine.empty_accounts(game)
        return game

    async def agrees_with_engine_and_ledger(self, seed, rules=RULES):
        mission = await self.get()
        game = await self.replayed(seed, mission["tick"], rules)
        assert mission["state_hash"] == engine.state_hash(game)
        assert await self.flows() == game.flows
        assert await self.accounts() == game.balances
        return game


def play_to(game, tick):
    for _ in range(tick - game.tick):
        engine.tick(game)


async def start(world, player="alice", **fields):
    client = world.acting_for(player)
    body = {"level": "demo_1", "paused": True} | fields
    return Ruled(world, client, ok(await client.post(MISSIONS, json=body)))


def in_virtual_time(rules=QUIET, **options):
    """Gives a test a `world` on a loop that never waits, where a sleep is exact and costs nothing."""

    def decorate(test):
        def run(monkeypatch: pytest.MonkeyPatch):
            async def main():
                async with World.open(rules, **options) as world:
                    await test(world, monkeypatch)

            with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
                runner.run(main())

        run.__name__, run.__doc__ = test.__name__, test.__doc__
        run.pytestmark = getattr(test, "pytestmark", [])
        return run

    return decorate
