"""`up` on a machine with cores to spare."""

import contextlib
import sys

import httpx
import psutil
import pytest

from tests.chaos.disk import limit_files
from tests.cli.program import buy_dagger, grant
from tests.support.running import RunningTallyhold
from tests.support.waiting import wait_until

NO_REFILL = "0.0001"
LIMITS = [
    *("--player-burst", "6", "--player-requests-per-second", NO_REFILL),
    *("--allow-guests", "--guest-burst", "4", "--guest-sign-ins-per-second", NO_REFILL),
    *("--max-streams-per-player", "3", "--max-streams", "5"),
]


def children(world, module):
    return [each for each in world.processes() if f"tallyhold.{module}" in each.cmdline()]


@pytest.fixture(scope="module")
def world():
    with RunningTallyhold("--bus", "nats", "--only", "inbox,shop", "--gateways", "2", *LIMITS) as world:
        yield world
        assert world.stop() == 0
        assert not world.processes()


@pytest.fixture
def through(world):
    """Makes a client whose one connection is to the gateway with that number."""

    def connect(number):
        other = sorted(children(world, "gateway_process"), key=lambda each: each.pid)[1 - number]
        client = stack.enter_context(httpx.Client(base_url=world.url, trust_env=False, timeout=60))
        other.suspend()
        try:
            wait_until(lambda: other.status() == psutil.STATUS_STOPPED)
            client.get("/healthz").raise_for_status()
        finally:
            other.resume()
        return client

    with contextlib.ExitStack() as stack:
        yield connect


def token_of(world, player):
    answer = world.client.post("/v1/tokens", json={"player": player})
    return {"Authorization": f"Bearer {answer.json()['token']}"}


@pytest.mark.parametrize("numbers", [[0, 1] * 4, [1] * 8], ids=["spread", "all at one"])
def test_a_player_has_one_burst_whichever_gateways_they_reach(world, through, numbers):
    gateways, token = [through(0), through(1)], token_of(world, f"ada{numbers[0]}")
    statuses = [gateways[each].get("/v1/me/wallet", headers=token).status_code for each in numbers]
    assert statuses == [200] * 6 + [429] * 2


def test_guest_sign_ins_and_guesses_at_the_console_are_counted_together(through):
    gateways = [through(0), through(1)]
    guests = [each.post("/v1/tokens/guest", json={"device_secret": "d" * 40}) for each in gateways * 3]
    assert [each.is_success for each in guests] == [True] * 4 + [False] * 2
    assert guests[-1].status_code == 429

    guess = {"json": {"key": "wrong"}, "headers": {"Tallyhold-Console": "1"}}
    guesses = [each.post("/console/session", **guess).status_code for each in gateways * 6]
    assert guesses[:10] == [401] * 10
    assert 429 in guesses[10:]


def test_streams_are_counted_together_and_a_dead_gateways_places_come_free(world, through):
    with contextlib.ExitStack() as streams:

        def follow(client, player):
            headers = {"Authorization": f"Bearer {world.server_key}", "Tallyhold-Player": player}
            return streams.enter_context(
                client.stream("GET", "/v1/me/inbox/stream", headers=headers)
            ).status_code

        assert [follow(through(each), "bo") for each in (0, 1, 0, 1)] == [200, 200, 200, 429]
        assert [follow(through(each), "cy") for each in (1, 1, 0)] == [200, 200, 503]

        survivors = through(1)
        victim = min(children(world, "gateway_process"), key=lambda each: each.pid)
        victim.kill()
        victim.wait(timeout=60)  # Until it is gone, it can still take a connection with it.
        assert survivors.get("/readyz").is_success
        wait_until(lambda: follow(world.client, "bo") == 200, timeout_seconds=60)
        assert [follow(world.client, "bo") for _ in range(2)] == [200, 429]
        assert len(children(world, "gateway_process")) == 2
        assert "ended with status -9; starting it again" in world.output()


def test_with_cores_to_spare_partitioned_systems_leave_the_ledgers_process_and_the_shop_stays():
    with RunningTallyhold("--bus", "nats", "--only", "inbox,shop", "--cores", "8") as world:
        assert len(children(world, "gateway_process")) == 2
        assert len(children(world, "service_process")) == 1
        grant(world.client, "ada", 2500)
        buy_dagger(world.client, "ada")
        assert world.client.get("/v1/me/inbox", headers={"Tallyhold-Player": "ada"}).is_success
        assert world.stop() == 0
        assert not world.processes()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
def test_a_child_that_is_started_again_on_a_full_disk_waits_for_room():
    with RunningTallyhold("--bus", "nats", "--only", "inbox,shop", "--cores", "8") as world:
        # Room for its output, but the journal is longer already. The next child inherits the limit.
        limit_files([psutil.Process(world.process.pid)], 2**16)
        (inbox,) = children(world, "service_process")
        inbox.kill()
        world.wait_for("Waiting for the database")
        limit_files(world.processes(), "unlimited")
        ada = {"Tallyhold-Player": "ada"}
        wait_until(lambda: world.client.get("/v1/me/inbox", headers=ada).is_success, timeout_seconds=60)
        assert world.output().count("starting it again") == 1
        assert world.stop() == 0
