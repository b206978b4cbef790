"""Where projections' rows are kept. Each build of one has a name of its own among the caches.

A build's checkpoint is one of its rows, and every save moves it on from what the saver had read. So any
number of processes may work on a projection with no lease: of two that race, one saves nothing. Beginning
again only points the projection at a new, empty build. The old rows are swept away later, a few at a time.
"""

import contextlib
from collections.abc import Collection
from typing import NamedTuple

import msgspec

from tallyhold_core.keys import pack
from tallyhold_core.log import Head
from tallyhold_core.storage.database import Database, Session, Source
from tallyhold_core.storage.seals import SHELVES, BrokenSeal, Changes, apply_changes, drop_caches

_POINTERS = "#projections"
_BUILD = "~"
_CHECKPOINT = pack(["#checkpoint"])
_SWEPT_ROWS = 2000
_CACHES = SHELVES["caches"]


class Checkpoint(NamedTuple):
    """A build, and the last entry of the log that its rows reflect."""

    build: str
    head: Head


class Builds:
    """Those of one version of one projection of one log. `name` says which."""

    def __init__(self, *name: str | int) -> None:
        self.key = pack(name)

    async def checkpoint(self, source: Source) -> Checkpoint | None:
        """That of the build in use. None if there is none, or it is damaged."""
        return await source.read(self._select, brief=True)

    async def begin(self, database: Database, random_name: str, replacing: str | None = None) -> Checkpoint:
        """Put a new, empty build in use.

        `replacing` is the build that the caller saw, or empty if it saw none. If another has come since, that
        stays, and its checkpoint is returned: a slow replica must not throw away the work of the others.
        """
        begun = Checkpoint(_BUILD + random_name[:10], Head())

        def write(session: Session) -> Checkpoint:
            if replacing is not None and (found := self._select(session)) and found.build != replacing:
                return found
            drop_caches(session, begun.build)  # Seeded chance can give a name twice.
            apply_changes(session, "caches", begun.build, {_CHECKPOINT: msgspec.json.encode(begun.head)})
            apply_changes(session, "caches", _POINTERS, {self.key: begun.build.encode()})
            return begun

        return await database.write_caches(write)

    async def adopt(self, database: Database, other: "Builds", built: Checkpoint) -> bool:
        """Put in use a build that was made under another name. False if it has been swept away."""

        def write(session: Session) -> bool:
            if is_whole := _move(session, built, built.head):
                apply_changes(session, "caches", _POINTERS, {self.key: built.build.encode(), other.key: None})
            return is_whole

        return await database.write_caches(write)

    def _select(self, session: Session) -> Checkpoint | None:
        with contextlib.suppress(BrokenSeal):
            for _, build in _CACHES.among(session, _POINTERS, [self.key]):
                for _, head in _CACHES.among(session, build.decode(), [_CHECKPOINT]):
                    return Checkpoint(build.decode(), msgspec.json.decode(head, type=Head))
        return None


async def save(database: Database, old: Checkpoint, head: Head, changes: Changes) -> bool:
    """False if the build is no longer at `old`."""

    def write(session: Session) -> bool:
        if has_moved := _move(session, old, head):
            changes[_CHECKPOINT] = msgspec.json.encode(head)  # With its seal.
            apply_changes(session, "caches", old.build, changes)
        return has_moved

    return await database.write_caches(write)


def _move(session: Session, old: Checkpoint, head: Head) -> bool:
    before, after = map(msgspec.json.encode, (old.head, head))
    statement = "UPDATE caches SET value = ? WHERE stream = ? AND key = ? AND value = ?"
    return bool(session.change(statement, after, old.build, _CHECKPOINT, before))


async def sweep(database: Database, log: str, kept: Collection[Builds] | None = None) -> None:
    """Delete every build that is not in use. Given those to keep, first forget a log's other projections."""
    ours, keys = pack([log]), {each.key for each in kept or ()}

    def find(session: Session) -> tuple[Changes, list[str]]:
        # Builds first: one is pointed at from the moment that it has a row.
        builds = [name for name in _names(session) if name.startswith(_BUILD)]
        pointers = dict(session.run("SELECT key, value FROM caches WHERE stream = ?", _POINTERS))
        outdated = [
            key
            for key in pointers
            if kept is not None and isinstance(key, bytes) and key.startswith(ours) and key not in keys
        ]
        in_use = {build for key, build in pointers.items() if key not in outdated}
        return dict.fromkeys(outdated), [name for name in builds if name.encode() not in in_use]

    outdated, unused = await database.read(find)
    if outdated:
        await database.write_caches(lambda session: apply_changes(session, "caches", _POINTERS, outdated))
    for build in unused:
        await _delete(database, build)


def _names(session: Session) -> list[str]:
    """One step through the index for each, where DISTINCT would read every row."""
    names = [""]
    while rows := session.run(
        "SELECT stream FROM caches WHERE stream > ? ORDER BY stream LIMIT 1", names[-1]
    ):
        if not isinstance(rows[0][0], str):
            break
        names.append(rows[0][0])
    return names


async def _delete(database: Database, build: str) -> None:
    """The checkpoint goes first, so that nobody takes what is left for the whole. The seals go next."""

    def delete_some(session: Session) -> int:
        apply_changes(session, "caches", build, {_CHECKPOINT: None})
        for table in (_CACHES.seals, "caches"):
            some = f"SELECT key FROM {table} WHERE stream = ? ORDER BY key LIMIT {_SWEPT_ROWS}"
            if deleted := session.change(
                f"DELETE FROM {table} WHERE stream = ? AND key IN ({some})", build, build
            ):
                return deleted
        return 0

    while await database.write_caches(delete_some):
        pass
