"""Never run. mypy checks it, and in strict mode objects to an `ignore` that hides no error."""

from collections.abc import AsyncIterator, Iterator
from typing import assert_type

from raffle.client import RaffleClient
from raffle.messages import TicketsBought, WinnerDrawn
from tallyhold_client import AsyncClient, AsyncPages, AsyncStream, Client, Pages, Stream
from tallyhold_contracts.inbox import InboxMessage, MessagePage
from tallyhold_contracts.ledger import Wallet
from tallyhold_contracts.messages import Page
from tallyhold_contracts.shop import Offer, Trade


def blocking(client: Client) -> Iterator[Offer]:
    assert_type(client.acting_for("alice"), Client)
    assert_type(client.acting_for("alice").wallet(), Wallet)
    assert_type(client.shop.buy({"shield": 1}, key="order-7"), Trade)
    assert_type(client.shop.offers(), Pages[Offer, Page[Offer]])
    assert_type(client.shop.offers().page(), Page[Offer])
    assert_type(next(client.inbox.feed()), InboxMessage)
    assert_type(client.inbox.feed().page(), MessagePage)
    assert_type(client.inbox.follow(), Stream[InboxMessage])
    assert_type(RaffleClient(client).buy(2), TicketsBought)
    assert_type(next(RaffleClient(client).winners()), WinnerDrawn)
    RaffleClient(client).buy("two")  # type: ignore[arg-type]
    client.shop.buy({"shield": "one"})  # type: ignore[dict-item]
    client.auction.search(sort="cheapest")  # type: ignore[arg-type]
    client.players.edit("alice", frozen="yes")  # type: ignore[arg-type]
    client.ledger.transfers(acount="player:alice")  # type: ignore[call-arg]
    return client.shop.offers()


async def awaiting(client: AsyncClient) -> AsyncIterator[Offer]:
    assert_type(client.acting_for("alice"), AsyncClient)
    assert_type(await client.acting_for("alice").wallet(), Wallet)
    assert_type(await client.shop.buy({"shield": 1}, key="order-7"), Trade)
    assert_type(client.shop.offers(), AsyncPages[Offer, Page[Offer]])
    assert_type(await client.shop.offers().page(), Page[Offer])
    assert_type(client.inbox.follow(), AsyncStream[InboxMessage])
    assert_type(await RaffleClient(client).buy(2), TicketsBought)
    assert_type(await anext(RaffleClient(client).winners()), WinnerDrawn)
    client.shop.buy({"shield": 1})  # type: ignore[unused-coroutine]
    iter(client.shop.offers())  # type: ignore[call-overload]
    return client.shop.offers()
