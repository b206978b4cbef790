"""A first win pays once, and the operator's totals count every end."""

import asyncio

import pytest

from tallyhold_contracts.values import MAX_AMOUNT
from tests.kingdom.missions import QUIET, in_virtual_time, start
from tests.kingdom.test_recovery import fail_next_commit_of
from tests.support.waiting import eventually
from tests.support.world import every_page, ok, refused

BRIEF = {
    "level_brief.toml": f"""
        name = "Brief"
        starting_gold = 100
        settlement_coins = 70
        castle = [4, 4]
        victory = {{ hold_out_ticks = 3 }}
        plans = [{{ name = "Keep", treasury = 1 }}, {{ name = "Stand", castle_level = 1 }}]
        tiles = {["." * 9] * 9}
    """
}
LOST = {
    "level_lost.toml": BRIEF["level_brief.toml"].replace(
        "hold_out_ticks = 3", "treasury = 999, within_ticks = 2"
    )
}


async def coins(world, player="alice"):
    return (await world.balances(f"player:{player}")).get("coins", 0)


async def settlement(mission):
    told = (await mission.get("/results"))["settlement"]
    return told["status"], told["coins"]


async def win(world, player="alice", **fields):
    mission = await start(world, player, level="brief", **fields)
    assert (await mission.step(3))["status"] == "won"
    return mission


@pytest.mark.rule("MIS-11", "MIS-3")
async def test_a_win_pays_one_settlement_once_for_each_level_and_difficulty(make_world):
    world = await make_world(rules=BRIEF | LOST | {"level_other.toml": BRIEF["level_brief.toml"]})
    seeded = await win(world, seed=1)
    await seeded.order("restart")
    await seeded.step(3)
    lost = await start(world, level="lost")
    await lost.step(3)
    assert (await settlement(seeded), await settlement(lost)) == (("seed_given", 0), ("none", 0))
    assert await coins(world) == 0

    first = await win(world)
    assert (await coins(world), await settlement(first)) == (70, ("paid", 70))
    assert (await first.get("/results"))["other_plans"] == ["Stand"]
    assert await settlement(await win(world)) == ("already_paid", 0)
    await first.order("restart")
    refused(await first.client.get(f"{first.path}/results"), 409, "mission_not_over")
    await first.step(1)
    await first.order("restart")
    await first.step(3)
    assert (await coins(world), await settlement(first)) == (70, ("already_paid", 0))

    await asyncio.gather(win(world, difficulty="hard"), win(world, difficulty="hard"), win(world, "bob"))
    await (await start(world, level="other")).step(3)
    assert (await coins(world), await coins(world, "bob")) == (3 * 70, 70)


@in_virtual_time(BRIEF)
async def test_killed_at_the_winning_tick_a_mission_pays_once(world, monkeypatch):
    events = ["MissionEnded", "SettlementOwed", "Transfer", "SettlementPaid"]
    for number, (event, after_writing) in enumerate(
        (each, after) for each in events for after in (False, True)
    ):
        mission = await start(world, player := f"p{number}", level="brief", paused=False)
        fail_next_commit_of(monkeypatch, event, after_writing=after_writing)
        await asyncio.sleep(0.61)
        await world.restart(crash=True)
        await asyncio.sleep(10)
        assert (await coins(world, player), await settlement(mission)) == (70, ("paid", 70))
        assert len(await every_page(world.server, "/v1/transfers", reason="mission_settlement")) == number + 1


@in_virtual_time(BRIEF)
async def test_a_settlement_that_does_not_fit_the_wallet_stays_owed_and_blocks_nothing(world, monkeypatch):
    await world.grant("alice", coins=MAX_AMOUNT)
    mission = await win(world)
    assert (await settlement(mission), await mission.accounts()) == (("owed", 70), {})
    move = {"from": "player:alice", "to": "world:sink", "asset": "coins", "amount": MAX_AMOUNT}
    ok(await world.server.post("/v1/transfers", json={"reason": "reset", "moves": [move]}))
    await asyncio.sleep(60)
    await eventually(lambda: coins(world))
    assert (await coins(world), await settlement(mission)) == (70, ("paid", 70))


async def test_the_operator_sees_live_missions_and_how_the_others_ended_in_every_partition(make_world):
    world = await make_world(rules=BRIEF | LOST | QUIET)
    players = [f"p{number}" for number in range(6)]
    won = [await win(world, player) for player in players]
    await won[0].order("restart")
    await (await start(world, level="lost", difficulty="hard")).step(3)
    await (await start(world, level="brief")).order("abandon")
    await start(world, paused=False)
    await start(world, "bob")
    await world.restart(crash=True)
    assert all([await world.log("kingdom-0"), await world.log("kingdom-1")])
    assert ok(await world.operator.get("/v1/kingdom/stats")) == {
        "running": 1,
        "paused": 2,
        "levels": [
            {"level": "brief", "difficulty": "normal", "won": 6, "lost": 0, "abandoned": 1},
            {"level": "lost", "difficulty": "hard", "won": 0, "lost": 1, "abandoned": 0},
        ],
    }
    listed = await world.operator.get("/v1/kingdom/missions", headers={"Tallyhold-Player": "p1"})
    assert [each["id"] for each in ok(listed)["items"]] == [won[1].id]
