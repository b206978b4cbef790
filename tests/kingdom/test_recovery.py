"""Crashes, failed commits, outages of the ledger and damaged saves."""

import asyncio
from random import Random

import pytest

from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.seals import apply_changes
from tallyhold_kingdom import engine, saves
from tallyhold_kingdom.missions import orders, play
from tallyhold_ledger import transfers
from tests.kingdom.missions import BOUNTY, QUIET, in_virtual_time, start
from tests.support.waiting import eventually
from tests.support.world import refused


def fail_next_commit_of(monkeypatch, event_type, *, after_writing=False):
    commit = Lease.commit

    async def failing(lease, changes, *rest):
        if not any(entry.type == event_type for entry in changes.entries):
            return await commit(lease, changes, *rest)
        monkeypatch.setattr(Lease, "commit", commit)
        if after_writing:
            await commit(lease, changes, *rest)
        raise StorageError("The disk is full.")

    monkeypatch.setattr(Lease, "commit", failing)


@in_virtual_time()
async def test_a_crash_loses_no_acknowledged_order_and_the_mission_runs_on_unasked(world, monkeypatch):
    mission = await start(world, paused=False, seed=1)
    for _ in range(4):
        await asyncio.sleep(6.05)
        taken = await mission.order(BOUNTY)
    acknowledged = await mission.get()
    await asyncio.sleep(3)
    await world.restart(crash=True)
    assert await mission.get() == acknowledged
    assert acknowledged["tick"] == taken["tick"] > 75

    await world.restart(crash=True)
    await asyncio.sleep(20)
    assert (await mission.logged("CheckpointMade"))[-1]["tick"] == 150
    await mission.order("pause")
    assert (await mission.agrees_with_engine_and_ledger(seed=1)).flows["bounties"] == 40


@in_virtual_time()
async def test_an_orderly_stop_loses_not_one_tick(world, monkeypatch):
    mission = await start(world, paused=False)
    await asyncio.sleep(7.1)
    before = await mission.get()
    await world.restart()
    assert await mission.get() == before
    assert (before["tick"], before["status"]) == (35, "running")


@in_virtual_time()
async def test_a_game_never_outlives_a_commit_that_failed(world, monkeypatch):
    mission = await start(world, paused=False, seed=1)
    for number, after_writing in enumerate([False, True]):
        fail_next_commit_of(monkeypatch, "OrderGiven", after_writing=after_writing)
        refused(await mission.send(BOUNTY, key=f"k{number}"), 503, "unavailable")
        await asyncio.sleep(1)
        assert (await mission.get())["gold"]["bounties"] == 10 * (number + after_writing)
        await mission.order(BOUNTY, key=f"k{number}")
    await mission.order("pause")

    paused = await mission.get()
    fail_next_commit_of(monkeypatch, "CheckpointMade")
    refused(await mission.send_step(500, key="step"), 503, "unavailable")
    await asyncio.sleep(1)
    assert await mission.step(0) == paused
    assert (await mission.step(500, key="step"))["tick"] == paused["tick"] + 500
    assert (await mission.agrees_with_engine_and_ledger(seed=1)).flows["bounties"] == 20


@in_virtual_time()
async def test_with_the_ledger_down_a_mission_goes_on_and_is_later_posted_once_and_in_order(
    world, monkeypatch
):
    mission = await start(world, paused=False, seed=1)
    await world.stop_service("ledger")
    for number in range(8):
        # Each checkpoint spends what the one before brought back, so no other order would be paid.
        posted = await mission.order(BOUNTY | {"reward": 1000})
        await asyncio.sleep(15)
        await mission.order({"type": "cancel_bounty", "bounty": posted["entity"]})
        await asyncio.sleep(15)
        if number == 3:
            for name in ("kingdom-0", "kingdom-1"):
                await world.hosts.pop(name).kill()
            await world.start_service("kingdom")
            await asyncio.sleep(1)
    assert (await mission.order("pause"))["tick"] > 1150
    assert len(await mission.logged("PostingBegan")) == 2
    assert (await world.verify()).problems == []

    await world.start_service("ledger")
    await mission.step(0)
    assert (await mission.agrees_with_engine_and_ledger(seed=1)).flows["bounties"] == 8000
    outcomes = await world.database.read(
        lambda s: s.run("SELECT verdict FROM outcomes WHERE stream = 'ledger'")
    )
    assert set(outcomes) == {("done",)}


async def test_killed_between_a_checkpoint_and_its_posting_it_is_posted_once(
    make_world, database_url, monkeypatch
):
    monkeypatch.setattr(orders, "STEP_PATIENCE_SECONDS", 0)
    world = await make_world(rules=QUIET, database_url=database_url)
    mission = await start(world, seed=1)
    await world.stop_service("ledger")
    refused(await mission.send_step(800, key="step"), 503, "unavailable")
    await world.restart(crash=True)
    await eventually(lambda: _succeeds(mission.send_step(800, key="step")))
    assert (await mission.agrees_with_engine_and_ledger(seed=1)).tick == 800


async def _succeeds(request):
    return (await request).is_success


@in_virtual_time()
async def test_a_posting_that_the_ledger_made_but_whose_answer_was_lost_is_not_made_again(world, monkeypatch):
    mission = await start(world, seed=1)
    fail_next_commit_of(monkeypatch, "PostingEnded")
    await mission.send_step(800)
    await asyncio.sleep(1)
    await mission.step(800)
    assert (await mission.agrees_with_engine_and_ledger(seed=1)).tick == 1600


