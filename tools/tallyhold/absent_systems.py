"""The systems that wrote to a world and are no longer installed. Their logs stay part of it."""

from collections.abc import Mapping

from tallyhold.terminal import warn
from tallyhold_core.installed import installed_services, service_of
from tallyhold_core.storage.database import Database
from tallyhold_core.storage.store import select_streams


def absence_notes(entries: Mapping[str, int]) -> list[str]:
    """A line for each absent system among these logs, unless it never logged anything."""
    written = {service_of(log) for log, count in entries.items() if count}
    return [
        f"This world holds the log of {name}, which is not installed. The log is kept, and nothing moves in"
        " that system's accounts until it is installed again."
        for name in sorted(written.difference(installed_services()))
    ]


async def warn_of_absent_systems(database: Database) -> None:
    streams = await database.read(select_streams, brief=True)
    for note in absence_notes({log: row.position for log, row in streams.items()}):
        warn(note)
