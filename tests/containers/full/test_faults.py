"""One real world on three NATS nodes takes each blow under load, and is judged after each."""

import asyncio
import contextlib
from random import Random

import pytest
import pytest_asyncio

from tallyhold.wiring import SERVICES
from tests.chaos.load import RECOVERY_SECONDS, Load
from tests.containers.fleet import HEALTH_PORT, MONITOR_PORT, Fleet
from tests.containers.judging import problems
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(1200)]


class Players(Load):
    """They keep one journal through every test, since the world keeps their request keys."""

    @contextlib.asynccontextmanager
    async def playing(self):
        self.resume()
        try:
            await self.until_served()
            yield
            await self.until_served()
        finally:
            await self.end()

    def move_to(self, url):
        self._client.base_url = url

    async def status_of(self, path):
        status, _ = await self._send("GET", path, None, "server", "ada", None)
        return status


@pytest.fixture(scope="module")
def fleet():
    with Fleet.open(SERVICES, nats_nodes=3, TALLYHOLD_PARTITIONS="2") as fleet:
        yield fleet


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def players(fleet):
    async with Players.open(fleet, Random(1)) as players:
        await players.begin()
        await players.end()
        yield players


async def judge(fleet, players):
    return [*players.problems(), *await problems(fleet, players.visitors.journal)]


async def until(condition, what):
    """On a thread, as is all that asks Docker, so that the players play on."""
    limits = {"timeout_seconds": RECOVERY_SECONDS, "poll_seconds": 0.2}
    return await asyncio.to_thread(wait_until, condition, what=what, **limits)


async def add_replica(fleet, name):
    replica = await asyncio.to_thread(fleet.launch, name)
    await asyncio.to_thread(fleet.wait_for, replica)
    return replica


async def retire_oldest(fleet, name):
    assert await asyncio.to_thread(fleet.replicas[name].pop(0).terminate) == 0, name


def has_passed_from(fleet, service, writers):
    return set(fleet.writers(service)).isdisjoint([None, *writers])


def is_ready_from_within(member):
    probe = f"import urllib.request as web; web.urlopen('http://127.0.0.1:{HEALTH_PORT}/readyz')"
    status, output = member.exec(["python", "-c", probe])
    assert status == 0 or b"HTTP Error 503" in output, output
    return status == 0


def events_cluster(node):
    """The leader and the other copies of the stream of events, as one NATS node sees them."""
    answer = node.get(MONITOR_PORT, "/jsz?streams=true")
    for account in answer.json().get("account_details", []) if answer else []:
        for stream in account.get("stream_detail", []):
            return stream["cluster"]
    return {}


def leader_of_three_copies(nodes):
    for node in nodes:
        cluster = events_cluster(node)
        current = [copy for copy in cluster.get("replicas", []) if copy["current"]]
        if cluster.get("leader") == node.role and len(current) == 2:
            return node
    return None


async def test_a_standby_takes_over_from_a_killed_ledger(fleet, players):
    first = fleet.writers("ledger")
    await add_replica(fleet, "ledger")
    async with players.playing():
        assert fleet.writers("ledger") == first
        await players.rush()
        await asyncio.to_thread(fleet.replicas["ledger"].pop(0).docker.kill)
        await until(lambda: has_passed_from(fleet, "ledger", first), "the standby to take the lease")
    assert await judge(fleet, players) == []


async def test_a_service_that_is_cut_off_fails_alone_and_comes_back_unaided(fleet, players):
    (shop,) = fleet.replicas["shop"]
    async with players.playing():
        await players.rush()
        with fleet.cut_off(shop):
            assert await players.status_of("/v1/shop/history") == 503
            assert await players.status_of("/v1/accounts/player:ada") == 200
            await until(lambda: not is_ready_from_within(shop), "it to say that it is not ready")
        await asyncio.to_thread(fleet.wait_for, shop)
    assert await players.status_of("/v1/shop/history") == 200
    assert await judge(fleet, players) == []


async def test_the_partition_of_a_replica_that_is_cut_off_is_taken_over_and_given_back(fleet, players):
    staying = set(fleet.writers("kingdom"))
    async with players.playing():
        second = await add_replica(fleet, "kingdom")
        await until(lambda: fleet.are_shared("kingdom"), "a partition for each replica")
        (leaving,) = set(fleet.writers("kingdom")) - staying
        await players.rush()
        with fleet.cut_off(second):
            await until(lambda: has_passed_from(fleet, "kingdom", [leaving]), "a take-over")
            await players.until_served()
        await until(lambda: fleet.are_shared("kingdom"), "the partition to be given back")
        await retire_oldest(fleet, "kingdom")
    assert await judge(fleet, players) == []


async def test_the_world_goes_on_with_two_nats_nodes_of_three(fleet, players):
    leader = await until(lambda: leader_of_three_copies(fleet.nats), "three copies of the events")
    async with players.playing():
        await players.rush()
        await asyncio.to_thread(leader.docker.stop)
    assert await judge(fleet, players) == []

    async with players.playing():
        await asyncio.to_thread(leader.docker.start)
        await until(lambda: leader_of_three_copies(fleet.nats), "the node to catch up")
    assert await judge(fleet, players) == []


async def test_every_replica_is_replaced_one_by_one_and_no_request_goes_unanswered(fleet, players):
    async with players.playing():
        for name in SERVICES:
            old = fleet.writers(name)
            await add_replica(fleet, name)
            await players.rush()
            await retire_oldest(fleet, name)
            await until(lambda name=name, old=old: has_passed_from(fleet, name, old), f"the new {name}")

        await add_replica(fleet, "gateway")
        await players.rush()
        players.move_to(fleet.url)
        await players.until_served()
        await retire_oldest(fleet, "gateway")
    assert await judge(fleet, players) == []


async def test_verify_proves_every_balance(fleet):
    status, output = fleet.verify()
    assert (status, "OK" in output) == (0, True), output
