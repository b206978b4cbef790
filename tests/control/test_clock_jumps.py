"""A real world on a machine whose clock is wrong. Time is virtual, so each sleep is a step of the story."""

import asyncio
import dataclasses
import time
from datetime import datetime, timedelta

import pytest

from tallyhold import wiring
from tallyhold_core.runtime.cluster.host import Host
from tallyhold_core.runtime.cluster.replica import Replica
from tallyhold_core.storage.lease import Commit, Lease
from tallyhold_core.times import to_micros
from tallyhold_core.virtual_time import VirtualTimeLoop
from tests.auction.trading import listed, look
from tests.rewards.claiming import claim
from tests.support.machine import Machine
from tests.support.waiting import eventually
from tests.support.world import World, every_page, ok, refused

YEAR = timedelta(days=365)
RIGHT = timedelta()


def on_a_machine(test):
    """Gives a test a real `world` of a few services, and its `machine`."""

    def run():
        few = wiring.with_needs(["auction", "rewards"])

        async def main():
            machine = Machine()
            async with World.open(sandbox=False, clock=machine.clock(), partitions=1) as world:
                for name in [name for name in wiring.SERVICES if name not in few]:
                    await world.stop_service(name)
                await test(world, machine)

        with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
            runner.run(main())

    run.__name__ = test.__name__
    return run


async def lead(world, machine):
    """How many seconds each of three services is ahead of the true time."""
    times = [
        ok(await world.server.get("/v1/clock"))["now"],
        (await world.grant("alice", coins=1))["at"],
        (await listed(world, f"seller-{machine.true_time.timestamp():.0f}"))["created_at"],
    ]
    return [(datetime.fromisoformat(each) - machine.true_time).total_seconds() for each in times]


def about(lead):
    return [pytest.approx(lead.total_seconds(), abs=3)] * 3


async def alerts(world):
    found = await every_page(world.operator, "/v1/alerts")
    return [(each["type"], timedelta(seconds=each["figures"]["ahead_seconds"])) for each in found[::-1]]


async def restart(world, machine, down_for=RIGHT, crash=False):
    await world.shut_down(crash)
    machine.slept += down_for
    world.dependencies = dataclasses.replace(world.dependencies, clock=machine.clock())
    await world.start_up()


async def move(world, service, machine):
    """Starts a service again, in a process of its own."""
    await world.stop_service(service)
    world.dependencies = dataclasses.replace(world.dependencies, clock=machine.clock())
    await world.start_service(service)


def confirm(world, shown):
    return world.operator.post("/v1/clock/confirmations", json={"machine_time": shown, "note": "It is"})


async def test_a_clock_that_is_a_year_ahead_for_a_moment_ends_no_listing(make_world, monkeypatch):
    """With the clock that a server has."""
    world, true_time = await make_world(sandbox=False), time.time_ns
    listing = await listed(world, "alice")
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: true_time() + YEAR // timedelta(microseconds=1) * 1000)
        assert (await look(world, listing))["status"] == "open"
    assert await eventually(lambda: alerts(world)) == [("clock_jumped", YEAR)]
    assert datetime.fromisoformat((await world.grant("bob", coins=1))["at"]).timestamp() < time.time() + 1


@on_a_machine
async def test_time_stays_steady_through_a_jump_either_way_and_each_raises_one_alert(world, machine):
    for error in (YEAR, -YEAR, timedelta(minutes=-20)):
        machine.error = error
        await asyncio.sleep(60)
        assert await lead(world, machine) == about(RIGHT)
        status = ok(await world.operator.get("/v1/clock/machine"))
        assert status["ahead_seconds"] == error.total_seconds()
        assert status["follows_in_seconds"] == pytest.approx(540, abs=2)
        machine.error = RIGHT
        await asyncio.sleep(5)
        assert await lead(world, machine) == about(RIGHT)
        assert ok(await world.operator.get("/v1/clock/machine"))["ahead_seconds"] == 0
    assert await alerts(world) == [("clock_jumped", each) for each in (YEAR, -YEAR, timedelta(minutes=-20))]


@on_a_machine
async def test_a_clock_that_stays_ahead_is_followed_after_ten_minutes_in_every_process(world, machine):
    await move(world, "auction", machine)
    listing = await listed(world, "alice")
    machine.error = timedelta(days=2)
    await asyncio.sleep(5)
    machine.slept += timedelta(hours=1)  # It gives nobody a chance to mend the clock.
    await asyncio.sleep(580)
    assert await lead(world, machine) == about(RIGHT)
    await asyncio.sleep(20)
    assert await lead(world, machine) == about(machine.error)
    assert (await look(world, listing))["status"] == "expired"
    assert await alerts(world) == [("clock_jumped", machine.error), ("clock_followed", machine.error)]


@on_a_machine
async def test_an_operator_confirms_a_clock_by_naming_its_time(world, machine):
    await move(world, "auction", machine)
    seen, machine.error = machine.shows(), timedelta(hours=5)
    refused(await confirm(world, seen), 409, "clock_differs")
    assert await lead(world, machine) == about(RIGHT)

    assert ok(await confirm(world, machine.shows()))["ahead_seconds"] == 0
    assert await lead(world, machine) == about(machine.error)
    assert [(each["action"], each["note"]) for each in await every_page(world.operator, "/v1/audit")] == [
        ("ConfirmClock", "It is")
    ]


