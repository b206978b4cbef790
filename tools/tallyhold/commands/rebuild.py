"""`tallyhold rebuild`: builds every snapshot and projection again from the logs."""

import asyncio
from contextlib import ExitStack, suppress
from pathlib import Path

from tallyhold import rebuilding
from tallyhold.collector import spare_the_collector
from tallyhold.data_folder import FolderInUse
from tallyhold.stored_world import locate
from tallyhold.terminal import progress, say, warn
from tallyhold_core.storage.opening import open_database


def rebuild(data: Path | None, database_url: str | None) -> None:
    folder, url = locate(data, database_url)
    with ExitStack() as lock:
        home = ""
        with suppress(FolderInUse):  # Then its leases are a living server's.
            if folder:
                lock.enter_context(folder.locked())
                home = folder.home()
        asyncio.run(_rebuild(url, home))
    say("Rebuilt every cache from the logs.")


async def _rebuild(url: str, home: str) -> None:
    async with open_database(url, create=False) as database:
        spare_the_collector()
        with progress("Rebuilding") as show:
            condemned = await rebuilding.rebuild(database, home=home, progress=show)
    for log in condemned:
        warn(f"The snapshots of {log} were wrong. Its writer builds them again, and answers 503 meanwhile.")
