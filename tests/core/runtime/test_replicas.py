"""Replicas of one partitioned service, which find their shares through the database alone."""

import asyncio
import contextlib
import dataclasses
from random import Random

import pytest

from tallyhold import wiring
from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_contracts.partitions import bucket_of
from tallyhold_core.log import LogDamaged
from tallyhold_core.runtime.cluster.replica import CALM_SECONDS, Replica
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.lease import LEASE_SECONDS
from tallyhold_core.storage.membership import Member, Membership
from tallyhold_core.storage.store import select_streams
from tests.core.runtime.stage import Link
from tests.support.waiting import eventually
from tests.support.world import ok


class Fleet:
    def __init__(self, world, service):
        self.world, self.service = world, service
        self.replicas, self.links, self.cut_off = [], [], set()
        self._entropy = Random(1)

    def add(self):
        number, link = len(self.links), Link(self.world.database)
        dependencies = dataclasses.replace(
            self.world.dependencies, database=link, home="", entropy=self._entropy, replica=f"pod-{number}"
        )
        self.links.append(link)
        self.replicas.append(
            Replica(
                wiring.SERVICES[self.service], dependencies, can_be_reached=lambda: number not in self.cut_off
            )
        )
        return self.replicas[-1]

    def shares(self):
        return sorted(len(replica.serving) for replica in self.replicas)

    async def until_shares(self, *shares, within_seconds=10):
        await eventually(lambda: self.shares() == list(shares), timeout_seconds=within_seconds)

    async def end(self, replica, how):
        self.replicas.remove(replica)
        await how(replica)

    async def terms(self):
        """It rises by one whenever a partition changes hands."""
        streams = await self.world.database.read(select_streams)
        return sum(row.term for name, row in streams.items() if name.startswith(self.service))


@pytest.fixture
async def make_fleet(make_world):
    async with contextlib.AsyncExitStack() as stack:

        async def make(service, *shares, **options):
            world = await make_world(partitions=max(sum(shares), 2), **options)
            for name in wiring.SERVICES.keys() - {*wiring.with_needs([service])} | {service}:
                await world.stop_service(name)
            fleet = Fleet(world, service)
            stack.push_async_callback(lambda: asyncio.gather(*(each.stop() for each in fleet.replicas)))
            for _ in shares:
                fleet.add()
            await fleet.until_shares(*shares)
            return fleet

        yield make


async def test_each_newcomer_gets_its_share_by_the_fewest_moves_and_then_nothing_moves(make_fleet):
    fleet = await make_fleet("inbox", 7)
    for shares, moves in [((3, 4), 3), ((2, 2, 3), 2), ((1, 2, 2, 2), 1)]:
        before = await fleet.terms()
        fleet.add()
        await fleet.until_shares(*shares)
        await asyncio.sleep(2 * LEASE_SECONDS)
        assert await fleet.terms() - before == moves
        assert await fleet.world.caller.is_serving("inbox")


@pytest.mark.parametrize(("how", "seconds"), [(Replica.stop, 1), (Replica.kill, 10)], ids=["stop", "kill"])
async def test_survivors_share_what_a_replica_leaves_and_keep_their_own(make_fleet, how, seconds):
    fleet = await make_fleet("inbox", 4, 4, 4)
    before = await fleet.terms()

    await fleet.end(fleet.replicas[0], how)

    await fleet.until_shares(6, 6, within_seconds=seconds)
    await asyncio.sleep(CALM_SECONDS + 2)
    assert await fleet.terms() - before == 4


@pytest.mark.parametrize(("how", "seconds"), [(Replica.stop, 1), (Replica.kill, 10)], ids=["stop", "kill"])
async def test_one_standby_takes_over_even_if_another_has_just_died(make_fleet, how, seconds):
    fleet = await make_fleet("ledger", 0, 0, 0, 1)
    await fleet.world.grant("ada", coins=5)
    writer, dead, *_ = sorted(fleet.replicas, key=lambda each: not each.serving)
    assert all(each.is_settled for each in fleet.replicas)

    await fleet.end(dead, Replica.kill)
    await fleet.end(writer, how)

    await fleet.until_shares(0, 1, within_seconds=seconds)
    assert await fleet.world.balances("player:ada") == {"coins": 5}


async def test_idle_replicas_read_the_database_once_a_second(make_fleet):
    fleet = await make_fleet("ledger", 0, 1)
    await asyncio.sleep(LEASE_SECONDS)
    before = [link.reads for link in fleet.links]
    await asyncio.sleep(20)
    assert all(link.reads - reads <= 21 for link, reads in zip(fleet.links, before, strict=True))


