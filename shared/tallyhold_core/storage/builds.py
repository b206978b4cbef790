"""Where projections' rows are kept. Each build of one has a name of its own among the caches.

A build's checkpoint is one of its rows, and every save moves it on from what the saver had read. So any
number of processes may work on a projection with no lease: of two that race, one saves nothing. Beginning
again only points the projection at a new, empty build. The old rows are swept away later, a few at a time.
"""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from tallyhold_core.keys import pack
from tallyhold_core.log import Head
from tallyhold_core.storage.database import Database, Session, Source
from tallyhold_core.storage.seals import SHELVES, Changes, apply_changes, drop_caches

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
        """That of the build in use. Raises `BrokenSeal` if it is damaged."""

        def read(session: Session) -> Checkpoint | None:
            for _, build in _CACHES.among(session, _POINTERS, [self.key]):
                for _, head in _CACHES.among(session, build.decode(), [_CHECKPOINT]):
                    return Checkpoint(build.decode(), msgspec.json.decode(head, type=Head))
            return None

        return await source.read(read, brief=True)

    async def begin(self, database: Database, random_name: str) -> Checkpoint:
        begun = Checkpoint(_BUILD + random_name[:10], Head())

        def write(session: Session) -> None:
            drop_caches(session, begun.build)  # Seeded chance can give a name twice.
            apply_changes(session, "caches", begun.build, {_CHECKPOINT: msgspec.json.encode(begun.head)})
            apply_changes(session, "caches", _POINTERS, {self.key: begun.build.encode()})

        await database.write_caches(write)
        return begun

    async def adopt(self, database: Database, other: "Builds", build: str) -> None:
        """Put in use a build that was made under another name."""
        changes: Changes = {self.key: build.encode(), other.key: None}
        await database.write_caches(lambda session: apply_changes(session, "caches", _POINTERS, changes))


async def save(database: Database, old: Checkpoint, head: Head, changes: Changes) -> bool:
    """False if the build is no longer at `old`."""
    before, after = map(msgspec.json.encode, (old.head, head))

    def write(session: Session) -> bool:
        statement = "UPDATE caches SET value = ? WHERE stream = ? AND key = ? AND value = ?"
        if not session.change(statement, after, old.build, _CHECKPOINT, before):
            return False
        changes[_CHECKPOINT] = after
        apply_changes(session, "caches", old.build, changes)
        return True

    return await database.write_caches(write)


async def sweep(database: Database, log: str, kept: Collection[Builds]) -> None:
    """Forget a log's other projections, and delete every build that is not in use."""
    ours, keys = pack([log]), {each.key for each in kept}

    def find(session: Session) -> tuple[Changes, list[str]]:
        # Builds first: one is pointed at from the moment that it has a row.
        builds = [name for name in _names(session) if name.startswith(_BUILD)]
        pointers = dict(session.run("SELECT key, value FROM caches WHERE stream = ?", _POINTERS))
        outdated = [
            key for key in pointers if isinstance(key, bytes) and key.startswith(ours) and key not in keys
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
