"""NATS dies under a bus that runs on uvloop, as the product's does. Other tests have asyncio's loop."""

import asyncio
import signal

import psutil
import pytest
import uvloop

from tallyhold_core.bus.interface import BusError
from tallyhold_core.bus.nats import NatsBus
from tests.support.waiting import eventually

TURNS = range(8)
"""The client learns of a broken socket some turns of the loop after the socket does."""


def on_uvloop(main):
    # A runner that is given its loop leaves that of the other tests in place.
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        runner.run(main())


async def crash_and(act, server, times=1):
    """Buses that each began to `act` on another turn of the loop after the server's death."""
    buses = [await NatsBus.connect(server.url) for _ in TURNS]
    for bus in buses:
        await bus.publish("events.shop", b"before")

    # A process that dies with something unread resets the connection, which closes the other end's socket.
    server.process.send_signal(signal.SIGSTOP)
    await eventually(lambda: server.processes()[0].status() == psutil.STATUS_STOPPED)
    for bus in buses:
        bus.send("calls.nobody", b"unread")
    await after_turns(2)
    server.kill()

    async def act_later(bus, turns):
        await after_turns(turns)
        await act(bus)

    await asyncio.gather(*(act_later(buses[first], first + more) for first in TURNS for more in range(times)))
    return buses


async def after_turns(turns):
    for _ in range(turns):
        await asyncio.sleep(0)


def test_publishing_is_refused_and_works_again_later(nats_server):
    async def publish(bus):
        with pytest.raises(BusError, match="JetStream did not take the events"):
            await bus.publish("events.shop", b"meanwhile")

    async def main():
        buses = await crash_and(publish, nats_server, times=4)
        nats_server.start()
        for bus in buses:
            await eventually(lambda bus=bus: bus.is_connected)
            await bus.publish("events.shop", b"after")
            await bus.close()

    on_uvloop(main)


def test_a_subscription_holds_once_the_server_is_back(nats_server):
    heard = set()

    async def subscribe(bus):
        await bus.subscribe("calls.shop", lambda *_: heard.add(bus))

    async def main():
        buses = await crash_and(subscribe, nats_server, times=4)
        nats_server.start()

        def all_have_heard():
            buses[0].send("calls.shop", b"after")
            return heard == set(buses)

        await eventually(all_have_heard)
        for bus in buses:
            await bus.close()

    on_uvloop(main)


def test_closing_ends_the_connection(nats_server):
    async def main():
        buses = await crash_and(NatsBus.close, nats_server)
        assert not any(bus.is_connected for bus in buses)

    on_uvloop(main)
