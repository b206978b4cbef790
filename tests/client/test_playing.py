"""The client against the real services."""

from datetime import timedelta, timezone

import httpx
import pytest

from tallyhold_client import AsyncClient, Forbidden, Invalid, NotFound, Refused, Retries, Unauthenticated
from tallyhold_contracts.ledger import KeyedTransfer, Move
from tests.support.world import SERVER_KEY, START


def fee(amount, player="alice"):
    return [Move(source=f"player:{player}", target="world:fees", asset="coins", amount=amount)]


async def test_a_player_buys_wears_and_sells(client):
    await client.ledger.grant("alice", {"coins": 5000, "wolf_pelt": 3, "oak_plank": 1})
    alice = client.acting_for("alice")

    await alice.shop.save_cart({"weapon_1": 1, "shield": 1})
    cost = (await alice.shop.cart()).total
    bought = await alice.shop.check_out(max_total=cost)
    assert (await alice.wear("weapon", "weapon_1")).equipment["weapon"].item == "weapon_1"
    assert (await alice.use_boost("shield")).ends_at == START + timedelta(minutes=240)
    assert (await alice.shop.sell({"wolf_pelt": 2})).total == {"coins": 24}
    assert (await alice.shop.sell_all("common")).total == {"coins": 32}

    wallet = await alice.wallet()
    assert wallet.balances == {"coins": 5000 - cost["coins"] + 56}
    assert [held.asset for held in wallet.held] == ["weapon_1"]
    assert await alice.shop.trade(bought.id) == bought


async def test_a_refusal_carries_its_code_figures_and_key(client):
    await client.ledger.grant("alice", {"coins": 40})
    with pytest.raises(Refused) as caught:
        await client.ledger.transfer("fee", fee(100), key="fee-1")
    error = caught.value
    assert (error.status, error.code, error.key) == (409, "insufficient_funds", "fee-1")
    assert error.figures.items() >= {"asset": "coins", "balance": 40, "needed": 100}.items()
    assert not error.figures.keys() & {"type", "title", "status", "code", "detail"}


async def test_each_kind_of_error_has_its_class(client):
    with pytest.raises(Unauthenticated):
        await client.with_credential("not-a-key").clock.read()
    with pytest.raises(Forbidden):
        await client.with_credential(SERVER_KEY).clock.advance(1)
    with pytest.raises(NotFound):
        await client.ledger.get_transfer("7-abc")
    with pytest.raises(Invalid) as caught:
        await client.acting_for("alice").shop.buy({"shield": 0})
    assert caught.value.figures == {"field": "lines[0].quantity"}


async def test_a_caller_s_key_pays_once_and_no_key_pays_each_time(client, world):
    first, repeat = [await client.ledger.grant("alice", {"coins": 5}, key="quête-7") for _ in range(2)]
    assert first == repeat
    assert await anext(client.ledger.transfers(key="quête-7")) == first
    for _ in range(2):
        await client.ledger.grant("alice", {"coins": 100})
    assert await world.balances("player:alice") == {"coins": 205}


async def test_a_purchase_whose_answer_is_lost_is_made_once(world):
    class LosesTwoAnswers(httpx.ASGITransport):
        sent = 0

        async def handle_async_request(self, request):
            response = await super().handle_async_request(request)
            self.sent += 1
            if self.sent <= 2:
                raise httpx.ReadError("connection reset")
            return response

    await world.grant("alice", coins=10_000)
    transport, retries = LosesTwoAnswers(world.app), Retries(first_pause_seconds=0)
    async with AsyncClient("http://world", SERVER_KEY, transport=transport, retries=retries) as client:
        trade = await client.acting_for("alice").shop.buy({"shield": 1})
    assert transport.sent == 3
    assert await world.balances("player:alice") == {"coins": 10_000 - trade.total["coins"], "shield": 1}


async def test_a_list_runs_through_every_page_with_its_filters(client):
    for amount in range(1, 8):
        await client.ledger.grant("alice", {"coins": amount, "gold": 99})
    history = client.acting_for("alice").wallet_history(asset="coins", limit=3)
    assert [line.change async for line in history] == [7, 6, 5, 4, 3, 2, 1]
    second = await history.page((await history.page()).next)
    assert [line.change for line in second.items] == [4, 3, 2]


async def test_ids_text_and_times_reach_the_server_as_they_are(client):
    player, reference = "steam|7:a@b.c", "a&b=c #d+e%20?é"
    await client.ledger.grant(player, {"coins": 9})
    await client.clock.advance(3600)
    paid = await client.ledger.transfer("fee", fee(2, player), reference=reference, metadata={"a": None})
    assert paid.metadata == {"a": None}
    assert [each async for each in client.ledger.transfers(reference=reference)] == [paid]
    before = (START + timedelta(minutes=30)).astimezone(timezone(timedelta(hours=2)))
    assert (await client.ledger.account(f"player:{player}", at=before)).balances == {"coins": 9}
    assert (await client.players.get(player)).id == player


async def test_an_edit_leaves_what_it_omits_and_erases_what_it_sets_to_none(client):
    await client.players.edit("alice", name="Alice", vip_until=START + timedelta(days=1))
    player = await client.players.edit("alice", vip_until=None)
    assert (player.name, player.vip) == ("Alice", False)


async def test_a_check_moves_nothing_and_a_batch_keeps_each_refusal_s_figures(client):
    await client.ledger.grant("alice", {"coins": 10})
    assert (await client.ledger.check("fee", fee(7))).balances_after == {"player:alice": {"coins": 3}}
    transfers = [KeyedTransfer(key=key, reason="fee", moves=fee(7)) for key in "ab"]
    made, refused = (await client.ledger.batch(transfers)).results
    assert (made.status, refused.code, refused.model_extra["balance"]) == (201, "insufficient_funds", 3)


async def test_a_token_acts_for_its_player_whoever_the_key_acted_for(client):
    token = (await client.tokens.issue("bob")).token
    assert (await client.acting_for("alice").with_credential(token).me()).id == "bob"


async def test_a_lot_is_quoted_watched_bid_for_and_taken_down(client):
    await client.ledger.grant("alice", {"wolf_pelt": 8})
    await client.ledger.grant("bob", {"coins": 60})
    alice, bob = client.acting_for("alice"), client.acting_for("bob")
    await bob.auction.watch("wolf_pelt")
    assert (await alice.auction.quote("wolf_pelt", 8, total_price=100)).net == 95

    listing = await alice.auction.create("wolf_pelt", 8, starting_bid=50, duration_hours=72)
    assert [each async for each in bob.auction.search("wolf", sort="-unit_price")] == [listing]
    assert (await bob.auction.bid(listing.id, 60)).top_bidder == "bob"
    assert (await client.auction.take_down(listing.id, "Stolen goods")).status == "cancelled"

    await client.clock.advance(0)
    assert [message.type async for message in bob.inbox.messages()] == ["bid_refunded", "watched_item_listed"]
    assert (await bob.wallet()).balances == {"coins": 60}
