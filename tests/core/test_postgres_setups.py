"""PostgreSQL as people run it: with a standby, behind a pooler, or with another encoding."""

import asyncio
import os
import shutil
import subprocess
import threading
from urllib.parse import urlsplit

import psycopg
import pytest

from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.opening import open_database
from tallyhold_core.storage.seals import apply_changes
from tallyhold_core.storage.store import Store
from tests.support.servers import LOOPBACK, PostgresCluster, Server, find_program
from tests.support.waiting import eventually
from tests.support.world import World, ok

pytestmark = pytest.mark.long


class Standby(PostgresCluster):
    """A copy of a cluster, which follows it."""

    def __init__(self, primary):
        super().__init__()
        self._password, self._source = primary._password, primary._url("postgres")

    def _initialize(self):
        options = self.process_options()
        if options:
            shutil.chown(self.folder, options["user"], options["group"])
        copy = ["--dbname", self._source, "--pgdata", self.data, "--checkpoint=fast", "--no-sync", "-R"]
        subprocess.run([self._programs / "pg_basebackup", *copy], cwd=self.folder, check=True, **options)


class PgBouncer(Server):
    """In transaction mode, with so few connections that each is shared."""

    def __init__(self, url):
        self._program = find_program("pgbouncer")
        super().__init__()
        target = urlsplit(url)
        self.url = url.replace(f":{target.port}/", f":{self.port}/")
        (self.folder / "users").write_text(f'"{target.username}" "{target.password}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={LOOPBACK} port={target.port}\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = plain\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 3\n"
        )
        self.folder.chmod(0o755)

    def command(self):
        return [self._program, *["--user", "postgres"] * (os.geteuid() == 0), "pgbouncer.ini"]


async def play(url):
    """Enough of each statement for the driver to think of preparing it. The world is verified at the end."""
    async with World.open(database_url=url) as world:
        await asyncio.gather(*(world.grant("ada", coins=1000) for _ in range(10)))
        for _ in range(10):
            dagger = {"lines": [{"item": "weapon_1", "quantity": 1}]}
            ok(await world.acting_for("ada").post("/v1/shop/purchases", json=dagger))
        return await world.balances("player:ada")


async def test_of_several_hosts_the_primary_is_taken_and_a_standby_alone_only_reads(servers):
    primary = servers.enter_context(PostgresCluster(fsync=False))
    url = primary.create_database()
    async with open_database(url):
        pass
    standby = servers.enter_context(Standby(primary))
    both = url.replace(f"@{LOOPBACK}:", f"@{LOOPBACK}:{standby.port},{LOOPBACK}:")
    alone = url.replace(f":{primary.port}/", f":{standby.port}/")

    async def is_on_standby(url):
        async with open_database(url, create=False) as database:
            return await database.read(lambda session: session.run("SELECT pg_is_in_recovery()")[0][0])

    assert await play(both) == {"weapon_1": 10}
    assert (await is_on_standby(both), await is_on_standby(alone)) == (False, True)
    with pytest.raises(StorageError, match="session is read-only"):
        await play(alone)


async def test_a_world_runs_behind_pgbouncer_in_transaction_mode(postgres_url, servers, caplog):
    pooler = servers.enter_context(PgBouncer(postgres_url))

    assert await play(pooler.url) == {"weapon_1": 10}
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_a_database_that_is_not_utf8_is_refused_untouched(postgres_cluster, encoding):
    url = postgres_cluster.create_database(encoding)

    with pytest.raises(StorageError, match=f"encoding is {encoding}, and Tallyhold needs UTF8"):
        async with open_database(url, wait=True):
            pass

    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchall() == []


async def test_a_writer_that_freezes_between_the_statements_of_a_commit_is_thrown_off(postgres_url):
    is_frozen, thaws = threading.Event(), threading.Event()

    def commit(session):
        session.run("SET LOCAL idle_in_transaction_session_timeout = '200ms'")
        session.change("UPDATE streams SET renewals = renewals + 1")
        apply_changes(session, "records", "s", {b"k": b"v"})
        is_frozen.set()
        thaws.wait()

    async with open_database(postgres_url) as database:
        await Lease.take(database, "s", "home/1", standby=False)
        frozen = asyncio.create_task(database.write(commit, shared=True))
        try:
            await eventually(is_frozen.is_set)
            standby = "SET LOCAL lock_timeout = '10s'; UPDATE streams SET term = term + 1"
            await database.write(lambda session: session.run(standby))
        finally:
            thaws.set()
        with pytest.raises(StorageError):
            await frozen
        assert await Store(database, "s").get("records", [b"k"]) == {}
