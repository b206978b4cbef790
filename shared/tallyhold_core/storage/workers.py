"""Threads that each keep a connection, so that the event loop never waits for a disk or a network."""

import asyncio
import contextlib
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, Protocol, TypeVar

from tallyhold_core.storage.database import Corrupt, Session, StorageError, T


class Connection(Session, Protocol):
    """A session that is ours to close."""

    def close(self) -> None: ...


C = TypeVar("C", bound=Connection)


class Workers(Generic[C]):
    """A pool of threads, each with a connection.

    `faults` are what the driver raises. A connection that `is_stale` is replaced before it fails.
    """

    def __init__(
        self,
        count: int,
        connect: Callable[[], C],
        faults: tuple[type[Exception], ...],
        shows_damage: Callable[[Exception], bool],
        is_stale: Callable[[C], bool] = lambda _: False,
    ) -> None:
        self._is_stale = is_stale
        self._connect = connect
        self._faults = faults
        self._shows_damage = shows_damage
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="database")
        self._connections: dict[int, C] = {}

    async def read(self, work: Callable[[Session], T], *, brief: bool = False) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, self.run_here, work)

    def run_here(self, work: Callable[[Session], T]) -> T:
        """Run on the calling thread's own connection."""
        thread = threading.get_ident()
        try:
            if thread in self._connections and self._is_stale(self._connections[thread]):
                self._connections.pop(thread).close()
            if thread not in self._connections:
                self._connections[thread] = self._connect()
            return work(self._connections[thread])
        except self._faults as fault:
            if thread in self._connections:
                self._recover(thread)
            if self._shows_damage(fault):
                raise Corrupt(f"The database is damaged: {first_line(fault)}") from fault
            raise StorageError(f"The database failed: {first_line(fault)}") from fault

    async def aclose(self) -> None:
        await asyncio.to_thread(self._pool.shutdown)
        while self._connections:
            self._connections.popitem()[1].close()

    def _recover(self, thread: int) -> None:
        """The connection may be broken, or stuck in a transaction: the next call makes a new one."""
        self._connections.pop(thread).close()


class Snapshot(Workers[C]):
    """One connection in one transaction. It is never replaced, since another would see a later moment."""

    def __init__(
        self,
        connect: Callable[[], C],
        faults: tuple[type[Exception], ...],
        shows_damage: Callable[[Exception], bool],
        begin: Sequence[str],
    ) -> None:
        def connect_and_begin() -> C:
            with contextlib.ExitStack() as unless_begun:
                connection = unless_begun.enter_context(contextlib.closing(connect()))
                for statement in (*begin, "SAVEPOINT begun"):
                    connection.run(statement)
                unless_begun.pop_all()
            return connection

        super().__init__(1, connect_and_begin, faults, shows_damage)

    async def begin(self) -> None:
        await self.read(lambda _: None)

    def _recover(self, thread: int) -> None:
        try:
            self._connections[thread].run("ROLLBACK TO begun")
        except self._faults:
            self._connections[thread].close()  # Every later read then fails.


async def mending(attempt: Callable[[], Awaitable[T]], mend_caches: Callable[[], Awaitable[None]]) -> T:
    """Damage that is still there at the second attempt is in the record."""
    try:
        return await attempt()
    except Corrupt:
        await mend_caches()
    return await attempt()


def in_transaction(begin: str, work: Callable[[Session], T]) -> Callable[[Session], T]:
    def transact(session: Session) -> T:
        session.run(begin)
        try:
            result = work(session)
            session.run("COMMIT")
        except BaseException:
            # The database may have ended the transaction itself, and the first fault is the one to report.
            with contextlib.suppress(Exception):
                session.run("ROLLBACK")
            raise
        return result

    return transact


def first_line(fault: BaseException) -> str:
    return str(fault).partition("\n")[0]
