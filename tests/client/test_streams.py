"""Streams from a real server, over real connections."""

import asyncio

import pytest

from tallyhold_client import AsyncClient, Client, Retries
from tests.support.running import RunningTallyhold
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def server():
    with RunningTallyhold("--bus", "memory", "--sandbox", "--max-streams-per-player", "1") as server:
        yield server


@pytest.fixture
def sell(server):
    """Sells a lot for a player, who gets a message of it."""

    def sell(player):
        client.ledger.grant(player, {"wolf_pelt": 1})
        client.ledger.grant("buyer", {"coins": 20})
        listing = client.acting_for(player).auction.create("wolf_pelt", 1, total_price=20)
        return client.acting_for("buyer").auction.buy(listing.id).listing

    with Client(server.url, server.server_key) as client:
        yield sell


def test_a_stream_starts_when_it_is_entered_and_outlives_a_crash_of_the_server(server, sell):
    with Client(server.url, server.operator_key) as client:
        sell("ada")
        client.clock.advance(0)
        with client.acting_for("ada").inbox.follow() as messages:
            sold = [sell("ada")]
            server.kill()
            server.start()
            sold.append(sell("ada"))
            assert [next(messages).data["listing"] for _ in sold] == sold
        assert list(messages) == []


async def test_a_wait_that_is_cancelled_loses_nothing_and_closing_frees_the_connection(server, sell):
    async with AsyncClient(server.url, server.server_key, retries=Retries(attempts=5)) as client:
        # The player may have one stream, so the second round could not begin if the first were still open.
        for _ in range(2):
            async with client.acting_for("bob").inbox.follow() as messages:
                with pytest.raises(TimeoutError):
                    await asyncio.wait_for(anext(messages), 0.01)
                listing = sell("bob")
                assert (await anext(messages)).data["listing"] == listing


async def test_closing_a_stream_ends_the_task_that_reads_it(server, sell):
    async def read():
        async for message in messages:
            heard.append(message)

    heard = []
    async with AsyncClient(server.url, server.server_key) as client:
        async with client.acting_for("cy").inbox.follow() as messages:
            reading = asyncio.create_task(read())
            sell("cy")
            await eventually(lambda: heard)
        await reading
    assert [message.type for message in heard] == ["listing_sold"]
