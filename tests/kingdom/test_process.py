"""With NATS, `up` runs the kingdom in a process of its own."""

import re
import sqlite3
from contextlib import closing, suppress

import psutil

from tests.cli.program import output
from tests.kingdom.missions import BOUNTY, MISSIONS
from tests.support.running import RunningTallyhold
from tests.support.servers import is_alive
from tests.support.waiting import wait_until

ALICE = {"Tallyhold-Player": "alice"}


def kingdom_of(world):
    for process in world.processes():
        with suppress(psutil.NoSuchProcess):
            if "tallyhold.service_process" in process.cmdline():
                return process
    return None


def terms(world):
    """How often each log has been taken over."""
    with closing(sqlite3.connect(world.data / "tallyhold.db")) as database:
        return dict(database.execute("SELECT stream, term FROM streams"))


def test_a_mission_outlives_its_process_and_its_parent_and_is_posted_before_the_ledger_stops():
    with RunningTallyhold("--bus", "nats", "--only", "kingdom") as world:
        started = (
            world.client.post(MISSIONS, json={"level": "demo_1"}, headers=ALICE).raise_for_status().json()
        )
        path = f"{MISSIONS}/{started['id']}"

        def post_bounty():
            world.client.post(f"{path}/orders", json=BOUNTY, headers=ALICE).raise_for_status()

        def mission():
            return world.client.get(path, headers=ALICE).raise_for_status().json()

        post_bounty()
        first = kingdom_of(world)
        first.kill()
        wait_until(lambda: not is_alive(first) and world.is_ready(), timeout_seconds=60)
        assert {name for name, term in terms(world).items() if term > 1} == {
            name for name in terms(world) if name.startswith("kingdom")
        }
        post_bounty()

        second = kingdom_of(world)
        world.kill()
        wait_until(lambda: not is_alive(second))
        world.start()
        post_bounty()
        resumed = mission()
        assert resumed["gold"]["bounties"] == 30
        wait_until(lambda: mission()["tick"] > resumed["tick"])

        assert world.interrupt() == 0
        assert world.processes() == []
        assert not re.search("Traceback|ERROR", world.output())
        assert output("export", "--data", world.data).count(",bounties,") == 3
        assert "OK" in output("verify", "--data", world.data)
