"""Commits of several logs that wait together share a transaction, and never a fault."""

import asyncio
import threading

from tallyhold_core.storage.lease import Commit, Lease, LeaseLost, release_owner
from tallyhold_core.storage.opening import open_database
from tallyhold_core.storage.store import Store


async def commit_together(database, leases):
    """Each commits a record while the writing thread is busy. Returns their faults, and the transactions."""
    let_go, statements = threading.Event(), []

    def keep_busy(session):
        session._connection.set_trace_callback(statements.append)
        let_go.wait()

    busy = asyncio.create_task(database.write(keep_busy))
    commits = [asyncio.create_task(each.commit(Commit(records={b"k": b"v"}), 0, 0)) for each in leases]
    await asyncio.sleep(0)
    let_go.set()
    _, *faults = await asyncio.gather(busy, *commits, return_exceptions=True)
    return [fault and type(fault) for fault in faults], statements.count("COMMIT") - 1


async def kept(database, leases):
    return [bool(await Store(database, each.stream).get("records", [b"k"])) for each in leases]


async def test_three_logs_take_one_sync(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/world.db") as database:
        leases = [await Lease.take(database, name, name, standby=False) for name in "abc"]

        assert await commit_together(database, leases) == ([None] * 3, 1)
        assert await kept(database, leases) == [True] * 3


async def test_a_writer_that_was_replaced_fails_alone(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/world.db") as database:
        leases = [await Lease.take(database, name, name, standby=False) for name in "abc"]
        await release_owner(database, "b")

        assert await commit_together(database, leases) == ([None, LeaseLost, None], 2)
        assert await kept(database, leases) == [True, False, True]
