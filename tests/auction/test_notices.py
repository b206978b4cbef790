import asyncio

import pytest

from tests.auction.trading import bid, edit, events, listed, sold
from tests.support.shopping import body, catalog, outcome
from tests.support.world import every_page, refused

WATCHLIST = "/v1/auction/watchlist"


async def watch(world, player, item="wolf_pelt"):
    return await world.acting_for(player).put(f"{WATCHLIST}/{item}")


async def unwatch(world, player, item="wolf_pelt"):
    return await world.acting_for(player).delete(f"{WATCHLIST}/{item}")


async def messages(world, kind):
    """Those of one type that the inbox has delivered to anyone, oldest first."""
    await world.advance(seconds=0)
    feed = await every_page(world.server, "/v1/feed", limit=500)
    return [message for message in reversed(feed) if message["type"] == kind]


async def told_of(world, listing):
    notices = await messages(world, "watched_item_listed")
    assert not any(notice["community"] for notice in notices)
    return sorted(notice["player"] for notice in notices if notice["data"]["listing"] == listing["id"])


async def announced(world):
    sales = await messages(world, "listing_sold")
    return sorted((sale["community"], sale["data"]["item"]) for sale in sales if sale["community"])


@pytest.mark.rule("AUC-12")
async def test_an_epic_or_rarer_sale_is_announced_in_the_named_community_or_else_the_first(world):
    await edit(world, "alice", communities=["north", "south"])
    await edit(world, "bob", communities=["east"])
    await sold(world, "alice", "bob", "wolf_pelt", community="south")
    await sold(world, "alice", "bob", "silver_ring")
    await sold(world, "alice", "bob", "troll_idol", 500)
    await sold(world, "alice", "bob", "dragon_scale", 5000, community="south")
    await sold(world, "hermit", "bob", "phoenix_feather", 5000)
    await world.grant("bob", coins=50_000)
    await bid(world, "bob", await listed(world, "alice", "world_seed", None, starting_bid=50_000), 50_000)
    await listed(world, "alice", "storm_crystal", 500)
    await world.advance(hours=24)
    assert await announced(world) == [
        ("north", "troll_idol"),
        ("north", "world_seed"),
        ("south", "dragon_scale"),
    ]
    (announcement,) = await every_page(world.server, "/v1/communities/south/announcements")
    assert (announcement["data"]["seller"], announcement["data"]["buyer"]) == ("alice", "bob")


@pytest.mark.rule("AUC-13")
async def test_a_player_watches_up_to_twenty_items(make_world):
    items = [f"item_{n:02}" for n in range(21)]
    world = await make_world(rules={"catalog.csv": catalog(**{item: {"tradable": "yes"} for item in items})})
    for item in [*items[:20], items[0]]:
        assert outcome(await watch(world, "bob", item)) == 200
    assert refused(await watch(world, "bob", items[20]), 409, "limit_reached")["limit"] == 20
    assert outcome(await watch(world, "bob", "no_such_item")) == (409, "not_tradable")
    for _ in range(2):
        assert len(body(await unwatch(world, "bob", items[0]))["items"]) == 19
    watched = body(await watch(world, "bob", items[20]))["items"]
    assert [each["item"] for each in watched] == items[1:]
    assert await every_page(world.acting_for("bob"), WATCHLIST, limit=7) == watched
    assert await every_page(world.acting_for("carol"), WATCHLIST) == []


@pytest.mark.rule("AUC-13")
async def test_watchers_are_told_of_others_listings_once_an_hour_for_a_seller_and_item(world):
    await watch(world, "alice")
    assert await told_of(world, await listed(world, "alice")) == []
    for player, item in (("bob", "wolf_pelt"), ("bob", "oak_plank"), ("carol", "wolf_pelt")):
        await watch(world, player, item)
    assert await told_of(world, await listed(world, "alice")) == ["bob", "carol"]

    await world.advance(minutes=59, seconds=59)
    await unwatch(world, "carol")
    assert await told_of(world, await listed(world, "alice")) == []
    assert await told_of(world, await listed(world, "alice", "oak_plank")) == ["bob"]
    assert await told_of(world, await listed(world, "dave")) == ["alice", "bob"]
    await world.advance(seconds=1)
    assert await told_of(world, await listed(world, "alice")) == ["bob"]
    inbox = await every_page(world.acting_for("carol"), "/v1/me/inbox")
    assert [(message["type"], message["data"]["seller"]) for message in inbox] == [
        ("watched_item_listed", "alice")
    ]


async def test_many_watchers_are_each_told_once_in_events_of_a_bounded_size(world):
    players = [f"fan{n:03}" for n in range(520)]
    await asyncio.gather(*(watch(world, player) for player in players))
    await asyncio.gather(*(unwatch(world, player) for player in players[:5]))
    await watch(world, "latecomer")
    listing = await listed(world, "alice")
    await world.restart(crash=True)
    assert await told_of(world, listing) == [*players[5:], "latecomer"]
    sizes = [len(each["watchers"]) for each in await events(world, "WatchedItemListed")]
    assert (len(sizes), max(sizes)) == (3, 250)


async def test_a_bid_names_whom_it_outbid_unless_that_is_the_bidder(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=20)
    await world.grant("carol", coins=30)
    for bidder, amount in (("bob", 10), ("bob", 20), ("carol", 30)):
        body(await bid(world, bidder, listing, amount), 201)
    assert [each["outbid"] for each in await events(world, "BidPlaced")] == [
        None,
        None,
        {"bidder": "bob", "amount": 20},
    ]
