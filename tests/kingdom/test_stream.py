"""The stream of a mission's changes: as the gateway asks for it, and on a real socket."""

import asyncio
import contextlib
import json

import pytest

from tallyhold_contracts.kingdom import FollowMission, MissionMap
from tallyhold_core.service import Actor
from tallyhold_kingdom.bots.ruler_map import updated
from tallyhold_kingdom.missions.frames import KEPT_FRAMES
from tests.kingdom.missions import BOUNTY, QUIET, in_virtual_time, start
from tests.kingdom.test_live import games_in_memory
from tests.support.streaming import Gateway
from tests.support.world import refused

ALICE = {"Tallyhold-Player": "alice"}


class Viewer:
    """Keeps a map up to date as a client does."""

    def __init__(self, mission, view):
        self.mission, self.view, self.last_id = mission, view, view.last_event_id

    @classmethod
    async def of(cls, mission):
        return cls(mission, MissionMap.model_validate_json(json.dumps(await mission.get("/map"))))

    async def ask(self):
        query = FollowMission(id=self.mission.id, after=self.last_id)
        batch = await self.mission.world.caller.ask(query, Actor("player", "player:alice", "alice"))
        for item in batch.items:
            self.view = updated(self.view, item.data).model_copy(update={"status": item.data.status})
        self.last_id = batch.last_event_id
        return batch

    async def is_current(self):
        def contents(view):
            return view.model_dump(exclude={"entities", "last_event_id"}), set(view.entities)

        assert not (await self.ask()).gap
        return contents(self.view) == contents((await self.of(self.mission)).view)


@in_virtual_time(rules=None)
async def test_a_map_and_the_frames_after_it_give_the_map_of_now_however_seldom_one_asks(world, monkeypatch):
    mission = await start(world, paused=False, seed=1)
    eager, idle = await Viewer.of(mission), await Viewer.of(mission)
    for order in [BOUNTY, "pause", BOUNTY, "resume", BOUNTY, "abandon"]:
        for _ in range(5):
            await asyncio.sleep(2.03)
            assert await eager.is_current()
        await mission.order(order)
        assert await eager.is_current()
        assert await idle.is_current()
    assert idle.view.status == "abandoned"


@in_virtual_time()
async def test_a_frame_holds_only_what_changed_and_nothing_unseen(world, monkeypatch):
    mission = await start(world)
    viewer = await Viewer.of(mission)
    assert (await viewer.ask()).items == []
    taken = await mission.order(BOUNTY)
    (frame,) = [item.data for item in (await viewer.ask()).items]
    assert ([each.id for each in frame.entities], frame.gold.treasury) == ([taken["entity"]], 990)
    assert (frame.revealed, frame.moved, frame.gone) == ([], {}, [])

    await mission.step(1000)
    assert "rat_nest" not in (await viewer.ask()).model_dump_json()
    assert viewer.view.tiles[21][77] == "?"


@in_virtual_time()
async def test_a_paused_missions_stream_outlasts_memory_and_a_crash(world, monkeypatch):
    before = games_in_memory()
    mission = await start(world)
    await mission.step(50)
    viewer = await Viewer.of(mission)
    for _ in range(4):
        await asyncio.sleep(3)
        assert not (await viewer.ask()).gap
    assert games_in_memory() == before
    await world.restart(crash=True)
    await mission.step(50)
    assert await viewer.is_current()


@in_virtual_time()
async def test_a_reader_who_cannot_go_on_is_told_to_get_the_map_again(world, monkeypatch):
    mission = await start(world, paused=False)

    async def fall_behind():
        other = await Viewer.of(mission)
        for _ in range(KEPT_FRAMES + 1):
            await asyncio.sleep(0.2)
            await other.ask()

    async def crash_and_play_the_same_ticks():
        await world.restart(crash=True)
        await asyncio.sleep(1.1)
        await mission.get("/map")

    for break_the_thread in (crash_and_play_the_same_ticks, fall_behind, lambda: mission.order("restart")):
        await asyncio.sleep(1.1)
        viewer = await Viewer.of(mission)
        await break_the_thread()
        batch = await viewer.ask()
        assert (batch.gap, batch.items) == (True, [])
        assert await (await Viewer.of(mission)).is_current()


@in_virtual_time()
async def test_an_open_stream_keeps_a_mission_running(world, monkeypatch):
    mission = await start(world, paused=False)
    viewer = await Viewer.of(mission)
    for _ in range(25):
        await asyncio.sleep(15)
        await viewer.ask()
    await world.advance(days=1)
    assert (await mission.get())["status"] == "running"


@pytest.fixture
async def served(make_world):
    # With no keep-alive due, a frame can come only by a wake-up.
    world = await make_world(rules=QUIET, stream_keep_alive_seconds=600)
    async with contextlib.AsyncExitStack() as stack:
        yield world, await stack.enter_async_context(Gateway.open(world.dependencies.bus, world.settings))


async def test_over_http_each_change_is_pushed_and_a_reader_resumes_by_its_last_id(served):
    world, gateway = served
    mission = await start(world)
    path, first_id = f"{mission.path}/stream", (await mission.get("/map"))["last_event_id"]
    listener = await gateway.listen(path, ALICE, after=first_id)
    await mission.step(7)
    (stepped,) = await listener.events(1)
    assert (stepped.type, stepped.data["tick"], stepped.data["status"]) == ("changes", 7, "paused")

    await mission.order("resume")
    running = await listener.events(4)
    assert [each.data["status"] for each in running] == ["running"] * 4
    assert running[-1].data["tick"] >= 10
    resumed = await gateway.listen(path, ALICE | {"Last-Event-ID": running[1].id})
    assert await resumed.events(2) == running[2:]

    await mission.order("restart")
    late = await gateway.listen(path, ALICE, after=first_id)
    assert (await late.events(1))[0].type == "gap"
    refused(await gateway.get(path, ALICE, after="nonsense"), 422, "invalid")
