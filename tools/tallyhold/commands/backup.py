"""`tallyhold backup`: copies one snapshot of a world's records to a file."""

import asyncio
from pathlib import Path
from typing import BinaryIO

from tallyhold.backup_checks import describe, this_release
from tallyhold.failures import CommandError
from tallyhold.new_file import new_private_file
from tallyhold.stored_world import open_stored
from tallyhold.terminal import progress, say
from tallyhold.world_head import HeadMaker, WorldHead
from tallyhold_core.log import LogDamaged
from tallyhold_core.storage.backup_file import BackupWriter, Manifest
from tallyhold_core.storage.database import Source
from tallyhold_core.storage.dump import count_rows, dump
from tallyhold_core.storage.store import select_streams
from tallyhold_core.storage.world import World, open_world
from tallyhold_core.times import from_micros, wall_clock

_SECOND_MICROS = 10**6


def backup(path: Path, data: Path | None, database_url: str | None) -> None:
    try:
        with new_private_file(path) as file:
            manifest, head = asyncio.run(_copy(data, database_url, file))
    except LogDamaged as damage:
        raise CommandError(f"no backup was made, since the data is damaged: {damage}") from None
    say(f"Backed up the world as of {from_micros(manifest.at):%FT%TZ} to {path}.\n{describe(head)}")


async def _copy(data: Path | None, database_url: str | None, file: BinaryIO) -> tuple[Manifest, WorldHead]:
    async with open_stored(data, database_url) as database:
        world = await open_world(database, None)
        async with database.snapshot() as snapshot:
            manifest = Manifest(
                this_release(), await _time_of(world, snapshot), await snapshot.read(count_rows)
            )
            writer, maker, done = BackupWriter(file, manifest), HeadMaker(), 0
            with progress("Backing up") as show:
                async for chunk in dump(snapshot):
                    maker.follow(chunk)
                    writer.add(chunk)
                    done += len(chunk.rows)
                    show("rows", done, manifest.rows)
    writer.finish()
    return manifest, maker.head()


async def _time_of(world: World, snapshot: Source) -> int:
    """Never before any log's own time, even if this machine's clock is behind the servers'."""
    streams = (await snapshot.read(select_streams)).values()
    for stream in streams:
        stream.check()
    logged = max((stream.at for stream in streams), default=0)
    if world.sandbox:
        return logged
    return (max(logged, wall_clock()) // _SECOND_MICROS + 1) * _SECOND_MICROS
