"""These tests run in virtual time, so a lease lapses or a debt is retried without any real waiting."""

import asyncio
import contextlib
import selectors
from unittest import mock

import pytest

from tallyhold import wiring
from tests.core.runtime import diary, stall
from tests.core.runtime.stage import Stage


class SkippingSelector(selectors.DefaultSelector):
    """Instead of waiting, it moves `now` on."""

    now = 0.0

    def select(self, timeout=None):
        if timeout is None:
            raise RuntimeError("every task is waiting, and nothing is left to wake one")
        self.now += timeout
        return super().select(0)


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipping = SkippingSelector()
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.now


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
