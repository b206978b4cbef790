"""The bot ruler, through the public client."""

import asyncio
from collections import Counter

import httpx
import pytest

from tallyhold_client import AsyncClient
from tallyhold_kingdom import engine
from tallyhold_kingdom.bots.reign import reign_by_steps, reign_live
from tests.kingdom.missions import start
from tests.support.streaming import Gateway
from tests.support.waiting import eventually
from tests.support.world import SERVER_KEY

TWENTY_MINUTES_TICKS = 20 * 60 * 5
SEED = 1


async def reign(world, mission, until_tick):
    async with AsyncClient("http://world", SERVER_KEY, transport=httpx.ASGITransport(world.app)) as client:
        return await reign_by_steps(client.acting_for("alice"), mission.id, until_tick)


async def wins_with_results_that_equal_the_ledger(world, mission):
    assert (await reign(world, mission, 2 * TWENTY_MINUTES_TICKS)).status == "won"
    treasury, income, spending = f"mission:{mission.id}:treasury", Counter(), Counter()
    for transfer in await mission.transfers():
        for move in transfer["moves"]:
            income[transfer["reason"]] += move["amount"] * (move["to"] == treasury)
            spending[transfer["reason"]] += move["amount"] * (move["from"] == treasury)
    left_over, results = spending.pop("mission_end", 0), await mission.get("/results")
    assert (Counter(results["income"]), Counter(results["spending"])) == (income, spending)
    assert income.total() - spending.total() == left_over
    assert income["taxes"] > 0
    return results


@pytest.mark.rule("MIS-1")
@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    ("level", "plan", "slain"), [("demo_2", "Open the causeway", []), ("demo_3", None, ["Chief Grindfang"])]
)
@pytest.mark.long
async def test_the_bot_wins_the_later_missions(world, level, plan, slain):
    results = await wins_with_results_that_equal_the_ledger(world, await start(world, level=level, seed=SEED))
    assert results["main_plan"] == plan
    assert [enemy["name"] for enemy in results["enemies"] if enemy["fate"] == "slain"] == slain


@pytest.mark.rule("MIS-1")
@pytest.mark.timeout(300)
async def test_the_bot_rules_demo_1_for_twenty_minutes_with_every_coin_in_the_ledger_and_then_wins(world):
    mission = await start(world, seed=SEED)
    assert (await reign(world, mission, TWENTY_MINUTES_TICKS)).tick == TWENTY_MINUTES_TICKS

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
    assert (await wins_with_results_that_equal_the_ledger(world, mission))["figures"]["lairs_razed"] == 3


async def test_the_bot_rules_a_running_mission_from_its_stream_even_through_a_restart(world):
    async def has_given(count):
        return len(await mission.logged("OrderGiven")) >= count

    mission = await start(world, paused=False)
    async with (
        Gateway.open(world.dependencies.bus, world.settings) as gateway,
        AsyncClient(str(gateway.client.base_url), SERVER_KEY) as client,
    ):
        reigning = asyncio.create_task(reign_live(client.acting_for("alice"), mission.id))
        await eventually(lambda: has_given(1))
        await mission.order("restart")
        await eventually(lambda: has_given(2))
        await mission.order("pause")
        assert (await reigning).status == "paused"
