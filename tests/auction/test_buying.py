import asyncio
from collections import Counter

import pytest

from tests.auction.trading import (
    FULL,
    bid,
    cancel,
    edit,
    events,
    found,
    held,
    listed,
    look,
    offer,
    purchase,
    quote,
    spend,
    take_down,
    transfers,
)
from tests.support.shopping import body, buy, catalog, cosmetic, outcome, wallet
from tests.support.world import refused

CLOSED = (409, "listing_closed")
CROWN = {
    "catalog.csv": catalog(crown=cosmetic(100, unique="yes", tradable="yes")),
    "shop.toml": "sale_items = 0",
}


def changes(transfer):
    """What a transfer did to each account, by asset."""
    net = Counter()
    for move in transfer["moves"]:
        net[move["from"], move["asset"]] -= move["amount"]
        net[move["to"], move["asset"]] += move["amount"]
    return {key: amount for key, amount in net.items() if amount}


@pytest.mark.rule("AUC-9")
async def test_a_purchase_is_one_final_transfer(world):
    listing = await listed(world, "alice", quantity=3)
    await world.grant("bob", coins=100)
    answer = body(await purchase(world, "bob", listing), 201)
    assert (answer["listing"], answer["total_price"], answer["tax"]) == (listing["id"], 100, 5)
    _, sale = await transfers(world, listing)
    assert changes(sale) == {
        ("player:bob", "coins"): -100,
        ("player:alice", "coins"): 95,
        ("world:auction_tax", "coins"): 5,
        (f"escrow:listed:{listing['id']}:alice", "wolf_pelt"): -3,
        ("player:bob", "wolf_pelt"): 3,
    }
    assert [outcome(await cancel(world, listing)), outcome(await take_down(world, listing))] == [CLOSED] * 2
    reversal = await world.operator.post(f"/v1/transfers/{sale['id']}/reversal", json={"note": "Regret"})
    assert outcome(reversal) == (403, "forbidden")


@pytest.mark.rule("AUC-9")
async def test_a_buyer_a_coin_short_leaves_the_listing_to_one_with_exactly_the_price(world):
    listing = await listed(world, "alice")
    await world.grant("short", coins=99)
    await world.grant("exact", coins=100)
    problem = refused(await purchase(world, "short", listing), 409, "insufficient_funds")
    assert (problem["asset"], problem["balance"], problem["needed"]) == ("coins", 99, 100)
    assert await found(world) == [listing["id"]]
    answers = await asyncio.gather(*(purchase(world, buyer, listing) for buyer in ["short"] * 5 + ["exact"]))
    assert outcome(answers[-1]) == 201
    assert (await wallet(world, "short"), await wallet(world, "exact")) == ({"coins": 99}, {"wolf_pelt": 1})


