"""`--health-port`: what a supervisor asks of one process, whatever the rest of the world is doing."""

import asyncio
from collections.abc import Awaitable, Callable

from tallyhold.lifetime import Lifetime
from tallyhold.listener import listen
from tallyhold_core.storage.database import Database, StorageError
from tallyhold_gateway.health import probes_app
from tallyhold_gateway.server import serving

_DATABASE_PATIENCE_SECONDS = 2


class Readiness:
    """A process is ready once it has started, for as long as nothing hinders it."""

    def __init__(self, lifetime: Lifetime) -> None:
        self._lifetime = lifetime
        self.waiting_for: str | None = "its start"
        self.needs: dict[str, Callable[[], Awaitable[bool] | bool]] = {}

    async def hindrance(self) -> str | None:
        if self._lifetime.is_ending:
            return "Stopping."
        if self.waiting_for:
            return f"Waiting for {self.waiting_for}."
        for name, check in self.needs.items():
            answer = check()
            if not (answer if isinstance(answer, bool) else await answer):
                return f"Waiting for {name}."
        return None


async def answer_probes(lifetime: Lifetime, host: str, port: int | None) -> Readiness:
    """Call it first, so that the port answers until all else has stopped."""
    readiness = Readiness(lifetime)
    if port is not None:
        listener = lifetime.enter_context(listen(host, port, "--health-port"))
        await lifetime.enter_async_context(serving(probes_app(readiness.hindrance), listener))
    return readiness


async def answers(database: Database) -> bool:
    try:
        async with asyncio.timeout(_DATABASE_PATIENCE_SECONDS):
            await database.read(lambda session: session.run("SELECT 1"), brief=True)
    except (StorageError, TimeoutError):
        return False
    return True
