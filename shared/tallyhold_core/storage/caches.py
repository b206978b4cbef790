"""Writes one stream's caches: beside the log's commits, which never wait for them."""

from tallyhold_core.storage.database import Database, Session
from tallyhold_core.storage.lease import Changes, Lease, LeaseLost, apply_changes

_TERMS = "#terms"
_SET_TERM = "UPDATE caches SET value = ? WHERE stream = ? AND key = ? AND value = ?"


class Caches:
    """They have a term of their own, so that a replaced writer cannot change them under the new one."""

    def __init__(self, database: Database, lease: Lease) -> None:
        self._database = database
        self._lease = lease
        self._row = (_TERMS, lease.stream.encode())
        self._term = lease.term.to_bytes(8)

    async def claim(self) -> None:
        def read_term(session: Session) -> bytes:
            session.run("INSERT INTO caches VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *self._row, self._term)
            term: bytes = session.run("SELECT value FROM caches WHERE stream = ? AND key = ?", *self._row)[0][
                0
            ]
            return term

        seen = await self._database.write_caches(read_term)
        if seen > self._term:
            # Either we were replaced, and this raises; or the log was put back to an earlier time.
            await self._lease.renew()
        if seen != self._term:
            await self._database.write_caches(lambda session: self._set_term(session, seen))

    async def save(self, changes: Changes) -> None:
        def write(session: Session) -> None:
            self._set_term(session, self._term)
            apply_changes(session, "caches", self._lease.stream, changes)

        await self._database.write_caches(write)

    async def drop(self) -> None:
        def write(session: Session) -> None:
            self._set_term(session, self._term)
            session.run("DELETE FROM caches WHERE stream = ?", self._lease.stream)

        await self._database.write_caches(write)

    def _set_term(self, session: Session, expected: bytes) -> None:
        if not session.change(_SET_TERM, self._term, *self._row, expected):
            raise LeaseLost(f"Another writer has taken over the caches of {self._lease.stream}.")
