import asyncio

import pytest

from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.opening import open_database, patiently
from tallyhold_core.storage.world import open_world
from tests.support.servers import PostgresCluster
from tests.support.waiting import eventually


async def test_a_start_up_waits_for_a_database_that_left_once_it_was_open_but_not_for_a_mistake(caplog):
    with PostgresCluster(fsync=False) as postgres:
        async with open_database(postgres.create_database()) as database:
            postgres.stop()
            opening = asyncio.create_task(patiently(lambda: open_world(database, sandbox=False)))
            await eventually(lambda: "Waiting for the database" in caplog.text)
            postgres.start()
            assert (await opening).sandbox is False

            with pytest.raises(StorageError, match="a real world's"):
                await patiently(lambda: open_world(database, sandbox=True))
            with pytest.raises(StorageError, match="does not exist"):
                await patiently(lambda: database.read(lambda session: session.run("SELECT * FROM nowhere")))
