import contextlib

import httpx
import pytest

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus import wire
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.memory import MemoryBus
from tallyhold_core.bus.wakeups import Wakeups
from tallyhold_gateway.app import create_app
from tallyhold_gateway.settings import GatewaySettings
from tests.gateway.requests import bearer

SECRETS = {"server_key": "server-key", "operator_key": "operator-key", "token_secret": "s" * 32}


class ScriptedLedger:
    """A gateway before a ledger that notes its calls and answers as told, as no real one can be made to."""

    def __init__(self, bus):
        self.bus = bus
        self.messages = []
        self.answer = lambda call: wire.Reply(Verdict.DONE, b'{"id":"1"}')

    @property
    def calls(self):
        return [call for message in self.messages for call in message.calls]

    def receive(self, subject, data):
        message = wire.decode_calls(data)
        self.messages.append(message)
        if self.answer:
            self.reply_to(message, self.answer)

    def reply_to(self, message, answer):
        replies = [(number, answer(call)) for number, call in enumerate(message.calls, message.first)]
        self.bus.send(message.inbox, wire.encode(replies))


@pytest.fixture
async def scripted():
    async with contextlib.AsyncExitStack() as stack:
        bus = MemoryBus()
        ledger = ScriptedLedger(bus)
        await bus.subscribe(wire.calls_subject("ledger"), ledger.receive)
        caller = await stack.enter_async_context(Caller.open(bus))
        ledger.app = create_app(caller, Wakeups(), GatewaySettings(**SECRETS), ["ledger", "players"])
        client = httpx.AsyncClient(
            transport=httpx.ASGITransport(ledger.app),
            base_url="http://gateway",
            headers=bearer("operator-key"),
        )
        ledger.client = await stack.enter_async_context(client)
        yield ledger
