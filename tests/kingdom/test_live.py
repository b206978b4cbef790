"""Missions that run by themselves. Time here is virtual, so each sleep is a step of the story."""

import asyncio
import gc

import pytest

from tallyhold_kingdom import engine
from tallyhold_kingdom.missions import theatre
from tests.kingdom.missions import BOUNTY, MISSIONS, in_virtual_time, quiet_level, start
from tests.support.world import every_page


def games_in_memory():
    gc.collect()
    return sum(type(each) is engine.Game for each in gc.get_objects())


async def ticks_of(*missions):
    return [(await mission.get())["tick"] for mission in missions]


@in_virtual_time(sandbox=False)
async def test_a_mission_runs_at_five_ticks_a_second_until_it_is_paused(world, monkeypatch):
    mission = await start(world, paused=False, seed=1)
    await asyncio.sleep(40.1)
    assert await ticks_of(mission) == [200]
    assert [each["tick"] for each in await every_page(mission.client, MISSIONS)] == [200]
    assert (await mission.order(BOUNTY))["tick"] == 200
    await mission.order("pause")
    await asyncio.sleep(60)
    assert [each["tick"] for each in await mission.logged("CheckpointMade")] == [0, 75, 150, 200]
    await mission.agrees_with_engine_and_ledger(seed=1)

    await mission.order("resume")
    await asyncio.sleep(2.1)
    assert await ticks_of(mission) == [210]


@in_virtual_time(rules=None)
@pytest.mark.rule("KIN-1")
async def test_a_mission_is_the_same_game_by_its_first_rules_whether_run_stepped_or_resumed(
    world, monkeypatch
):
    running, stepped = await start(world, paused=False, seed=5), await start(world, "bob", seed=5)
    assert {"?", ".", "="} <= set("".join((await running.get("/map"))["tiles"]))
    assert "T" in "".join(engine.load_rules({}).levels["demo_1"].tiles)
    await asyncio.sleep(10.1)
    assert (await running.order(BOUNTY))["tick"] == (await stepped.step(50))["tick"] == 50
    await running.order("pause")
    await stepped.order(BOUNTY)
    await asyncio.sleep(60)

    await world.apply_rules(quiet_level())
    await world.restart(crash=True)
    assert (await running.order("resume"))["tick"] == 50
    await asyncio.sleep(400)
    left = await running.get()
    assert (left["status"], left["pause_reason"]) == ("paused", "absent")
    assert left["tick"] == pytest.approx(50 + 5 * 60 * 5, abs=1)
    assert left["state_hash"] == (await stepped.step(left["tick"] - 50))["state_hash"]
    await running.agrees_with_engine_and_ledger(5, engine.load_rules({}))


@in_virtual_time()
async def test_pausing_and_resuming_over_and_over_makes_a_mission_no_faster(world, monkeypatch):
    mission = await start(world, paused=False)
    began = asyncio.get_running_loop().time()
    for _ in range(30):
        for order in ("pause", "pause", "resume", "resume"):
            await mission.order(order)
            await asyncio.sleep(0.01)
    assert (await mission.get())["tick"] <= 5 * (asyncio.get_running_loop().time() - began)
    assert len(await mission.logged("MissionPaused")) == 30


@in_virtual_time()
async def test_a_mission_pauses_five_minutes_after_its_players_last_contact(world, monkeypatch):
    mission = await start(world, paused=False)
    await asyncio.sleep(100.1)
    await mission.get("/map")
    await asyncio.sleep(299)
    await every_page(mission.client, MISSIONS)
    await world.acting_for("bob").get(mission.path)
    assert await mission.logged("MissionPaused") == []
    await asyncio.sleep(60)
    paused = await mission.get()
    assert (paused["status"], paused["pause_reason"], paused["tick"]) == ("paused", "absent", 2000)


@in_virtual_time()
async def test_a_sandboxs_clock_plays_no_ticks_and_counts_as_absence(world, monkeypatch):
    mission = await start(world, paused=False)
    for seconds, status in [(299, "running"), (299, "running"), (300, "paused")]:
        await world.advance(seconds=seconds)
        now = await mission.get()
        assert (now["status"], now["tick"]) == (status, 0)


@in_virtual_time()
async def test_a_paused_mission_leaves_memory_and_comes_back_as_it_was(world, monkeypatch):
    before = games_in_memory()
    mission = await start(world, paused=False, seed=1)
    await asyncio.sleep(3)
    await mission.order("pause")
    assert games_in_memory() == before + 1
    await asyncio.sleep(11)
    await mission.get()
    assert games_in_memory() == before
    await mission.step(100)
    await mission.agrees_with_engine_and_ledger(seed=1)


@in_virtual_time()
async def test_only_so_many_paused_missions_stay_loaded(world, monkeypatch):
    monkeypatch.setattr(theatre, "MAX_LINGERING", 1)
    before = games_in_memory()
    for _ in range(3):
        await (await start(world)).step(5)
    await asyncio.sleep(1)
    assert games_in_memory() == before + 1


@in_virtual_time()
async def test_an_overloaded_server_slows_all_missions_alike_and_never_races_to_catch_up(world, monkeypatch):
    missions = [await start(world, player, paused=False) for player in ("ada", "ben", "cy", "di")]
    clock, tick = asyncio.get_running_loop()._skipping, engine.tick

    def slow_tick(game):
        clock.now += 0.1
        tick(game)

    with monkeypatch.context() as patch:
        patch.setattr(engine, "tick", slow_tick)
        await asyncio.sleep(20)
    slowed = await ticks_of(*missions)
    assert 45 <= min(slowed) <= max(slowed) <= 55
    await asyncio.sleep(10)
    assert all(49 <= now - then <= 52 for now, then in zip(await ticks_of(*missions), slowed, strict=True))


@in_virtual_time(rules=quiet_level(victory="raze_lairs = true, within_ticks = 40"))
async def test_a_running_mission_ends_by_itself_and_frees_its_place(world, monkeypatch):
    missions = [await start(world, paused=False) for _ in range(3)]
    await asyncio.sleep(30)
    assert await ticks_of(*missions) == [40, 40, 40]
    assert [each["status"] for each in await every_page(missions[0].client, MISSIONS)] == ["lost"] * 3
    assert await world.balances("world:kingdom") == {}
    await start(world)


@in_virtual_time()
async def test_a_flood_of_orders_brings_the_checkpoint_sooner(world, monkeypatch):
    mission = await start(world, paused=False)
    await asyncio.gather(*(mission.order({"type": "set_policy", "policy": "greedy"}) for _ in range(250)))
    assert len(await mission.logged("CheckpointMade")) == 3
