import contextlib
import dataclasses

import pytest

from tests.support.streaming import Gateway


@pytest.fixture
async def make_gateway(make_world):
    """Its streams ask only when woken, so a test also shows that the inbox wakes them."""
    async with contextlib.AsyncExitStack() as stack:

        def make(world):
            settings = dataclasses.replace(world.settings, stream_keep_alive_seconds=3600)
            return stack.enter_async_context(Gateway.open(world.dependencies.bus, settings))

        yield make


@pytest.fixture
async def gateway(world, make_gateway):
    return await make_gateway(world)
