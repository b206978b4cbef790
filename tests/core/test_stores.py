"""What the runtime relies on in a database. Every store passes the same tests."""

import asyncio
import contextlib
import subprocess
import sys
from itertools import accumulate

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import NullPool, create_engine, inspect

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.keys import pack
from tallyhold_core.log import FIRST_PREVIOUS, Entry, hash_entry
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.lease import Commit, Lease, LeaseLost, owner_name, release_home
from tallyhold_core.storage.opening import open_database
from tallyhold_core.storage.snapshots import Snapshots
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.store import Outcome, Store
from tallyhold_core.storage.tables import LogRow
from tallyhold_core.storage.world import open_world
from tests.support.waiting import eventually
from tests.support.world import World

on_disk = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)

AWKWARD_TEXT = "é 🪙 ' \" ? % %s \\ {a,b} NULL"


@pytest.fixture
async def database(database_url):
    async with open_database(database_url) as database:
        yield database


@pytest.fixture
async def lease(database):
    return await take(database)


@pytest.fixture
def store(database):
    return Store(database, "s")


@pytest.fixture
async def snapshots(database, lease):
    return await claim(database, lease)


async def claim(database, lease):
    snapshots = Snapshots(database, lease)
    await snapshots.claim()
    return snapshots


async def take(database, stream="s", owner="home/1"):
    return await Lease.take(database, stream, owner, standby=False)


async def commit(lease, **contents):
    await lease.commit(Commit(**contents), at=0, published=0)


def entry(position, at=0, body="{}", after=None):
    """It follows `after`, or else the plain entries before it."""
    after = after or (entry(position - 1) if position > 1 else None)
    previous = after.hash if after else FIRST_PREVIOUS
    return Entry(
        position,
        at,
        "Thing",
        1,
        body,
        previous,
        hash_entry(previous, position, at, "Thing", 1, body.encode()),
    )


def outcome(key, position=None, body=None):
    return (key, b"print", "done", position, body)


async def whole_log(store):
    return [each async for entries in store.chunks() for each in entries]


async def test_a_commit_is_read_back_as_it_was_written(database, lease, store):
    entries = [first := entry(1, -(2**62), AWKWARD_TEXT), entry(2, 2**62, after=first)]
    outcomes = [outcome(AWKWARD_TEXT, position=1), outcome("NULL", body=b"no")]
    values = {b"\0\xff?": bytes(range(256)), b"empty": b""}

    await lease.commit(Commit(entries, outcomes, records=values), at=2**62, published=1)

    assert await whole_log(store) == entries
    assert await store.outcomes([AWKWARD_TEXT, "NULL", "null", "unused"]) == {
        AWKWARD_TEXT: Outcome(b"print", Verdict.DONE, 1, AWKWARD_TEXT.encode()),
        "NULL": Outcome(b"print", Verdict.DONE, None, b"no"),
    }
    assert await store.get("records", [*values, b"k"]) == values
    assert await store.entries_at([2, 3, 2**40]) == entries[1:]
    again = await take(database)
    assert (again.head, again.at, again.published) == ((2, entries[1].hash), 2**62, 1)


async def test_a_commit_that_fails_part_way_leaves_nothing(lease, store):
    await commit(lease, entries=[entry(1)], outcomes=[outcome("spent", 1)], records={b"k": b"old"})
    contents = {"entries": [entry(2)], "records": {b"r": b"1", b"k": b"new"}}

    with pytest.raises(StorageError):
        await commit(lease, outcomes=[outcome("fresh", 2), outcome("spent", 2)], **contents)

    assert (await store.head(), await store.entries(0, 9)) == ((1, entry(1).hash), [entry(1)])
    assert (await store.outcomes(["fresh"]), await store.get("records", [b"r"])) == ({}, {})
    assert await store.get("records", [b"k"]) == {b"k": b"old"}
    await commit(lease, **contents)
    assert await whole_log(store) == [entry(1), entry(2)]


