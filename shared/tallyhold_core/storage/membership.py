"""The replicas of a service that are willing to serve it.

It only guides who asks for which lease, so it is kept with the caches: a wrong one costs time, never safety.
"""

import contextlib
from typing import NamedTuple

import msgspec

from tallyhold_core.storage.database import Database, Session

_MEMBERSHIPS = "#replicas"


class Member(NamedTuple):
    """One replica, as the others see it. `beat` rises for as long as it lives."""

    name: str
    beat: int


class Membership:
    """The list of one service's replicas. Its members are known by their names in the leases."""

    def __init__(self, database: Database, service: str) -> None:
        self._database = database
        self._stream = f"{_MEMBERSHIPS}/{service}"

    def select(self, session: Session) -> dict[str, Member]:
        rows = session.run("SELECT key, value FROM caches WHERE stream = ?", self._stream)
        members = {}
        for key, value in rows:
            with contextlib.suppress(ValueError, TypeError):  # A damaged row is signed anew within a second.
                members[str(key, "utf-8")] = msgspec.json.decode(value, type=Member)
        return dict(sorted(members.items()))

    async def sign(self, owner: str, member: Member) -> None:
        await self._write(
            "INSERT INTO caches VALUES (?, ?, ?)"
            " ON CONFLICT (stream, key) DO UPDATE SET value = excluded.value",
            owner.encode(),
            msgspec.json.encode(member),
        )

    async def strike_out(self, owner: str) -> None:
        await self._write("DELETE FROM caches WHERE stream = ? AND key = ?", owner.encode())

    async def _write(self, statement: str, *parameters: bytes) -> None:
        await self._database.write_caches(lambda session: session.run(statement, self._stream, *parameters))
