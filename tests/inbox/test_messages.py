import pytest

from tests.support.world import every_page, ok, refused

LISTINGS = "/v1/auction/listings"
STREAM = "/v1/me/inbox/stream"
AS_WATCHER = {"Tallyhold-Player": "watcher"}


async def sell(world, seller, item="wolf_pelt", **terms):
    await world.grant(seller, **{item: 1})
    lot = {"item": item, "quantity": 1, "currency": "coins", "total_price": 100, "duration_hours": 24}
    return ok(await world.acting_for(seller).post(LISTINGS, json=lot | terms))["id"]


async def buy(world, buyer, listing):
    await world.grant(buyer, coins=1000)
    ok(await world.acting_for(buyer).post(f"{LISTINGS}/{listing}/purchase"))


async def bid(world, bidder, listing, amount):
    await world.grant(bidder, coins=amount)
    ok(await world.acting_for(bidder).post(f"{LISTINGS}/{listing}/bids", json={"amount": amount}))


async def sell_rare(world, seller, community):
    ok(await world.server.patch(f"/v1/players/{seller}", json={"communities": [community]}))
    listing = await sell(world, seller, "storm_crystal", total_price=1000)
    await buy(world, "collector", listing)
    return listing


async def watch(world, player):
    ok(await world.acting_for(player).put("/v1/auction/watchlist/wolf_pelt"))


async def listed(world, path, player="anyone"):
    """Oldest first, once the inbox has caught up."""
    await world.advance()
    return (await every_page(world.acting_for(player), path))[::-1]


async def inbox(world, player):
    return await listed(world, "/v1/me/inbox", player)


async def told(world, player):
    return [(message["type"], message["data"]) for message in await inbox(world, player)]


def pelt(listing, **more):
    item = {"item": "wolf_pelt", "name": "Wolf Pelt", "rarity": "common", "quantity": 1}
    return {"listing": listing, "seller": "sam", **item, "currency": "coins", **more}


@pytest.mark.rule("BOX-1")
async def test_each_event_is_told_once_to_those_whom_it_concerns(make_world, database_url):
    world = await make_world(database_url=database_url)
    unsold = await sell(world, "sam")
    sold = await sell(world, "sam", starting_bid=10)
    await bid(world, "bea", sold, 10)
    await world.restart(crash=True)
    await bid(world, "bob", sold, 20)
    await world.stop_service("inbox")
    await buy(world, "carl", sold)
    await watch(world, "watcher")
    await sell_rare(world, "rita", "north")
    await world.start_service("inbox")
    await world.advance(hours=24)
    watched = await sell(world, "sam")
    await world.restart(crash=True)

    assert await told(world, "sam") == [
        ("listing_sold", pelt(sold, buyer="carl", total_price=100, tax=5, net=95)),
        ("listing_expired", pelt(unsold)),
    ]
    assert await told(world, "bea") == [("outbid", pelt(sold, refunded=10, top_bid=20, status="open"))]
    assert await told(world, "bob") == [("outbid", pelt(sold, refunded=20, top_bid=100, status="sold"))]
    offer = pelt(watched, total_price=100, starting_bid=None, expires_at="2030-01-09T12:00:00Z")
    assert await told(world, "watcher") == [("watched_item_listed", offer)]
    assert await told(world, "carl") == []

    (announcement,) = await listed(world, "/v1/communities/north/announcements")
    assert (announcement["type"], announcement["player"], announcement["community"]) == (
        "listing_sold",
        None,
        "north",
    )
    assert (announcement["data"]["item"], announcement["data"]["total_price"]) == ("storm_crystal", 1000)
    assert await listed(world, "/v1/communities/south/announcements") == []


async def test_the_top_bidder_is_told_of_a_win(world):
    listing = await sell(world, "sam", starting_bid=10)
    await bid(world, "bea", listing, 10)
    await bid(world, "bea", listing, 40)
    await world.advance(days=2)
    assert await told(world, "bea") == [("listing_won", pelt(listing, buyer="bea", total_price=40))]
    assert await told(world, "sam") == [
        ("listing_sold", pelt(listing, buyer="bea", total_price=40, tax=2, net=38))
    ]
    assert [message["at"] for message in await inbox(world, "sam")] == ["2030-01-08T12:00:00Z"]


async def test_a_bidder_is_told_when_a_listing_ends_without_a_sale(world):
    taken_down, frozen = [await sell(world, "sam", starting_bid=10) for _ in range(2)]
    await bid(world, "bea", taken_down, 10)
    await bid(world, "bea", frozen, 20)
    ok(await world.operator.post(f"{LISTINGS}/{taken_down}/takedown", json={"note": "Stolen\ngoods"}))
    ok(await world.server.patch("/v1/players/sam", json={"frozen": True}))
    await world.advance(days=1)
    assert await told(world, "bea") == [
        ("bid_refunded", pelt(taken_down, refunded=10)),
        ("bid_refunded", pelt(frozen, refunded=20)),
    ]
    assert await told(world, "sam") == [
        ("listing_taken_down", pelt(taken_down, note="Stolen\ngoods")),
        ("listing_expired", pelt(frozen)),
    ]


