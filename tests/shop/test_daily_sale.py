from datetime import UTC, datetime, timedelta

import pytest

from tests.support.shopping import body, buy, catalog, cosmetic, offers

HATS = {f"hat_{number}": cosmetic(1000) for number in range(200)}
SWORDS = {f"sword_{number}": {"aisle": "equipment", "price": 1000} for number in range(200)}
# So many items that two draws are alike less than once in a billion times.
RULES = {"catalog.csv": catalog(**HATS, **SWORDS)}


async def on_sale(world):
    return {item for item, offer in (await offers(world)).items() if offer["on_sale"]}


async def advance_to(world, time):
    await world.advance(seconds=(time - world.now).total_seconds())


async def assert_draws_at(world, midnight):
    before = await on_sale(world)
    await advance_to(world, midnight - timedelta(seconds=1))
    assert await on_sale(world) == before
    await world.advance(seconds=1)
    after = await on_sale(world)
    assert after != before
    assert len(after) == 5
    assert after <= HATS.keys()


@pytest.mark.rule("SHOP-6")
async def test_a_new_world_has_five_items_at_60_percent_of_what_they_would_cost(make_world):
    world = await make_world(rules=RULES)
    drawn = await on_sale(world)
    assert len(drawn) == 5
    assert drawn <= HATS.keys()
    assert {item: offer["price"] for item, offer in (await offers(world)).items()} == {
        item: 600 if item in drawn else 1000 for item in HATS | SWORDS
    }

    await world.grant("alice", coins=10_000)
    assert body(await buy(world, "alice", **{min(drawn): 5}), 201)["total"] == {"coins": 3000}
    await world.advance(minutes=15)
    assert body(await buy(world, "alice", **{min(drawn): 1}), 201)["total"] == {"coins": 690}


@pytest.mark.rule("SHOP-6")
@pytest.mark.parametrize(
    ("zone", "midnights"),
    [
        ("UTC", ["2030-01-08T00:00", "2030-01-09T00:00", "2030-01-10T00:00"]),
        ("Europe/Paris", ["2030-03-30T23:00", "2030-03-31T22:00", "2030-04-01T22:00"]),
        ("Europe/Paris", ["2030-10-26T22:00", "2030-10-27T23:00", "2030-10-28T23:00"]),
        ("America/Havana", ["2024-03-09T05:00", "2024-03-10T05:00", "2024-03-11T04:00"]),
        ("America/Havana", ["2024-11-02T04:00", "2024-11-03T04:00", "2024-11-04T05:00"]),
    ],
    ids=["utc", "short day", "long day", "midnight skipped", "midnight twice"],
)
async def test_the_sale_is_drawn_again_at_each_midnight_of_server_time(make_world, zone, midnights):
    midnights = [datetime.fromisoformat(midnight).replace(tzinfo=UTC) for midnight in midnights]
    rules = {**RULES, "world.toml": f'timezone = "{zone}"'}
    world = await make_world(rules=rules, now=midnights[0] - timedelta(hours=5))
    for midnight in midnights:
        await assert_draws_at(world, midnight)


@pytest.mark.rule("SHOP-6")
async def test_a_restart_and_a_second_replica_show_the_same_five(make_world):
    world = await make_world(rules=RULES)
    drawn = await on_sale(world)
    await world.restart(crash=True, down_for=timedelta(hours=3))
    assert await on_sale(world) == drawn
    replica = await world.add_replica("shop")
    await world.stop_service("shop")
    await replica.started()
    assert await on_sale(world) == drawn


async def test_the_market_counts_the_whole_sale_on_any_page(make_world):
    world = await make_world(rules=RULES)
    assert (await world.operator.get("/v1/shop/market?limit=1")).json()["on_sale"] == 5


@pytest.mark.rule("SHOP-6")
async def test_the_rules_and_the_date_do_not_tell_which_five(make_world):
    worlds = [await make_world(rules=RULES, secret=secret) for secret in (b"one" * 11, b"two" * 11)]
    assert await on_sale(worlds[0]) != await on_sale(worlds[1])


async def test_midnight_during_downtime_brings_a_new_sale(make_world):
    world = await make_world(rules=RULES)
    drawn = await on_sale(world)
    await world.restart(down_for=timedelta(days=3))
    assert await on_sale(world) != drawn
    await assert_draws_at(world, datetime(2030, 1, 11, tzinfo=UTC))


async def test_new_rules_keep_the_days_items_and_a_new_time_zone_moves_midnight(make_world):
    world = await make_world(rules=RULES)
    drawn = await on_sale(world)
    await world.advance(hours=1)
    await world.apply_rules({**RULES, "world.toml": 'timezone = "Asia/Tokyo"'})
    assert await on_sale(world) == drawn
    await assert_draws_at(world, datetime(2030, 1, 7, 15, tzinfo=UTC))


async def test_a_drawn_item_that_becomes_equipment_leaves_the_sale(make_world):
    world = await make_world(rules={"catalog.csv": catalog(hat=cosmetic(1000))})
    assert await on_sale(world) == {"hat"}
    helmet = {"aisle": "equipment", "price": 1000, "sell_price": 800}
    await world.apply_rules({"catalog.csv": catalog(hat=helmet)})
    assert (await offers(world))["hat"]["price"] == 1000
