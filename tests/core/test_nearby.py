"""Calls within a process skip the network. Nothing else does."""

import asyncio

from tallyhold_core.bus.memory import MemoryBus
from tallyhold_core.bus.nearby import NearbyFirst


async def test_only_a_call_or_reply_with_its_receiver_here_stays_here():
    network, here, elsewhere = MemoryBus(), [], []
    bus, subjects = NearbyFirst(network), ("calls.ledger", "replies.abc.*", "heartbeats.ledger")
    leave = [await bus.subscribe(each, lambda subject, _: here.append(subject)) for each in subjects]
    for each in (*subjects, "calls.far"):
        await network.subscribe(each, lambda subject, _: elsewhere.append(subject))

    for subject in ("calls.ledger", "replies.abc.all", "heartbeats.ledger", "calls.far"):
        bus.send(subject, b"x")
    await asyncio.sleep(0)
    assert (here, elsewhere) == (
        ["calls.ledger", "replies.abc.all", "heartbeats.ledger"],
        ["heartbeats.ledger", "calls.far"],
    )

    bus.send("calls.ledger", b"x")
    await leave[0]()
    for _ in range(2):
        await asyncio.sleep(0)
    assert (len(here), elsewhere[2:]) == (3, ["calls.ledger"])
