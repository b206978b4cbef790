"""Opens the world that `--data` or `--database-url` names, for the commands that never make one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tallyhold.collector import spare_the_collector
from tallyhold.data_folder import DEFAULT_PATH, DataFolder
from tallyhold.failures import CommandError
from tallyhold_core.storage.database import Database
from tallyhold_core.storage.opening import open_database, sqlite_url


def locate(data: Path | None, database_url: str | None) -> tuple[DataFolder | None, str]:
    """The world's data folder, if it has one, and its database's URL."""
    if database_url and not data:
        return None, database_url
    folder = DataFolder((data or DEFAULT_PATH).absolute())
    if not (folder.path.is_dir() if database_url else folder.database_file.is_file()):
        raise CommandError(
            f"{folder.path} holds no world; give the --data or --database-url that `tallyhold up` was given"
        )
    return folder, database_url or sqlite_url(folder.database_file)


@asynccontextmanager
async def open_stored(data: Path | None, database_url: str | None) -> AsyncIterator[Database]:
    _, url = locate(data, database_url)
    async with open_database(url, create=False) as database:
        spare_the_collector()
        yield database
