"""These tests run in virtual time, so a lease lapses or a debt is retried without any real waiting."""

import contextlib
from unittest import mock

import pytest

from tallyhold import wiring
from tallyhold_core.virtual_time import VirtualTimeLoop
from tests.core.runtime import diary, stall
from tests.core.runtime.stage import Stage


def pytest_asyncio_loop_factories(config, item):
    return {"virtual": VirtualTimeLoop}


@pytest.fixture
async def make_stage():
    """The toys are wired in as real services are, so that `verify` checks them too."""
    async with contextlib.AsyncExitStack() as stack:
        services = {name: wiring.SERVICES[name] for name in ("control", "ledger")}
        services |= {"stall": stall.make_service(), "diary": diary.make_service()}
        stack.enter_context(mock.patch.dict(wiring.SERVICES, services, clear=True))
        yield lambda **options: stack.enter_async_context(Stage.open(**options))


@pytest.fixture
async def stage(make_stage):
    return await make_stage()
