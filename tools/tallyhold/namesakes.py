"""Keeps two worlds from sharing a name on NATS, where each would carry out the other's requests.

A newcomer leaves a token in its database and calls it out. A server that does not find the token in its own
database objects. Nothing stored would do instead, since a restored copy has all that its original has.
"""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator

from tallyhold.failures import CommandError
from tallyhold.lifetime import Lifetime
from tallyhold_core.bus.interface import Bus
from tallyhold_core.storage.database import Database, StorageError
from tallyhold_core.storage.opening import patiently

_CALLS, _OBJECTIONS, _TOKENS = "newcomers", "objections", "#newcomers"
_WAIT_SECONDS = 0.5
_LISTEN_SECONDS = 10
"""A busy server may object after the newcomer has begun. That still stops it."""
_MAX_UNCHECKED = 256


async def refuse_namesakes(lifetime: Lifetime, bus: Bus, database: Database, world: str) -> None:
    """It objects to others before it calls out itself, so that two which start together meet."""
    calls: asyncio.Queue[str] = asyncio.Queue(_MAX_UNCHECKED)

    def hear(subject: str, _: bytes) -> None:
        with contextlib.suppress(asyncio.QueueFull):
            calls.put_nowait(subject.rpartition(".")[2])

    lifetime.push_async_callback(await bus.subscribe(f"{_CALLS}.*", hear))
    lifetime.run_beside(_object_to_strangers(calls, bus, database))
    objection, calling = asyncio.Event(), await lifetime.enter_async_context(contextlib.AsyncExitStack())
    await calling.enter_async_context(_calling_out(bus, database, objection))

    async def listen(seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await objection.wait()
            raise CommandError(
                f"another world, with another database, is already running as {world} on this NATS; "
                "check --database-url, or choose another --world"
            )

    async def listen_on() -> None:
        await listen(_LISTEN_SECONDS)
        await calling.aclose()

    await listen(_WAIT_SECONDS)
    lifetime.run_beside(listen_on())


@contextlib.asynccontextmanager
async def _calling_out(bus: Bus, database: Database, objection: asyncio.Event) -> AsyncIterator[None]:
    token = secrets.token_hex(16)
    row = (_TOKENS, token.encode())
    leave = "INSERT INTO caches VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await patiently(lambda: database.write_caches(lambda session: session.run(leave, *row, b"")))
    unsubscribe = await bus.subscribe(f"{_OBJECTIONS}.{token}", lambda *_: objection.set())
    try:
        bus.send(f"{_CALLS}.{token}", b"?")
        yield
    finally:
        await unsubscribe()
        with contextlib.suppress(StorageError):
            statement = "DELETE FROM caches WHERE stream = ? AND key = ?"
            await database.write_caches(lambda session: session.run(statement, *row))


async def _object_to_strangers(calls: asyncio.Queue[str], bus: Bus, database: Database) -> None:
    async def is_ours(token: str) -> bool:
        statement = "SELECT 1 FROM caches WHERE stream = ? AND key = ?"
        return bool(await database.read(lambda s: s.run(statement, _TOKENS, token.encode()), brief=True))

    while True:
        token = await calls.get()
        with contextlib.suppress(StorageError):  # One that cannot tell says nothing.
            if not await is_ours(token):
                bus.send(f"{_OBJECTIONS}.{token}", b"!")