async def test_work_that_raises_is_rolled_back(database, store):
    def work(session):
        session.run("INSERT INTO records VALUES ('s', ?, ?)", b"k", b"v")
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await database.write(work)

    assert await store.get("records", [b"k"]) == {}


@pytest.mark.parametrize("successor", ["home/1", "elsewhere/2"])
async def test_a_writer_of_an_earlier_term_can_neither_commit_nor_release(database, lease, store, successor):
    await release_home(database, "home")
    current = await take(database, owner=successor)

    with pytest.raises(LeaseLost):
        await commit(lease, entries=[entry(1, body="stale")], records={b"k": b"stale"})
    await lease.release()

    await commit(current, entries=[entry(1)])
    assert (await whole_log(store), await store.get("records", [b"k"])) == ([entry(1)], {})


async def test_a_writer_notices_that_the_database_was_put_back_under_it(database, lease):
    await commit(lease, entries=[entry(1)])
    await database.write(lambda session: session.run("UPDATE streams SET position = 0"))

    with pytest.raises(LeaseLost):
        await commit(lease, entries=[entry(2)])


@pytest.mark.parametrize("was_held", [False, True])
async def test_of_several_that_ask_for_a_free_lease_at_once_one_gets_it(database, was_held):
    if was_held:
        await (await take(database)).release()
    takers = [asyncio.create_task(Lease.take(database, "s", f"h/{n}", standby=True)) for n in range(6)]

    done, _ = await asyncio.wait(takers, return_when=asyncio.FIRST_COMPLETED)

    await commit(done.pop().result(), entries=[entry(1)])
    assert sum(taker.cancel() for taker in takers) == 5
    assert await database.read(lambda session: session.run("SELECT term FROM streams")) == [(1 + was_held,)]


async def test_freeing_a_homes_leases_leaves_those_of_other_homes(database):
    other = await take(database, owner=owner_name("home2", "1"))

    await release_home(database, "home")
    await release_home(database, "")

    await commit(other, entries=[entry(1)])
    assert other.head.position == 1


async def test_the_database_refuses_to_change_the_log_or_an_outcome(database, database_url, lease, store):
    await commit(lease, entries=[entry(1)], outcomes=[outcome("k", 1)])
    changes = ["UPDATE {} SET position = 2", "DELETE FROM {}", "DELETE FROM {} WHERE position = 1"]
    changes += ["TRUNCATE {}"] * database_url.startswith("postgres")
    changes += ["REPLACE INTO {0} SELECT * FROM {0}"] * (not database_url.startswith("postgres"))

    for table in ("log", "outcomes"):
        for statement in (change.format(table) for change in changes):
            with pytest.raises(StorageError, match=f"{table} is append-only"):
                await database.write(lambda session, statement=statement: session.run(statement))

    assert (await store.outcomes(["k"]))["k"].body == b"{}"


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_server_syncs_cache_saves_because_a_writer_can_outlive_its_crash(database):
    assert await database.write_caches(lambda session: session.run("SHOW synchronous_commit")) == [("on",)]


async def test_streams_do_not_see_each_others_rows(database, lease, snapshots, store):
    other = await take(database, "s2")
    await commit(other, entries=[entry(1)], outcomes=[outcome("k", 1)], records={b"k": b"v"})
    await (await claim(database, other)).save({b"k": b"v"})

    await commit(lease, records={b"k": None})
    await snapshots.drop()

    assert (await whole_log(store), await store.outcomes(["k"])) == ([], {})
    assert not await store.has_hash(entry(1).hash)
    for shelf in ("records", "caches"):
        assert await store.scan(shelf, [b""], 9) == []
        assert await Store(database, "s2").scan(shelf, [b""], 9) == [(b"k", b"v")]


async def test_packed_keys_come_back_in_the_order_of_their_parts(snapshots, store):
    words = ["", " ", "A", "Z", "a", "a b", "a-b", "ab", "é", "\uffff", "🪙"]
    keys = [pack((word, number)) for word in words for number in (-(2**63), -1, 0, 9, 10, 2**63 - 1)]
    await snapshots.save({b"p" + key: b"" for key in reversed(keys)} | {b"o": b"", b"q": b""})

    assert [key for key, _ in await store.scan("caches", [b"p"], 99)] == keys
    assert [key for key, _ in await store.scan("caches", [b"p"], 5, descending=True)] == keys[:-6:-1]