@on_a_machine
async def test_a_clock_that_was_set_back_is_met_by_running_a_tenth_slower(world, machine):
    await move(world, "auction", machine)
    machine.error = timedelta(seconds=-40)
    ok(await confirm(world, machine.shows()))
    await asyncio.sleep(200)
    assert await lead(world, machine) == about(timedelta(seconds=-20))
    await asyncio.sleep(300)
    assert await lead(world, machine) == about(machine.error)


@on_a_machine
async def test_a_process_that_starts_on_a_wrong_clock_takes_the_running_worlds_time(world, machine):
    other = Machine()
    other.error = YEAR
    await move(world, "auction", other)
    await asyncio.sleep(620)
    assert await lead(world, machine) == about(RIGHT), "only the clock of control is ever followed"
    assert [kind for kind, _ in await alerts(world)] == ["clock_jumped"]

    machine.error = YEAR
    await move(world, "control", machine)
    assert await lead(world, machine) == about(RIGHT)


@on_a_machine
async def test_a_standby_on_a_wrong_clock_keeps_the_time_of_the_world_that_it_watched(world, machine):
    other = Machine()
    other.error = YEAR
    within = dataclasses.replace(world.dependencies, clock=other.clock())
    standby = Replica(wiring.SERVICES["control"], within)
    await asyncio.sleep(10)
    await world.shut_down(crash=True)
    await asyncio.sleep(20)
    assert standby.serving
    await standby.stop()
    await world.start_up()
    assert await lead(world, machine) == about(RIGHT)


@on_a_machine
async def test_a_process_does_not_take_the_time_of_one_that_is_still_catching_up(world, machine):
    """After downtime, a log with many timers commits times that are long past."""
    await world.shut_down(crash=True)
    machine.slept += timedelta(days=2)
    within = dataclasses.replace(world.dependencies, clock=machine.clock())
    shop = await Lease.take(world.database, "shop", "another process", standby=True)
    control = Host(wiring.SERVICES["control"], within, standby=True)
    while not control.is_serving:
        await asyncio.sleep(0.5)
        await shop.commit(Commit(), min(shop.at + 3600 * 10**6, to_micros(machine.true_time)), shop.published)
    await asyncio.sleep(2)
    await shop.release()
    await control.stop()
    world.dependencies = within
    await world.start_up()
    assert await lead(world, machine) == about(RIGHT)
    assert await alerts(world) == []


@on_a_machine
async def test_sleep_and_downtime_catch_up_at_once_with_no_alert(world, machine):
    for crash in (None, False, True):
        listing = await listed(world, "alice")
        if crash is None:
            machine.slept += timedelta(days=2)
        else:
            await restart(world, machine, timedelta(days=2), crash)
        assert (await look(world, listing))["status"] == "expired"
        await asyncio.sleep(3)
        assert await lead(world, machine) == about(RIGHT)
    assert await alerts(world) == []


@on_a_machine
async def test_processes_that_all_start_after_downtime_catch_up(world, machine):
    names = wiring.with_needs(["auction", "rewards"])
    for name in names:
        await world.hosts[name if name in world.hosts else f"{name}-0"].kill()
    machine.slept += timedelta(days=2)
    for service, partition in wiring.partitions(world.dependencies.world, names):
        within = dataclasses.replace(world.dependencies, clock=machine.clock())
        world.hosts[partition.stream] = Host(service, within, partition=partition, standby=True)
    await asyncio.gather(*(host.started() for host in world.hosts.values()))
    assert await lead(world, machine) == about(RIGHT)
    assert await alerts(world) == []


@on_a_machine
async def test_a_world_that_started_a_year_ahead_goes_on_at_full_pace_and_keeps_its_streaks(world, machine):
    ok(await claim(world, "daily"))
    machine.error = YEAR
    await restart(world, machine)
    machine.error = RIGHT
    await asyncio.sleep(5)
    await restart(world, machine)
    await asyncio.sleep(5)

    listing = await listed(world, "alice")
    assert ok(await claim(world, "daily"))["streak"] == 2
    ok(await confirm(world, machine.shows()))
    machine.slept += timedelta(hours=24)
    assert await lead(world, machine) == about(YEAR)
    assert (await look(world, listing))["status"] == "expired"
    assert {kind for kind, _ in await alerts(world)} == {"clock_jumped"}


@on_a_machine
async def test_a_damaged_time_in_the_database_moves_no_clock(world, machine):
    world.damaged = True
    await world.database.write(
        lambda session: session.run("UPDATE streams SET at = 2 * at WHERE stream = 'shop'")
    )
    await asyncio.sleep(3)
    assert await lead(world, machine) == about(RIGHT)


async def test_a_sandbox_has_no_clock_to_confirm(world):
    assert ok(await world.operator.get("/v1/clock/machine"))["ahead_seconds"] == 0
    refused(await confirm(world, world.now.isoformat()), 403, "forbidden")