@in_virtual_time()
async def test_a_checkpoint_that_the_ledger_refuses_stays_owed_and_none_overtakes_it(world, monkeypatch):
    def refuse(*_):
        raise transfers.Refusal("balance_limit", "There is no room.")

    mission = await start(world, seed=1)
    with monkeypatch.context() as patch:
        patch.setattr(transfers, "_check_allowed", refuse)
        posted = await mission.order(BOUNTY)
    await mission.order({"type": "cancel_bounty", "bounty": posted["entity"]})
    assert await mission.flows() == {"starting_gold": 1000}
    await asyncio.sleep(6)
    assert [each["reason"] for each in await mission.transfers()] == ["starting_gold", "bounties", "refunds"]


@in_virtual_time()
async def test_a_mission_that_is_too_far_ahead_of_the_ledger_pauses_until_it_catches_up(world, monkeypatch):
    for module in (orders, play):
        monkeypatch.setattr(module, "MAX_BACKLOG", 2)
    mission = await start(world, paused=False, seed=1)
    await world.stop_service("ledger")
    for _ in range(2):
        await mission.order(BOUNTY)
        await asyncio.sleep(15.1)
    await asyncio.sleep(60)
    paused = await mission.get()
    assert (paused["status"], paused["pause_reason"], paused["tick"]) == ("paused", "ledger_behind", 150)
    for response in (await mission.send("resume"), await mission.send(BOUNTY), await mission.send_step(1)):
        refused(response, 503, "unavailable")

    await world.start_service("ledger")
    await asyncio.sleep(2)
    await mission.agrees_with_engine_and_ledger(seed=1)
    await mission.order("resume")


@in_virtual_time()
async def test_a_fault_of_the_engine_pauses_that_mission_alone_and_keeps_nothing_half_done(
    world, monkeypatch
):
    faulty, sound = (
        await start(world, paused=False, seed=1, difficulty="hard"),
        await start(world, paused=False),
    )
    tick = engine.tick

    def failing_tick(game):
        tick(game)
        if (game.difficulty, game.tick) == ("hard", 90):
            game.balances["treasury"] += 1
            raise KeyError("a bug")

    with monkeypatch.context() as patch:
        patch.setattr(engine, "tick", failing_tick)
        await asyncio.sleep(30.1)
        refused(await faulty.send_step(100), 500, "failed")
    paused = await faulty.get()
    assert (paused["status"], paused["pause_reason"], paused["tick"]) == ("paused", "fault", 75)
    assert (await sound.get())["tick"] == 150
    await faulty.step(100)
    await faulty.agrees_with_engine_and_ledger(seed=1)


@in_virtual_time()
async def test_a_mission_whose_save_cannot_be_read_can_still_be_abandoned(world, monkeypatch):
    mission = await start(world, paused=False)
    await mission.order(BOUNTY)
    await world.shut_down()
    monkeypatch.setattr(saves, "FORMAT_VERSION", -1)
    await world.start_up()
    await asyncio.sleep(1)
    assert (await mission.get())["pause_reason"] == "fault"
    refused(await mission.send("resume"), 409, "save_unreadable")
    await mission.order("abandon")
    assert (await mission.get())["status"] == "abandoned"
    assert await mission.accounts() == {}


@in_virtual_time()
async def test_a_saved_game_that_is_not_the_logs_is_never_played_on(world, monkeypatch):
    def saved_games(session):
        rows = session.run("SELECT stream, key, value FROM records")
        return [row for row in rows if row[1].startswith(b"saved_game")]

    mission = await start(world)
    ((stream, key, older),) = await world.database.read(saved_games)
    await mission.order(BOUNTY)
    await world.shut_down()
    await world.database.write(lambda session: apply_changes(session, "records", stream, {key: older}))
    await world.start_up()
    refused(await mission.send_step(1), 409, "save_unreadable")


@pytest.mark.parametrize("seed", range(6))
def test_under_random_orders_and_crashes_each_flows_total_agrees_with_the_ledger(seed, monkeypatch):
    chance = Random(seed)

    def random_order(view):
        entity = chance.choice(view["entities"])
        at = [entity["at"][0] + chance.randint(-7, 7), entity["at"][1] + chance.randint(-7, 7)]
        kind = chance.choice(["market", "warrior_guild", "ranger_guild", "guard_tower"])
        guilds = [offer["building"] for offer in view["crown"]["recruits"]]
        return chance.choice(
            [
                {"type": "build", "building_type": kind, "at": at},
                {"type": "recruit", "building": chance.choice(guilds or [entity["id"]])},
                {"type": "bounty", "at": at, "reward": chance.randint(1, 60)},
                {"type": chance.choice(["demolish", "upgrade", "cancel_work"]), "building": entity["id"]},
                chance.choice(["pause", "resume", "resume"]),
            ]
        )

    @in_virtual_time(rules=None)
    async def run(world, monkeypatch):
        mission = await start(world, paused=False, seed=seed)
        for _ in range(60):
            assert (await mission.send(random_order(await mission.get("/map")))).status_code < 500
            assert (await mission.send_step(chance.randint(0, 40))).status_code < 500
            await asyncio.sleep(chance.uniform(0, 6))
            if chance.random() < 0.1:
                await world.restart(crash=True)
        await mission.send("pause")
        await asyncio.sleep(1)
        game = await mission.agrees_with_engine_and_ledger(seed, engine.load_rules({}))
        assert game.tick > 500
        assert game.flows["construction"]

    run(monkeypatch)
