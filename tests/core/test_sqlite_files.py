"""SQLite's files: who can read them, and how their writers take turns."""

import asyncio
import os
import sqlite3
import stat
import threading
from contextlib import closing

import pytest

from tallyhold_core.storage import sqlite_files
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.opening import open_database
from tallyhold_core.storage.sqlite import SqliteSession
from tests.support.world import World


def modes(folder):
    return {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


async def test_every_file_of_a_database_is_private_and_is_made_so_when_it_is_opened(tmp_path):
    url = f"sqlite:///{tmp_path}/world.db"
    async with World.open(database_url=url) as world:
        await world.grant("ada", coins=1)
        assert (tmp_path / "world.db-wal").exists()
        assert modes(tmp_path) == {0o600}

        for file in tmp_path.iterdir():
            file.chmod(0o600 if file.name.endswith("-lock") else 0o644)
        async with open_database(url, create=False):
            assert modes(tmp_path) == {0o600}


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away")
async def test_files_that_root_makes_beside_a_database_belong_to_its_owner(tmp_path):
    """Otherwise one `sudo tallyhold backup` would lock the server out of its world."""
    file = tmp_path / "world.db"
    async with open_database(f"sqlite:///{file}"):
        pass
    for other in set(tmp_path.iterdir()) - {file}:
        other.unlink()
    os.chown(file, 4321, 8765)

    async with open_database(f"sqlite:///{file}", create=False):
        assert (tmp_path / "world-caches.db").exists()
        assert {(each.stat().st_uid, each.stat().st_gid) for each in tmp_path.iterdir()} == {(4321, 8765)}


@pytest.mark.parametrize(("write", "file"), [("write", "world.db"), ("write_caches", "world-caches.db")])
async def test_nobody_writes_during_the_checkpoint_that_follows_a_commit(tmp_path, monkeypatch, write, file):
    """That is what SQLite's WAL-reset bug needs. Its own lock does not prevent it."""
    url = f"sqlite:///{tmp_path}/world.db"
    checkpointing, done, run = threading.Event(), threading.Event(), SqliteSession.run

    def run_with_a_long_checkpoint(self, statement, *parameters):
        rows = run(self, statement, *parameters)
        if statement == "COMMIT" and not checkpointing.is_set():
            checkpointing.set()
            done.wait()
        return rows

    async with open_database(url) as one, open_database(url) as other:
        monkeypatch.setattr(SqliteSession, "run", run_with_a_long_checkpoint)
        monkeypatch.setattr(sqlite_files, "BUSY_SECONDS", 0.05)
        first = asyncio.create_task(getattr(one, write)(lambda session: None))
        try:
            await asyncio.to_thread(checkpointing.wait)
            with closing(sqlite3.connect(tmp_path / file, timeout=0)) as stranger:
                stranger.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError, match="database is locked"):
                await getattr(other, write)(lambda session: None)
        finally:
            done.set()
            await first
        assert await getattr(other, write)(lambda session: "its turn") == "its turn"