@pytest.mark.rule("BOX-2")
async def test_an_inbox_is_listed_streamed_and_resumed_and_keeps_its_newest_500(world, gateway):
    await watch(world, "watcher")
    stream = await gateway.listen(STREAM, AS_WATCHER)
    await sell(world, "s1")
    (first,) = await stream.events(1)
    assert [first.data] == await inbox(world, "watcher")
    await stream.close()

    sellers = [f"s{number}" for number in range(2, 502)]
    for seller in sellers:
        await sell(world, seller)
    kept = await inbox(world, "watcher")
    assert [message["data"]["seller"] for message in kept] == sellers
    resumed = await gateway.listen(STREAM, AS_WATCHER | {"Last-Event-ID": first.id})
    assert await resumed.events(500) == [(message["id"], message["type"], message) for message in kept]

    await sell(world, "s502")
    assert (await resumed.events(1))[0].data["data"]["seller"] == "s502"
    gap, oldest = await (await gateway.listen(STREAM, AS_WATCHER, after=first.id)).events(2)
    assert (gap.type, oldest.data["data"]["seller"]) == ("gap", "s3")


@pytest.mark.rule("BOX-3")
async def test_one_feed_has_every_message_and_keeps_it_30_days(world, gateway):
    stream = await gateway.listen("/v1/feed/stream")
    watchers = [f"w{number}" for number in range(8)]
    for watcher in watchers:
        await watch(world, watcher)
    await buy(world, "bea", await sell(world, "sam"))
    live = await stream.events(9)
    await stream.close()

    await sell_rare(world, "rita", "north")
    await world.advance()
    await world.grant("bea", heist_reset=1)
    ok(await world.acting_for("bea").post("/v1/me/boosts", json={"item": "heist_reset"}))
    resumed = await (await gateway.listen("/v1/feed/stream", after=live[-1].id)).events(3)
    messages = [event.data for event in live + resumed]
    assert [(each["type"], each["player"], each["community"]) for each in messages] == [
        *(("watched_item_listed", watcher, None) for watcher in watchers),
        ("listing_sold", "sam", None),
        ("listing_sold", "rita", None),
        ("listing_sold", None, "north"),
        ("boost_triggered", "bea", None),
    ]
    assert len({each["id"] for each in messages}) == 12
    in_inboxes = [each for player in [*watchers, "sam", "rita"] for each in await inbox(world, player)]
    assert messages[:11] == in_inboxes + await listed(world, "/v1/communities/north/announcements")

    await world.advance(days=30, seconds=-1)
    assert await listed(world, "/v1/feed") == messages
    await world.advance(seconds=1)
    assert await listed(world, "/v1/feed") == []
    assert len(await inbox(world, "sam")) == 1


async def test_a_community_named_like_another_box_has_its_own(world, gateway):
    names = ["feed", "rita", "a.*.> é"]
    streams = [await gateway.listen(f"/v1/communities/{name}/announcements/stream") for name in names]
    for name, stream in zip(names, streams, strict=True):
        await sell_rare(world, "rita", name)
        (event,) = await stream.events(1)
        assert await listed(world, f"/v1/communities/{name}/announcements") == [event.data]
    assert [message["player"] for message in await inbox(world, "rita")] == ["rita"] * 3


async def test_one_player_cannot_use_the_id_or_cursor_of_another(world, gateway):
    await watch(world, "watcher")
    for seller in ("sam", "sue"):
        await sell(world, seller)
    await world.advance()
    page = ok(await world.acting_for("watcher").get("/v1/me/inbox", params={"limit": 1}))
    as_bob = {"Tallyhold-Player": "bob"}
    refused(await gateway.get(STREAM, as_bob, after=page["last_event_id"]), 422, "invalid")
    refused(await gateway.get("/v1/me/inbox", as_bob, cursor=page["next"]), 422, "invalid")


async def test_a_lower_limit_applies_from_the_next_message(world):
    await watch(world, "watcher")
    for seller in "abcd":
        await sell(world, seller)
    await world.advance()
    await world.apply_rules({"inbox.toml": "messages_kept = 2"})
    assert len(await inbox(world, "watcher")) == 4
    await sell(world, "e")
    assert [message["data"]["seller"] for message in await inbox(world, "watcher")] == ["d", "e"]
