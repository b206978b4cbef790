import pytest

from tests.auction.trading import bid, cancel, listed, sold
from tests.support.shopping import body, outcome
from tests.support.world import every_page

STATS = "/v1/auction/stats"


async def stats(world, **query):
    return body(await world.acting_for("visitor").get(STATS, params=query))


def figures(answer):
    names = (
        "sales",
        "units",
        "volume",
        "lowest_unit_price",
        "median_unit_price",
        "highest_unit_price",
        "trend",
    )
    return tuple(answer[name] for name in names)


@pytest.mark.rule("AUC-14")
async def test_statistics_cover_the_market_and_each_item_and_currency(world):
    assert figures(await stats(world)) == (0, 0, 0, None, None, None, "steady")
    await sold(world, "alice", "bob", "wolf_pelt", 25, quantity=2)
    await sold(world, "alice", "bob", "wolf_pelt", 35)
    await sold(world, "alice", "bob", "wolf_pelt", 4, currency="shards")
    await cancel(world, await listed(world, "alice", "wolf_pelt", 500))
    await world.advance(hours=12)
    await sold(world, "alice", "bob", "wolf_pelt", 30, quantity=3)
    await sold(world, "alice", "bob", "silver_ring", 200)

    pelts = await stats(world, item="wolf_pelt", currency="coins")
    assert figures(pelts) == (3, 6, 90, 10, 12.5, 35, "down")
    assert [tuple(day.values()) for day in pelts["daily"]] == [
        ("2030-01-07", 2, 3, 60, 12.5, 20, 35),
        ("2030-01-08", 1, 3, 30, 10, 10, 10),
    ]
    assert figures(await stats(world, item="wolf_pelt", currency="shards")) == (1, 1, 4, 4, 4, 4, "steady")
    assert figures(await stats(world)) == (4, 7, 290, 10, 23.75, 200, "up")

    await world.advance(days=29)
    later = await stats(world)
    assert ([day["day"] for day in later["daily"]], later["volume"]) == (["2030-01-08"], 290)


async def test_the_median_is_of_the_last_200_sales_and_a_day_is_in_server_time(make_world):
    world = await make_world(rules={"world.toml": 'timezone = "Pacific/Auckland"'})
    for price in range(1, 211):
        await sold(world, "alice", "bob", total_price=price)
    answer = await stats(world)
    assert figures(answer) == (210, 210, 22_155, 1, 110.5, 210, "steady")
    assert [day["day"] for day in answer["daily"]] == ["2030-01-08"]


async def test_statistics_of_a_misspelt_item_or_currency_are_refused(world):
    visitor = world.acting_for("visitor")
    assert outcome(await visitor.get(STATS, params={"item": "wolf_pelts"})) == (404, "not_found")
    assert outcome(await visitor.get(STATS, params={"currency": "coin"})) == (422, "invalid")


@pytest.mark.rule("AUC-14")
async def test_a_player_lists_their_own_purchases_sales_and_open_listings(world):
    sale = await sold(world, "alice", "bob")
    await sold(world, "bob", "carol")
    unsold = await listed(world, "alice")
    await cancel(world, unsold)
    won = await listed(world, "bob", starting_bid=30)
    await bid(world, "alice", won, 30)
    await world.advance(hours=24)
    still_open = await listed(world, "alice")

    async def history(**query):
        entries = await every_page(world.acting_for("alice"), "/v1/auction/history", limit=3, **query)
        return [(entry["kind"], entry["id"], entry["sold_for"]) for entry in entries]

    expected = [
        ("open", still_open["id"], None),
        ("purchase", won["id"], 30),
        ("unsold", unsold["id"], None),
        ("sale", sale["id"], 100),
    ]
    assert await history() == expected
    for entry in expected:
        assert await history(kind=entry[0]) == [entry]
