"""`tallyhold rebuild`: drops every cache and builds it again from the logs."""

import asyncio
from contextlib import nullcontext
from pathlib import Path

from tallyhold import wiring
from tallyhold.stored_world import locate
from tallyhold.terminal import progress, say
from tallyhold_core.storage.opening import open_database


def rebuild(data: Path | None, database_url: str | None) -> None:
    folder, url = locate(data, database_url)
    with folder.locked() if folder else nullcontext():
        asyncio.run(_rebuild(url, home=folder.home() if folder else ""))
    say("Rebuilt every cache from the logs.")


async def _rebuild(url: str, home: str) -> None:
    async with open_database(url, create=False) as database:
        with progress("Rebuilding") as show:
            await wiring.rebuild(database, home=home, progress=show)
