"""`tallyhold migrate`: brings a database to this release's schema, as a step before a rollout."""

import asyncio
from pathlib import Path

from tallyhold.data_folder import DataFolder
from tallyhold.failures import CommandError
from tallyhold.terminal import say
from tallyhold_core.storage.opening import is_sqlite, open_database, sqlite_url


def migrate(data: Path | None, database_url: str | None) -> None:
    asyncio.run(_migrate(database_url or _url_in(data)))
    say("The database has this release's schema.")


def _url_in(data: Path | None) -> str:
    # With a default folder, a job whose variable was missing would report success and migrate nothing.
    if data is None:
        raise CommandError("migrate needs --database-url or --data, or TALLYHOLD_DATABASE_URL")
    folder = DataFolder(data.absolute())
    folder.create()
    return sqlite_url(folder.database_file)


async def _migrate(url: str) -> None:
    # A server may be starting beside this job. A file that cannot be written must stop the rollout.
    async with open_database(url, wait=not is_sqlite(url)):
        pass
