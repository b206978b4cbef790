import asyncio
from itertools import pairwise
from random import Random

import pytest

from tallyhold import wiring
from tallyhold_contracts.control import MoveClock
from tallyhold_core.service import Decision
from tallyhold_core.storage.lease import LEASE_SECONDS, Lease
from tests.core.runtime.stage import minute
from tests.core.runtime.stall import ALARM, Add, Read, SetAlarm, make_service, ring
from tests.support.waiting import eventually


async def has_heard_the_clock(stage):
    return (await stage.ask(Read())).now > minute(0)


async def rings(stage):
    return [(rang["name"], rang["time"]) for rang in await stage.events("stall", "Rang")]


@pytest.mark.parametrize("has_rules", [True, False])
async def test_the_sandbox_fires_each_timer_due_in_order_at_its_own_time(make_stage, has_rules):
    wiring.SERVICES["stall"] = make_service(has_rules=has_rules)
    stage = await make_stage()
    for name, at, repeats in (("late", 200, 0), ("hourly", 10, 5), ("once", 100, 0), ("edge", 150, 0)):
        await stage.ask(SetAlarm(name=name, at=minute(at), repeats=repeats))

    await stage.advance(minutes=150)

    expected = [("hourly", 10), ("hourly", 70), ("once", 100), ("hourly", 130), ("edge", 150)]
    assert await rings(stage) == [(name, minute(at)) for name, at in expected]
    assert (await stage.ask(Read())).now == minute(150)


async def test_a_timer_that_was_moved_or_cleared_fires_only_as_it_last_stood(stage):
    for name, at in (("moved", 5), ("moved", 9), ("moved", 5), ("later", 1), ("later", 7), ("off", 2)):
        await stage.ask(SetAlarm(name=name, at=minute(at)))
    await stage.ask(SetAlarm(name="off", at=None))

    await stage.advance(minutes=60)

    assert await rings(stage) == [("moved", minute(5)), ("later", minute(7))]


async def test_a_timer_set_for_the_past_fires_at_once_without_turning_time_back(stage):
    await stage.ask(SetAlarm(name="past", at=minute(-5)))

    assert await rings(stage) == [("past", minute(0))]


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("timers_in_memory", [1, 3, 1000])
async def test_after_downtime_timers_fire_once_each_in_order_before_any_command(
    make_stage, sandbox, timers_in_memory
):
    stage = await make_stage(
        sandbox=sandbox, timers_in_memory=timers_in_memory, batch_jobs=4, cached_entities=3
    )
    times = Random(1).sample(range(1, 30), 25)
    await asyncio.gather(*(stage.ask(SetAlarm(name=f"t{at}", at=minute(at))) for at in times))
    await stage.crash("stall")
    await (stage.ask(MoveClock(to=minute(30))) if sandbox else asyncio.sleep(30 * 60))

    for _ in range(2):
        await stage.start("stall")
        await stage.ask(Add())
        await stage.crash("stall")

    assert await rings(stage) == [(f"t{at}", minute(at)) for at in sorted(times)]
    assert [event["type"] for event in await stage.events("stall")][-3:] == ["Rang", "Added", "Added"]


@pytest.mark.parametrize("seed", range(4))
async def test_far_more_timers_than_fit_in_memory_can_be_set_moved_and_fired(make_stage, seed):
    stage = await make_stage(timers_in_memory=2, unsaved_entries=5, cached_entities=3)
    random, standing, expected = Random(seed), {}, []

    for now in range(0, 100, 10):
        for _ in range(12):
            name, at = f"t{random.randrange(20):02}", now + random.randint(1, 40)
            standing[name] = at
            await stage.ask(SetAlarm(name=name, at=minute(at)))
        if random.random() < 0.3:
            await stage.crash("stall")
            await stage.start("stall")
        await stage.advance(minutes=10)
        due = sorted((at, name) for name, at in standing.items() if at <= now + 10)
        expected += [(name, minute(standing.pop(name))) for _, name in due]

    assert await rings(stage) == expected


async def test_in_a_real_world_a_timer_fires_with_no_request_to_prompt_it(make_stage):
    stage = await make_stage(sandbox=False)
    await stage.ask(SetAlarm(name="tea", at=minute(1)))

    await asyncio.sleep(59.9 - asyncio.get_running_loop().time())
    assert await rings(stage) == []
    await asyncio.sleep(0.2)

    assert await rings(stage) == [("tea", minute(1))]


async def test_a_timer_that_fails_holds_up_no_other_and_is_tried_again(stage):
    await stage.ask(Add(counter="jams first"))
    await stage.ask(SetAlarm(name="first", at=minute(1)))
    await stage.ask(SetAlarm(name="second", at=minute(2)))
    await stage.advance(minutes=2)
    assert await rings(stage) == [("second", minute(2))]

    await stage.ask(Add(counter="jams first", by=-1))

    await asyncio.sleep(10)
    assert [name for name, _ in await rings(stage)] == ["second", "first"]


async def test_the_sandbox_answers_only_once_followers_have_met_each_event_at_its_time(stage):
    await stage.start("diary")
    stage.bus.delays = lambda subject: [] if subject.startswith(("events.", "heartbeats.")) else None
    await stage.ask(SetAlarm(name="hourly", at=minute(30), repeats=1))

    await stage.advance(minutes=600)

    assert [noted["time"] for noted in await stage.events("diary")] == [minute(30), minute(90)]


async def test_a_timer_that_asks_another_service_is_not_overtaken_at_its_own_entity(stage):
    await stage.ask(SetAlarm(name="curious", at=minute(5), repeats=0))
    seen = []

    def look(state, command, context):
        seen.append(state[ALARM, "curious"])
        return Decision()

    vars(stage.services["stall"].handlers["SetAlarm"])["decide"] = look
    stage.links["ledger"].connected.clear()
    await stage.ask(MoveClock(to=minute(60)))
    await eventually(lambda: has_heard_the_clock(stage))
    later = stage.send(SetAlarm(name="curious", at=minute(90), repeats=0))
    await stage.ask(Read())
    stage.links["ledger"].connected.set()

    assert (await later, seen) == ("done", [None])
    assert [name for name, _ in await rings(stage)] == ["curious"]


async def test_a_long_run_of_slow_timers_is_committed_before_the_lease_can_lapse(make_stage, monkeypatch):
    loop, service, commit, committed_at = asyncio.get_running_loop(), make_service(), Lease.commit, []

    def ring_for_a_second(state, name, context):
        loop._skipping.now += 1
        return ring(state, name, context)

    async def timed_commit(lease, *arguments):
        if lease.stream == "stall":
            committed_at.append(loop.time())
        await commit(lease, *arguments)

    service.timers[ALARM.name] = ring_for_a_second
    wiring.SERVICES["stall"] = service
    monkeypatch.setattr(Lease, "commit", timed_commit)
    stage = await make_stage()
    for number in range(20):
        await stage.ask(SetAlarm(name=f"alarm-{number}", at=minute(1)))

    await stage.advance(minutes=1)

    assert len(await rings(stage)) == 20
    assert max(later - earlier for earlier, later in pairwise(committed_at)) < LEASE_SECONDS
