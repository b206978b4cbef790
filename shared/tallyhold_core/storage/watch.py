"""Tells the living from the dead without comparing two machines' clocks."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple


class _Sighting(NamedTuple):
    """A row as it was last seen, and since when."""

    row: object
    first_seen_at: float
    changed_at: float


class Watch:
    """Rows that their owners keep changing, by name. Times are the event loop's, from after each was read."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._sightings: dict[str, _Sighting] = {}

    def see(self, rows: Mapping[str, object]) -> None:
        now, before, self._sightings = self._loop.time(), self._sightings, {}
        for name, row in rows.items():
            last = before.get(name) or _Sighting(row, now, now)
            self._sightings[name] = last if last.row == row else last._replace(row=row, changed_at=now)

    def seconds_still(self, name: str) -> float:
        return self._loop.time() - self._sightings[name].changed_at

    def seconds_lived(self, name: str) -> float:
        """From the first sight of it to its last change."""
        return self._sightings[name].changed_at - self._sightings[name].first_seen_at