async def test_a_scan_merges_its_prefixes_within_its_bounds(snapshots, store):
    await snapshots.save({key: key for key in b"a1 a4 a5 b2 b3 b6 c0".split()})

    async def scan(limit=9, **options):
        return b" ".join(value for _, value in await store.scan("caches", [b"a", b"b"], limit, **options))

    assert await scan() == b"a1 b2 b3 a4 a5 b6"
    assert await scan(2, descending=True) == b"b6 a5"
    assert await scan(start=b"2", stop=b"5") == b"b2 b3 a4"
    assert await scan(stop=b"6", descending=True, limit_each=1) == b"a5 b3"
    assert await scan(start=b"5", stop=b"2") == b""


async def test_thousands_of_rows_go_in_one_commit(lease, snapshots, store):
    positions = range(1, 5372)  # Not a multiple of any size that rows are sent in.
    entries = list(accumulate(positions[1:], lambda last, n: entry(n, n // 10, after=last), initial=entry(1)))
    values = {pack([n]): b"%d" % n for n in positions}
    await commit(lease, entries=entries, outcomes=[outcome(f"k{n}", n) for n in positions])
    await snapshots.save(values)

    await snapshots.save({pack([n]): None if n % 2 else b"new" for n in positions})

    assert await whole_log(store) == entries
    assert len(await store.outcomes([f"k{n}" for n in range(40_000)])) == len(positions)
    assert [row async for rows in store.walk("caches") for row in rows] == [
        (pack([n]), b"new") for n in positions[1::2]
    ]
    assert [await store.position_at(at) for at in (-1, 0, 1, 537, 538)] == [1, 1, 10, 5370, 5372]


async def test_a_snapshot_stays_as_of_its_start_while_commits_go_on(database, lease, snapshots, store):
    await commit(lease, entries=[entry(1)])
    await snapshots.save({b"k": b"old"})

    async with database.snapshot() as snapshot:
        await commit(lease, entries=[entry(2)])
        await snapshots.save({b"k": b"new"})
        past = Store(snapshot, "s")
        assert (await past.entries(0, 9), await past.get("caches", [b"k"])) == ([entry(1)], {b"k": b"old"})
        assert await whole_log(store) == [entry(1), entry(2)]


@on_disk
async def test_a_snapshot_stays_as_of_its_start_after_a_read_has_failed(database, lease):
    """`verify` reads on past damage. At a later moment, a sound log would not agree with what it has read."""
    await commit(lease, entries=[entry(1)])

    async with database.snapshot() as snapshot:
        await commit(lease, entries=[entry(2)])
        for _ in range(2):
            with pytest.raises(StorageError):
                await snapshot.read(lambda session: session.run("SELECT * FROM a_table_that_is_lost"))
            assert await Store(snapshot, "s").entries(0, 9) == [entry(1)]


@on_disk
async def test_a_snapshot_that_has_lost_its_connection_reads_no_more(database, lease):
    async with database.snapshot() as snapshot:
        await snapshot.read(lambda session: session.close())
        for _ in range(2):
            with pytest.raises(StorageError):
                await Store(snapshot, "s").head()


async def test_a_replaced_writer_can_neither_change_the_caches_nor_claim_them_back(
    database, lease, snapshots, store
):
    await (await claim(database, await take(database))).save({b"k": b"new"})

    for attempt in (lambda: snapshots.save({b"k": b"stale"}), snapshots.drop, snapshots.claim):
        with pytest.raises(LeaseLost):
            await attempt()

    assert await store.get("caches", [b"k"]) == {b"k": b"new"}


async def test_a_world_whose_log_is_put_back_to_an_earlier_time_drops_its_later_caches(tmp_path):
    file = tmp_path / "world.db"

    async def play(**assets):
        async with World.open(database_url=f"sqlite:///{file}") as world:
            await world.grant("alice", **assets)
            return await world.balances("player:alice")

    await play(coins=5)
    earlier = file.read_bytes()
    await play(coins=100)
    await play(coins=100)
    file.write_bytes(earlier)

    assert await play(shards=1) == {"coins": 5, "shards": 1}


async def test_a_world_keeps_its_kind_and_its_secret(database):
    with pytest.raises(StorageError, match="holds no Tallyhold world"):
        await open_world(database, None)

    worlds = await asyncio.gather(*(open_world(database, sandbox=True) for _ in range(4)))

    assert set(worlds) == {await open_world(database, None)}
    with pytest.raises(StorageError, match="open it with --sandbox"):
        await open_world(database, sandbox=False)


@on_disk
async def test_the_migrations_build_the_tables_that_are_declared(database, database_url):
    engine = create_engine(database_url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool)

    with engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), LogRow.metadata)
        # On SQLite these are in a file of their own.
        elsewhere = ["cache_seals", "caches"] if database_url.startswith("sqlite") else []
        assert sorted(table.name for _, table in differences) == elsewhere
        for name, table in LogRow.metadata.tables.items():
            if name in elsewhere:
                continue
            assert inspect(connection).get_pk_constraint(name)["constrained_columns"] == [
                column.name for column in table.primary_key
            ]


@on_disk
async def test_a_database_from_a_newer_release_is_refused(database, database_url):
    await database.write(lambda session: session.run("UPDATE alembic_version SET version_num = '999'"))

    with pytest.raises(StorageError, match=r"newer release of Tallyhold \(schema 999\)"):
        async with open_database(database_url):
            pass


@on_disk
async def test_an_empty_database_is_left_alone_when_a_world_is_expected(database_url):
    for _ in range(2):
        with pytest.raises(StorageError, match="no Tallyhold world"):
            async with open_database(database_url, create=False):
                pass


OPEN_WHEN_TOLD = """
import asyncio, sys
import tallyhold_core.storage.postgres
from tallyhold_core.storage.opening import open_database
from tallyhold_core.storage.world import open_world

async def main(url):
    async with open_database(url) as database:
        print((await open_world(database, sandbox=False)).secret.hex())

print("ready", flush=True)
asyncio.run(main(sys.stdin.read()))
"""


@on_disk
def test_processes_that_start_together_on_an_empty_database_make_one_world(database_url):
    with contextlib.ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        children = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", OPEN_WHEN_TOLD], **pipes))
            for _ in range(4)
        ]
        assert [child.stdout.readline() for child in children] == ["ready\n"] * 4
        for child in children:
            child.stdin.write(database_url)
            child.stdin.close()

        assert len({child.stdout.read() for child in children}) == 1
        assert [child.wait() for child in children] == [0] * 4


async def test_one_process_can_migrate_several_databases_at_once(tmp_path):
    async def make_world(number):
        async with open_database(f"sqlite:///{tmp_path}/{number}.db") as database:
            return await open_world(database, sandbox=False)

    assert len(set(await asyncio.gather(*(make_world(n % 8) for n in range(16))))) == 8


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_connections_that_the_server_closed_are_made_again(database, lease, store):
    await store.entries(0, 9)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    await database.write(lambda session: session.run(f"SELECT pg_terminate_backend(pid, 5000) {others}"))

    async def reads_again():
        with contextlib.suppress(StorageError):
            return await store.entries(0, 9) == []

    assert await eventually(reads_again)


async def test_a_full_scratch_file_is_not_taken_for_a_fault_of_the_world():
    def overfill(session):
        session.run("PRAGMA max_page_count = 1")
        session.run("CREATE TABLE large AS SELECT zeroblob(1000000)")

    async with contextlib.aclosing(TransientDatabase(spill=True)) as scratch:
        with pytest.raises(StorageError, match=r"scratch file.*TMPDIR.*full"):
            await scratch.read(overfill)