@pytest.mark.parametrize(("how", "seconds"), [(Replica.stop, 0.3), (Replica.kill, 7.3)], ids=["stop", "kill"])
async def test_a_resting_standby_takes_over_in_time_wherever_in_its_rest_that_falls(make_fleet, how, seconds):
    fleet = await make_fleet("ledger", 1)
    for tenths in (0, 4, 8):
        fleet.add()
        await asyncio.sleep(LEASE_SECONDS + tenths / 10)
        await fleet.world.grant("ada", coins=5)
        await fleet.end(fleet.replicas[0], how)
        await fleet.until_shares(1, within_seconds=seconds)


async def test_a_standby_that_hears_nothing_still_finds_the_lease_free(make_fleet, monkeypatch):
    fleet = await make_fleet("ledger", 1)
    fleet.add()
    await asyncio.sleep(LEASE_SECONDS)
    monkeypatch.setattr(fleet.world.dependencies.bus, "send", lambda *_: None)
    await fleet.end(fleet.replicas[0], Replica.stop)
    monkeypatch.undo()
    await fleet.until_shares(1, within_seconds=1.3)


async def test_a_replica_that_keeps_crashing_as_it_starts_is_handed_nothing(make_fleet):
    fleet = await make_fleet("inbox", 4)
    before = await fleet.terms()
    for _ in range(5):
        crashing = fleet.add()
        await asyncio.sleep(2)
        await fleet.end(crashing, Replica.kill)
    await asyncio.sleep(LEASE_SECONDS + 2)

    assert await fleet.terms() == before
    membership = await fleet.world.database.read(Membership(fleet.world.database, "inbox").select)
    assert [member.name for member in membership.values()] == ["pod-0"]


async def test_a_partition_that_its_successor_does_not_take_is_taken_back_and_kept_a_while(make_fleet):
    fleet = await make_fleet("inbox", 4)
    before = await fleet.terms()
    for beat in range(int(CALM_SECONDS)):
        await Membership(fleet.world.database, "inbox").sign("idler", Member("idler", beat))
        await asyncio.sleep(1)

    assert (fleet.shares(), await fleet.terms() - before) == ([4], 1)


async def test_after_the_database_was_away_each_replica_has_what_it_had(make_fleet):
    fleet = await make_fleet("inbox", 2, 2)
    before = [each.serving for each in fleet.replicas]
    for link in fleet.links:
        link.read = link.write = link.write_caches = _refuse
    await asyncio.sleep(2 * LEASE_SECONDS)
    assert fleet.shares() == [0, 0]

    for link in fleet.links:
        del link.read, link.write, link.write_caches
        await asyncio.sleep(1)

    assert [each.serving for each in fleet.replicas] == before


async def _refuse(work, **_):
    raise StorageError("The database failed: the connection was refused.")


async def test_a_replica_without_its_bus_makes_way_unless_all_are_without(make_fleet):
    fleet = await make_fleet("inbox", 2, 2)
    before = await fleet.terms()
    fleet.cut_off = {0, 1}
    await asyncio.sleep(2 * LEASE_SECONDS)
    assert await fleet.terms() == before

    fleet.cut_off = {0}
    await fleet.until_shares(0, 4)
    assert fleet.replicas[0].serving == []

    fleet.cut_off = set()
    await fleet.until_shares(2, 2)


async def test_a_replica_that_meets_a_damaged_log_fails_and_says_where(make_fleet):
    fleet = await make_fleet("ledger", 1)
    await fleet.end(fleet.replicas[0], Replica.stop)
    fleet.world.damaged = True
    await fleet.world.database.write(
        lambda s: s.run("UPDATE streams SET position = 9 WHERE stream = 'ledger'")
    )

    with pytest.raises(LogDamaged, match="ledger"):
        await fleet.add().failure()


async def test_live_missions_play_on_with_no_tick_lost_when_their_partition_is_handed_over(make_fleet):
    fleet = await make_fleet("kingdom", 2)
    players = [fleet.world.acting_for(name) for name in ("ada", "bob", "cy", "di")]
    assert {bucket_of(each.headers["Tallyhold-Player"]) % 2 for each in players} == {0, 1}
    paths = [
        "/v1/kingdom/missions/" + ok(await each.post("/v1/kingdom/missions", json={"level": "demo_1"}))["id"]
        for each in players
    ]
    await asyncio.sleep(2)

    fleet.add()
    await fleet.until_shares(1, 1)
    await asyncio.sleep(2)

    missions = [ok(await player.get(path)) for player, path in zip(players, paths, strict=True)]
    assert {mission["status"] for mission in missions} == {"running"}
    ticks = [mission["tick"] for mission in missions]
    # Those that moved stood still for under a second. From a checkpoint alone, they would have begun again.
    assert min(ticks) > max(ticks) - TICKS_PER_SECOND > 5 * TICKS_PER_SECOND