@pytest.mark.rule("AUC-9")
async def test_nobody_buys_or_bids_on_their_own_listing(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("alice", coins=100)
    assert outcome(await purchase(world, "alice", listing)) == (409, "own_listing")
    assert outcome(await bid(world, "alice", listing, 10)) == (409, "own_listing")
    assert await look(world, listing) == listing


@pytest.mark.rule("AUC-9")
async def test_of_twelve_racing_buyers_one_gets_the_lot_and_eleven_keep_their_money(make_world, database_url):
    world = await make_world(database_url=database_url)
    listing, buyers = await listed(world, "alice"), [f"buyer{n}" for n in range(12)]
    for buyer in buyers:
        await world.grant(buyer, coins=100)
    answers = await asyncio.gather(*(purchase(world, buyer, listing) for buyer in buyers))
    assert Counter(map(outcome, answers)) == {201: 1, CLOSED: 11}
    for buyer, answer in zip(buyers, answers, strict=True):
        assert await wallet(world, buyer) == ({"wolf_pelt": 1} if answer.is_success else {"coins": 100})
    assert await wallet(world, "alice") == {"coins": 95}


@pytest.mark.rule("AUC-9")
@pytest.mark.parametrize("first", range(3))
async def test_of_a_buyer_a_cancel_and_an_expiry_that_race_one_wins(world, first):
    listing = await listed(world, "alice")
    await world.grant("bob", coins=100)
    racers = [purchase(world, "bob", listing), cancel(world, listing), world.advance(hours=24)]
    tasks = {racer: asyncio.ensure_future(racer) for racer in racers[first:] + racers[:first]}
    bought, cancelled, _ = [await tasks[racer] for racer in racers]
    assert (
        outcome(bought),
        outcome(cancelled),
        await wallet(world, "alice"),
        await wallet(world, "bob"),
    ) == {
        "sold": (201, CLOSED, {"coins": 95}, {"wolf_pelt": 1}),
        "cancelled": (CLOSED, 200, {"wolf_pelt": 1}, {"coins": 100}),
        "expired": (CLOSED, CLOSED, {"wolf_pelt": 1}, {"coins": 100}),
    }[(await look(world, listing))["status"]]


@pytest.mark.rule("AUC-15")
async def test_each_bid_beats_the_last_by_five_percent_and_refunds_it_in_one_transfer(world):
    listing = await listed(world, "alice", total_price=None, starting_bid=101)
    for bidder in ("bob", "carol"):
        await world.grant(bidder, coins=600)
    assert outcome(await purchase(world, "bob", listing)) == (409, "bids_only")
    assert refused(await bid(world, "bob", listing, 100), 409, "bid_too_low")["min_bid"] == 101
    assert body(await bid(world, "bob", listing, 101), 201)["top_bid"] == 101
    assert await held(world, "bob") == [("bid", listing["id"], "coins", 101)]
    assert outcome(await cancel(world, listing)) == (409, "has_bids")

    assert refused(await bid(world, "carol", listing, 106), 409, "bid_too_low")["min_bid"] == 107
    assert refused(await bid(world, "carol", listing, 501), 422, "invalid")["max_bid"] == 500
    assert outcome(await bid(world, "pauper", listing, 200)) == (409, "insufficient_funds")
    assert outcome(await bid(world, "carol", listing, 107)) == 201
    assert changes((await transfers(world, listing))[-1]) == {
        (f"escrow:bid:{listing['id']}:bob", "coins"): -101,
        ("player:bob", "coins"): 101,
        ("player:carol", "coins"): -107,
        (f"escrow:bid:{listing['id']}:carol", "coins"): 107,
    }
    assert (await world.verify()).problems == []

    await world.advance(hours=24)
    ended = await look(world, listing)
    assert (ended["status"], ended["buyer"], ended["sold_for"], ended["tax"]) == ("sold", "carol", 107, 6)
    assert [await wallet(world, player) for player in ("alice", "bob", "carol")] == [
        {"coins": 101},
        {"coins": 600},
        {"coins": 493, "wolf_pelt": 1},
    ]
    assert len(await transfers(world, listing)) == 4


@pytest.mark.rule("AUC-15")
async def test_a_bid_in_the_last_two_minutes_moves_the_end(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=100)
    await world.advance(hours=23, minutes=57, seconds=59)
    assert body(await bid(world, "bob", listing, 10), 201)["expires_at"] == "2030-01-08T12:00:00Z"
    await world.advance(seconds=91)
    assert body(await bid(world, "bob", listing, 20), 201)["expires_at"] == "2030-01-08T12:01:30Z"
    await world.advance(seconds=119)
    assert await found(world) == [listing["id"]]
    await world.advance(seconds=1)
    assert outcome(await bid(world, "bob", listing, 30)) == CLOSED
    assert await wallet(world, "bob") == {"coins": 80, "wolf_pelt": 1}


@pytest.mark.rule("AUC-15")
async def test_buying_at_once_refunds_the_top_bid_and_a_bid_at_the_price_buys(world):
    first, second = [await listed(world, "alice", starting_bid=10) for _ in range(2)]
    await world.grant("bob", coins=100)
    await world.grant("carol", coins=100)
    await bid(world, "bob", first, 60)
    assert outcome(await purchase(world, "carol", first)) == 201
    assert (await wallet(world, "bob"), len(await transfers(world, first))) == ({"coins": 100}, 3)

    assert body(await bid(world, "bob", second, 99), 201)["min_bid"] == 100
    won = body(await bid(world, "bob", second, 150), 201)
    assert (won["status"], won["sold_for"]) == ("sold", 100)
    assert (await wallet(world, "bob"), await held(world, "bob")) == ({"wolf_pelt": 1}, [])
    assert [sale["outbid"] for sale in await events(world, "ListingSold")] == [
        {"bidder": "bob", "amount": 60},
        None,
    ]


async def test_a_starting_bid_is_bounded_as_a_price_is_and_without_one_nobody_bids(world):
    assert outcome(await offer(world, "alice", "silver_ring", None, starting_bid=49)) == (422, "invalid")
    assert outcome(await bid(world, "bob", await listed(world, "alice"), 50)) == (409, "no_bidding")
    assert outcome(await bid(world, "bob", {"id": "nothing"}, 50)) == (404, "not_found")


async def test_of_equal_bids_that_race_one_stands(world):
    listing, bidders = await listed(world, "alice", starting_bid=10), [f"bidder{n}" for n in range(8)]
    for bidder in bidders:
        await world.grant(bidder, coins=50)
    answers = await asyncio.gather(*(bid(world, bidder, listing, 50) for bidder in bidders))
    assert Counter(map(outcome, answers)) == {201: 1, (409, "bid_too_low"): 7}
    assert [await wallet(world, bidder) for bidder in bidders].count({"coins": 50}) == 7


@pytest.mark.rule("AUC-16")
async def test_a_takedown_gives_the_seller_and_the_bidder_theirs_back_once(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=50)
    await bid(world, "bob", listing, 50)
    assert outcome(await take_down(world, listing, note="")) == (422, "invalid")
    answers = await asyncio.gather(take_down(world, listing, "Stolen"), take_down(world, listing, "Stolen"))
    assert Counter(map(outcome, answers)) == {200: 1, CLOSED: 1}
    for _ in range(2):
        assert (await wallet(world, "alice"), await wallet(world, "bob")) == ({"wolf_pelt": 1}, {"coins": 50})
        await world.advance(days=2)
    assert (await look(world, listing))["status"] == "cancelled"
    assert [each["note"] for each in await events(world, "ListingTakenDown")] == ["Stolen"]


@pytest.mark.rule("PLY-6")
async def test_a_frozen_sellers_listings_are_neither_bought_nor_bid_on_and_end_unsold(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=200)
    await bid(world, "bob", listing, 50)
    await edit(world, "alice", frozen=True)
    assert outcome(await purchase(world, "bob", listing)) == (409, "seller_frozen")
    assert outcome(await bid(world, "bob", listing, 60)) == (409, "seller_frozen")
    assert outcome(await cancel(world, listing)) == (403, "frozen")
    await world.advance(hours=24)
    assert (await look(world, listing))["status"] == "expired"
    assert (await wallet(world, "alice"), await wallet(world, "bob")) == ({"wolf_pelt": 1}, {"coins": 200})


@pytest.mark.rule("PLY-6")
async def test_a_frozen_player_cannot_trade_but_can_look_and_be_refunded(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=200, wolf_pelt=1)
    await world.grant("carol", coins=60)
    await bid(world, "bob", listing, 50)
    await edit(world, "bob", frozen=True)
    bob = world.acting_for("bob")

    assert [
        outcome(await offer(world, "bob")),
        outcome(await purchase(world, "bob", listing)),
        outcome(await bid(world, "bob", listing, 60)),
        outcome(await bob.put("/v1/auction/watchlist/wolf_pelt")),
        outcome(await bob.delete("/v1/auction/watchlist/wolf_pelt")),
    ] == [(403, "frozen")] * 5
    for path in ("auction/listings", "auction/watchlist", "auction/stats", "auction/history", "me/inbox"):
        assert outcome(await bob.get(f"/v1/{path}")) == 200, path
    assert outcome(await bid(world, "carol", listing, 60)) == 201
    assert await wallet(world, "bob") == {"coins": 200, "wolf_pelt": 1}


@pytest.mark.rule("PLY-6")
async def test_a_guest_only_looks_unless_the_rules_allow_more(world):
    listing, guest = await listed(world, "alice", starting_bid=10), "guest:1"
    await world.grant(guest, coins=100, wolf_pelt=1)

    async def attempts():
        return [
            outcome(await quote(world, guest)),
            outcome(await offer(world, guest)),
            outcome(await world.acting_for(guest).put("/v1/auction/watchlist/wolf_pelt")),
            outcome(await bid(world, guest, listing, 10)),
            outcome(await purchase(world, guest, listing)),
        ]

    assert await attempts() == [(403, "forbidden")] * 5
    await world.apply_rules({"auction.toml": "allow_guests = true"})
    assert await attempts() == [200, 201, 200, 201, 201]


async def test_a_sellers_full_wallet_refuses_a_purchase_and_leaves_the_listing_open(world):
    listing = await listed(world, "alice")
    await world.grant("alice", coins=FULL)
    await world.grant("bob", coins=100)
    assert outcome(await purchase(world, "bob", listing)) == (409, "balance_limit")
    await spend(world, "alice", coins=100)
    assert outcome(await purchase(world, "bob", listing)) == 201


async def test_a_bidder_with_a_full_wallet_is_outbid_and_stays_owed(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=10)
    await bid(world, "bob", listing, 10)
    await world.grant("bob", coins=FULL)
    await world.grant("carol", coins=20)
    assert body(await bid(world, "carol", listing, 20), 201)["top_bidder"] == "carol"
    assert await held(world, "bob") == [("bid", listing["id"], "coins", 10)]
    assert (await world.verify()).problems == []

    await world.restart(crash=True)
    await spend(world, "bob", coins=FULL)
    await world.advance(seconds=0)
    assert (await wallet(world, "bob"), await held(world, "bob")) == ({"coins": 10}, [])


async def test_a_winner_gets_the_lot_while_a_seller_with_a_full_wallet_stays_owed(world):
    listing = await listed(world, "alice", starting_bid=40)
    await world.grant("bob", coins=40)
    await bid(world, "bob", listing, 40)
    await world.grant("alice", coins=FULL)
    await world.advance(hours=24)
    assert ((await look(world, listing))["status"], await wallet(world, "bob")) == ("sold", {"wolf_pelt": 1})
    assert (await world.verify()).problems == []

    await spend(world, "alice", coins=FULL)
    await world.advance(seconds=0)
    assert (await wallet(world, "alice"), await world.balances("world:auction_tax")) == (
        {"coins": 38},
        {"coins": 2},
    )


async def test_items_that_a_full_wallet_cannot_take_back_hold_up_no_refund(world):
    listing = await listed(world, "alice", starting_bid=40)
    await world.grant("bob", coins=40)
    await bid(world, "bob", listing, 40)
    await world.grant("alice", wolf_pelt=FULL)
    assert outcome(await take_down(world, listing)) == 200
    assert await wallet(world, "bob") == {"coins": 40}
    await spend(world, "alice", wolf_pelt=FULL)
    await world.advance(seconds=0)
    assert await wallet(world, "alice") == {"wolf_pelt": 1}


@pytest.mark.rule("SHOP-10")
async def test_a_unique_item_in_its_owners_listing_is_still_owned(make_world):
    world = await make_world(rules=CROWN)
    alices, bobs = [await listed(world, seller, "crown", starting_bid=10) for seller in ("alice", "bob")]
    await world.grant("alice", coins=300)
    assert outcome(await buy(world, "alice", crown=1)) == (409, "already_owned")
    assert outcome(await purchase(world, "alice", bobs)) == (409, "already_owned")
    assert outcome(await bid(world, "alice", bobs, 10)) == (409, "already_owned")
    assert outcome(await offer(world, "alice", "crown", quantity=2)) == (422, "invalid")

    await world.grant("carol", coins=200)
    assert outcome(await purchase(world, "carol", alices)) == 201
    assert outcome(await purchase(world, "carol", bobs)) == (409, "already_owned")
    assert outcome(await buy(world, "alice", crown=1)) == 201


async def test_the_top_bidder_on_two_copies_of_a_unique_item_wins_one(make_world):
    world = await make_world(rules=CROWN)
    listings = [await listed(world, seller, "crown", starting_bid=10) for seller in ("alice", "bob")]
    await world.grant("carol", coins=40)
    for listing in listings:
        assert outcome(await bid(world, "carol", listing, 20)) == 201
    await world.advance(hours=24)
    assert {(await look(world, listing))["status"] for listing in listings} == {"sold", "expired"}
    assert await wallet(world, "carol") == {"coins": 20, "crown": 1}
    assert [await wallet(world, "alice"), await wallet(world, "bob")] in (
        [{"coins": 19}, {"crown": 1}],
        [{"crown": 1}, {"coins": 19}],
    )
