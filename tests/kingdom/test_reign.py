"""The bot ruler, through the public client."""

import asyncio

import httpx

from tallyhold_bots.reign import reign_by_steps, reign_live
from tallyhold_client import AsyncClient
from tallyhold_kingdom import engine
from tests.kingdom.missions import start
from tests.support.streaming import Gateway
from tests.support.waiting import eventually
from tests.support.world import SERVER_KEY

TWENTY_MINUTES_TICKS = 20 * 60 * 5
SEED = 1


async def test_the_bot_rules_demo_1_for_twenty_minutes_with_every_coin_in_the_ledger(world):
    mission = await start(world, seed=SEED)
    async with AsyncClient("http://world", SERVER_KEY, transport=httpx.ASGITransport(world.app)) as client:
        last = await reign_by_steps(client.acting_for("alice"), mission.id, TWENTY_MINUTES_TICKS)
    assert last.tick == TWENTY_MINUTES_TICKS

    await mission.agrees_with_engine_and_ledger(SEED, engine.load_rules({}))
    paid = {
        (
            transfer["reason"],
            *(move[end].split(":")[2] for end in ("from", "to") if move[end] != "world:kingdom"),
        )
        for transfer in await mission.transfers()
        for move in transfer["moves"]
    }
    assert paid >= {
        ("equipment", "hero", "shop"),
        ("provisions", "hero", "shop"),
        ("collection", "till", "collector"),
        ("taxes", "collector", "treasury"),
        ("caravans", "till"),
    }
    assert (await world.verify()).problems == []


async def test_the_bot_rules_a_running_mission_from_its_stream_even_through_a_restart(world):
    async def has_given(count):
        return len(await mission.logged("OrderGiven")) >= count

    mission = await start(world, paused=False)
    async with (
        Gateway.open(world.surroundings.bus, world.settings) as gateway,
        AsyncClient(str(gateway.client.base_url), SERVER_KEY) as client,
    ):
        reigning = asyncio.create_task(reign_live(client.acting_for("alice"), mission.id))
        await eventually(lambda: has_given(1))
        await mission.order("restart")
        await eventually(lambda: has_given(2))
        await mission.order("pause")
        assert (await reigning).status == "paused"
