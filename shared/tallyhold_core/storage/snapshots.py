"""Writes one log's snapshots: beside the log's commits, which never wait for them."""

from collections.abc import Callable

from tallyhold_core.storage.database import CachesDamaged, Database, Session
from tallyhold_core.storage.lease import Lease, LeaseLost
from tallyhold_core.storage.seals import Changes, apply_changes, drop_caches
from tallyhold_core.storage.store import VERSIONS, Store, select_version

_SET_VERSION = "UPDATE caches SET value = ? WHERE stream = ? AND key = ?"


class Snapshots:
    """The writing side of one log's snapshots.

    Their version is a writer's term and its count of saves. So a replaced writer cannot change them under the
    new one, and `store` notices if they go back in time.
    """

    def __init__(self, database: Database, lease: Lease) -> None:
        self.store = Store(database, lease.stream)
        self._database = database
        self._lease = lease
        self._row = (VERSIONS, lease.stream.encode())
        self._saves = 0

    async def claim(self) -> None:
        ours = self._version(0)

        def read_version(session: Session) -> bytes:
            session.run("INSERT INTO caches VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *self._row, ours)
            if (version := select_version(session, self._lease.stream)) is None:  # It is damaged.
                session.run(_SET_VERSION, ours, *self._row)
            return ours if version is None else version

        seen = await self._database.write_caches(read_version)
        if seen > ours:
            # Either we were replaced, and this raises; or the log was put back to an earlier time.
            await self._lease.renew()
        if seen != ours:
            await self._database.write_caches(lambda session: self._move(session, seen, ours))
        self.store.caches_version = ours

    async def save(self, changes: Changes) -> None:
        await self._write(lambda session: apply_changes(session, "caches", self._lease.stream, changes))

    async def drop(self) -> None:
        await self._write(lambda session: drop_caches(session, self._lease.stream))

    async def discard(self) -> None:
        """Drop damaged snapshots, at the end of a term. A save that is still under way then fails."""

        def write(session: Session) -> None:
            first, last = self._version(0), self._version(self._saves + 1)
            if session.change(f"{_SET_VERSION} AND value BETWEEN ? AND ?", b"", *self._row, first, last):
                drop_caches(session, self._lease.stream)

        await self._database.mend_caches()
        await self._database.write_caches(write)

    async def _write(self, change: Callable[[Session], None]) -> None:
        old, new = self._version(self._saves), self._version(self._saves + 1)

        def write(session: Session) -> None:
            self._move(session, old, new)
            change(session)

        await self._database.write_caches(write)
        self._saves, self.store.caches_version = self._saves + 1, new

    def _version(self, saves: int) -> bytes:
        return self._lease.term.to_bytes(8, signed=True) + saves.to_bytes(8)

    def _move(self, session: Session, old: bytes, new: bytes) -> None:
        stream = self._lease.stream
        if not session.change(f"{_SET_VERSION} AND value = ?", new, *self._row, old):
            if (select_version(session, stream) or b"") < old:
                raise CachesDamaged(f"The caches of {stream} have lost what was saved.")
            raise LeaseLost(f"Another writer has taken over the caches of {stream}.")


async def condemn(database: Database, log: str) -> None:
    """Drop snapshots that are wrong, from outside. Their writer finds them lost at its next read or save."""

    def write(session: Session) -> None:
        session.run(_SET_VERSION, b"", VERSIONS, log.encode())
        drop_caches(session, log)

    await database.write_caches(write)
