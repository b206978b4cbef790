"""A whole world inside one process, on a clock that its caller moves, and reached with the Python client."""

import contextlib
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any, cast

import httpx

from tallyhold import wiring
from tallyhold_client import AsyncClient
from tallyhold_contracts.control import SettleWorld
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.memory import MemoryBus
from tallyhold_core.bus.wakeups import Wakeups
from tallyhold_core.rules import RuleFiles
from tallyhold_core.runtime.surroundings import Surroundings
from tallyhold_core.storage.database import Database
from tallyhold_core.storage.world import World
from tallyhold_core.times import to_micros
from tallyhold_gateway.app import create_app
from tallyhold_gateway.settings import GatewaySettings


class EmbeddedWorld:
    """Setting `now` moves the game's time. Each service sees it at its next command, or at `settle`."""

    operator: AsyncClient
    server: AsyncClient
    _caller: Caller

    def __init__(self, now: datetime) -> None:
        self.now = now

    @contextlib.asynccontextmanager
    async def running(
        self, database: Database, world: World, settings: GatewaySettings, rules: RuleFiles | None
    ) -> AsyncIterator[None]:
        bus = MemoryBus()
        within = Surroundings(database, bus, world, clock=lambda: to_micros(self.now))
        async with (
            wiring.running(wiring.SERVICES, within, rules),
            Caller.open(bus) as self._caller,
            Wakeups.open(bus) as wakeups,
        ):
            app = create_app(self._caller, wakeups, settings, list(wiring.SERVICES))
            transport = httpx.ASGITransport(cast(Any, app))
            async with AsyncClient(
                "http://localhost", settings.operator_key, transport=transport
            ) as operator:
                self.operator, self.server = operator, operator.with_credential(settings.server_key)
                yield

    async def settle(self) -> None:
        """Fire every timer that is due, and wait for all that follows from it."""
        await self._caller.ask(SettleWorld())
