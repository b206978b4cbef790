"""Runs the gateway. It shares nothing with the services but the bus, so any process can hold it."""

import socket
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any

from tallyhold.credentials import OPERATOR_KEY, SERVER_KEY, TOKEN_SECRET, Secrets
from tallyhold.option_values import words
from tallyhold.options import GatewayOptions
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.interface import Bus
from tallyhold_gateway.app import create_app
from tallyhold_gateway.server import serving
from tallyhold_gateway.settings import GatewaySettings


def gateway_settings(options: GatewayOptions, secrets: Secrets, *, sandbox: bool) -> GatewaySettings:
    chosen: dict[str, Any] = asdict(options) | {"cors_origins": words(options.cors_origins)}
    return GatewaySettings(
        server_key=secrets[SERVER_KEY],
        operator_key=secrets[OPERATOR_KEY],
        token_secret=secrets[TOKEN_SECRET],
        sandbox=sandbox,
        **chosen,
    )


@asynccontextmanager
async def running_gateway(
    bus: Bus, listener: socket.socket, settings: GatewaySettings, services: Collection[str]
) -> AsyncIterator[None]:
    async with Caller.open(bus) as caller, serving(create_app(caller, settings, services), listener):
        yield
