import asyncio
import dataclasses

import pytest

from tallyhold import rebuilding, wiring
from tallyhold_core.storage.lease import LEASE_SECONDS, LeaseHeld
from tests.core.runtime.stage import Link
from tests.core.runtime.stall import Add, Read, make_service


async def test_a_second_server_is_refused_while_the_first_lives(stage):
    with pytest.raises(LeaseHeld, match="Another server is running the stall service"):
        await stage.host("stall", standby=False).started()

    assert (await stage.ask(Add())).count == 1


async def test_a_standby_waits_while_an_idle_writer_lives_and_takes_over_as_soon_as_it_stops(stage):
    await stage.ask(Add())
    started = asyncio.create_task(stage.host("stall").started())
    await asyncio.sleep(10 * LEASE_SECONDS)
    assert not started.done()

    await stage.stop("stall")

    await asyncio.wait_for(started, 1)
    assert (await stage.ask(Add())).count == 2


async def test_after_a_crash_one_standby_takes_over_with_everything_that_was_acknowledged(stage):
    standbys = [asyncio.create_task(stage.host("stall").started()) for _ in range(3)]
    await stage.ask(Add(), key="k")

    await stage.crash("stall")

    await asyncio.sleep(LEASE_SECONDS - 0.1)
    assert not any(standby.done() for standby in standbys)
    await asyncio.sleep(5 * LEASE_SECONDS)
    assert sum(standby.cancel() for standby in standbys) == 2
    assert [(await stage.ask(Add(), key)).count for key in ("k", "new")] == [1, 2]


async def test_a_server_elsewhere_takes_over_every_partition_of_a_service_in_the_time_of_one_lease(
    make_world,
):
    world = await make_world(partitions=8)
    for _, partition in wiring.partitions(world.dependencies.world, ["inbox"]):
        await world.hosts.pop(partition.stream).kill()
    elsewhere = dataclasses.replace(world.dependencies, home="")

    async with asyncio.timeout(LEASE_SECONDS + 1), wiring.running(["inbox"], elsewhere):
        assert await world.caller.is_serving("inbox")


async def die_holding_every_lease(world):
    while world.hosts:
        await world.hosts.popitem()[1].kill()


async def test_a_server_elsewhere_takes_over_every_service_in_the_time_of_one_lease(world):
    await world.grant("alice", coins=5)
    await die_holding_every_lease(world)
    elsewhere = dataclasses.replace(world.dependencies, home="")

    async with asyncio.timeout(LEASE_SECONDS + 1), wiring.running(wiring.SERVICES, elsewhere):
        assert await world.balances("player:alice") == {"coins": 5}


async def test_a_rebuild_after_a_crash_waits_for_one_lease_however_many_logs_there_are(world):
    await world.grant("alice", coins=5)
    await die_holding_every_lease(world)

    async with asyncio.timeout(LEASE_SECONDS + 1):
        await rebuilding.rebuild(world.database)

    await world.start_up()
    assert await world.balances("player:alice") == {"coins": 5}


async def test_a_writer_whose_lease_has_lapsed_answers_no_read(stage):
    await stage.ask(Add())
    stage.links["stall"].connected.clear()
    await asyncio.sleep(LEASE_SECONDS)

    assert await stage.send(Read()) == "unavailable"

    stage.links["stall"].connected.set()
    assert await stage.count() == 1


async def test_a_writer_that_was_cut_off_and_replaced_commits_and_shows_nothing_more(stage):
    stage.links["stall"].connected.clear()
    cut_off = stage.send(Add(by=100))
    await stage.host("stall").started()
    assert (await stage.ask(Add())).count == 1
    assert await stage.count() == 1

    stage.links["stall"].connected.set()

    assert await cut_off == "unavailable"
    await asyncio.sleep(5 * LEASE_SECONDS)
    assert (await stage.ask(Add())).count == 2
    assert [event["by"] for event in await stage.events("stall")] == [1, 1]


async def test_a_writer_replaced_while_it_starts_waits_its_turn_and_reports_no_damage(stage):
    class StallsOnceItHasTheCaches(Link):
        saves = 0

        async def write_caches(self, work):
            result = await super().write_caches(work)
            self.saves += 1
            if self.saves == 2:  # It has read their term, and set its own.
                self.connected.clear()
            return result

    await stage.stop("stall")
    link = StallsOnceItHasTheCaches(stage.database)
    stalled = stage.host("stall", link)
    await asyncio.sleep(1)
    await stage.start("stall")
    await stage.ask(Add())
    await stage.stop("stall")

    link.connected.set()

    await stalled.started()
    assert await stage.count() == 1


async def test_a_replaced_writer_decides_nothing_from_what_its_successor_saved(stage):
    """Those caches would not fit what it has in memory, and game code would fail on the mixture."""
    await stage.ask(Add())
    await stage.stop("stall")
    watched, seen = make_service(), []
    handler = watched.handlers["Read"]

    def note_the_count(*arguments):
        decision = handler.decide(*arguments)
        seen.append(decision.answer.count)
        return decision

    watched.handlers["Read"] = dataclasses.replace(handler, decide=note_the_count)
    stage.services = stage.services | {"stall": watched}
    await stage.start("stall")
    stage.links["stall"].connected.clear()
    stage.send(Read(counter="on disk"))
    stage.services = wiring.SERVICES
    await stage.host("stall").started()
    await stage.ask(Add(counter="on disk", by=7))
    await asyncio.sleep(2 * LEASE_SECONDS)

    stage.links["stall"].connected.set()
    await asyncio.sleep(LEASE_SECONDS)

    assert seen == []
