import asyncio
from collections import Counter

import pytest

from tests.support.shopping import NO_SALE, body, buy, catalog, cosmetic, lines, outcome, sell, wallet

MAX_AMOUNT = 2**53 - 1
SALES, HISTORY = "/v1/shop/sales", "/v1/shop/history"


@pytest.mark.rule("SHOP-12")
async def test_the_shop_buys_back_any_item_that_has_a_sell_price(world):
    await world.grant("alice", wolf_pelt=5, coin_boost=1, weapon_1=1, fox_mask=1, shield=1)
    assert outcome(await sell(world, "alice", wolf_pelt=1, shield=1)) == (409, "not_sellable")
    assert outcome(await sell(world, "alice", fox_mask=1, wolf_pelt=6)) == (409, "insufficient_funds")

    sold = body(await sell(world, "alice", wolf_pelt=3), 201)
    assert sold["lines"] == [{"item": "wolf_pelt", "quantity": 3, "unit_price": 12}]
    assert sold["total"] == {"coins": 36}
    assert body(await sell(world, "alice", coin_boost=1, weapon_1=1, fox_mask=1), 201)["total"] == {
        "coins": 550
    }
    assert await wallet(world, "alice") == {"coins": 586, "wolf_pelt": 2, "shield": 1}
    transfers = body(await world.server.get("/v1/transfers", params={"reference": sold["id"]}))["items"]
    assert [transfer["reason"] for transfer in transfers] == ["shop_sale"]


@pytest.mark.rule("SHOP-12")
async def test_selling_all_takes_the_five_rarities_and_leaves_boosts_equipment_and_cosmetics(world):
    alice, kept = world.acting_for("alice"), {"coin_boost": 1, "weapon_1": 1, "fox_mask": 1, "shards": 9}
    others = {"rusty_nail": 2, "storm_crystal": 1, "dragon_scale": 1, "world_seed": 1}
    await world.grant("alice", silver_ring=2, moon_herb=3, **others, **kept)

    assert body(await alice.post(SALES, json={"all": True, "rarity": "rare"}), 201)["total"] == {"coins": 840}
    assert await wallet(world, "alice") == {"coins": 840, **others, **kept}
    await world.grant("alice", silver_ring=1)
    assert body(await alice.post(SALES, json={"all": True}), 201)["total"] == {"coins": 216_630}
    assert await wallet(world, "alice") == {"coins": 217_470, **kept}
    assert outcome(await alice.post(SALES, json={"all": True})) == (409, "nothing_to_sell")


async def test_a_worthless_item_is_taken_for_nothing_and_one_with_no_sell_price_is_left(make_world):
    items = catalog(dust={"rarity": "common", "sell_price": 0}, heirloom={"rarity": "common"})
    world = await make_world(rules={"catalog.csv": items})
    await world.grant("alice", dust=3, heirloom=1)
    assert body(await world.acting_for("alice").post(SALES, json={"all": True}), 201)["total"] == {"coins": 0}
    assert await wallet(world, "alice") == {"heirloom": 1}


async def test_sales_that_race_are_paid_once(world):
    await world.grant("alice", wolf_pelt=10)
    alice = world.acting_for("alice")
    answers = await asyncio.gather(*(alice.post(SALES, json={"all": True}) for _ in range(20)))
    assert Counter(answer.status_code for answer in answers) == {201: 1, 409: 19}
    assert await wallet(world, "alice") == {"coins": 120}


async def test_a_sale_names_either_lines_or_all(world):
    pelt = lines(wolf_pelt=1)
    await world.grant("alice", wolf_pelt=1)
    for request in (
        {},
        {"all": False},
        {"rarity": "common"},
        {"all": True, "rarity": "shiny"},
        {"all": True, "lines": pelt},
        {"lines": pelt, "rarity": "common"},
        {"lines": []},
        {"lines": lines(wolf_pelt=-1)},
        {"lines": lines(wolf_pelt=MAX_AMOUNT) * 2},
    ):
        assert outcome(await world.acting_for("alice").post(SALES, json=request)) == (422, "invalid"), request
    assert await wallet(world, "alice") == {"wolf_pelt": 1}


async def test_a_sale_that_would_overfill_the_wallet_is_refused(world):
    await world.grant("alice", world_seed=MAX_AMOUNT, coins=MAX_AMOUNT)
    for quantity in (1, MAX_AMOUNT):
        assert outcome(await sell(world, "alice", world_seed=quantity)) == (409, "balance_limit")
    assert await wallet(world, "alice") == {"world_seed": MAX_AMOUNT, "coins": MAX_AMOUNT}


async def test_selling_all_takes_255_different_items_and_says_so_past_that(make_world):
    gems = {f"gem_{number}": {"rarity": "rare", "sell_price": 2} for number in range(256)}
    world = await make_world(rules={"catalog.csv": catalog(**gems)})
    alice = world.acting_for("alice")
    await world.grant("alice", **dict.fromkeys(gems, 1))
    assert outcome(await alice.post(SALES, json={"all": True})) == (409, "too_many_items")
    await sell(world, "alice", gem_0=1)
    assert outcome(await alice.post(SALES, json={"all": True})) == 201
    assert await wallet(world, "alice") == {"coins": 512}


@pytest.mark.rule("SHOP-13")
async def test_history_lists_a_players_trades_newest_first_at_the_prices_then_paid(shop):
    await shop.grant("alice", coins=1000)
    await shop.grant("alice:2", coins=1000)
    first = body(await buy(shop, "alice", fox_mask=1), 201)
    await buy(shop, "alice:2", fox_mask=1)
    assert outcome(await buy(shop, "alice", fox_mask=1)) == (409, "insufficient_funds")
    await shop.advance(hours=1)
    second = body(await sell(shop, "alice", fox_mask=1), 201)
    await shop.apply_rules({**NO_SALE, "catalog.csv": catalog(fox_mask=cosmetic(40, sell_price=1))})
    third = body(await buy(shop, "alice", fox_mask=1), 201)
    await shop.restart(crash=True)

    alice = shop.acting_for("alice")
    page = body(await alice.get(HISTORY, params={"limit": 2}))
    last_page = body(await alice.get(HISTORY, params={"limit": 2, "cursor": page["next"]}))
    trades = page["items"] + last_page["items"]
    assert (trades, last_page["next"]) == ([third, second, first], None)
    assert [(trade["kind"], trade["at"], trade["lines"][0]["unit_price"]) for trade in trades] == [
        ("purchase", "2030-01-07T13:00:00Z", 40),
        ("sale", "2030-01-07T13:00:00Z", 250),
        ("purchase", "2030-01-07T12:00:00Z", 750),
    ]


async def test_a_trade_is_found_by_its_id_for_its_own_player_only(world):
    await world.grant("alice", wolf_pelt=1)
    sold = body(await sell(world, "alice", wolf_pelt=1), 201)
    assert body(await world.acting_for("alice").get(f"{HISTORY}/{sold['id']}")) == sold
    assert outcome(await world.acting_for("bob").get(f"{HISTORY}/{sold['id']}")) == (404, "not_found")
    assert outcome(await world.acting_for("alice").get(f"{HISTORY}/{sold['id'][:-1]}")) == (404, "not_found")
