import asyncio
from collections import Counter
from datetime import timedelta

import pytest

from tallyhold.testing import START, given
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.shop import BuyItems, Line, PricedLine
from tallyhold_shop.service import SERVICE
from tallyhold_shop.state import DEMAND
from tests.support.shopping import NO_SALE, body, buy, catalog, cosmetic, lines, outcome, sell, wallet

MAX_AMOUNT = 2**53 - 1
PURCHASES, CART, CHECKOUT = "/v1/shop/purchases", "/v1/shop/cart", "/v1/shop/cart/checkout"


async def race(requests):
    return Counter(outcome(answer) for answer in await asyncio.gather(*requests))


@pytest.mark.rule("SHOP-8")
async def test_a_purchase_in_two_currencies_is_made_whole_or_not_at_all(shop):
    await shop.grant("alice", coins=2000, shards=79)
    refusal = body(await buy(shop, "alice", red_banner=2, comet_trail=1), 409)
    assert [refusal[name] for name in ("code", "asset", "balance", "needed")] == [
        "insufficient_funds",
        "shards",
        79,
        80,
    ]
    assert outcome(await buy(shop, "alice", red_banner=1, wolf_pelt=1)) == (409, "not_for_sale")
    assert await wallet(shop, "alice") == {"coins": 2000, "shards": 79}

    await shop.grant("alice", shards=1)
    bought = body(await buy(shop, "alice", red_banner=2, comet_trail=1), 201)
    assert bought["lines"] == [
        {"item": "red_banner", "quantity": 2, "unit_price": 750},
        {"item": "comet_trail", "quantity": 1, "unit_price": 80},
    ]
    assert bought["total"] == {"coins": 1500, "shards": 80}
    assert await wallet(shop, "alice") == {"coins": 500, "red_banner": 2, "comet_trail": 1}
    assert await shop.balances("world:shop") == {
        "coins": 1500,
        "shards": 80,
        "red_banner": -2,
        "comet_trail": -1,
    }
    transfers = body(await shop.server.get("/v1/transfers", params={"reference": bought["id"]}))["items"]
    assert [transfer["reason"] for transfer in transfers] == ["shop_purchase"]


@pytest.mark.rule("SHOP-8")
def test_lines_for_one_item_add_up_before_limits_are_checked():
    items = catalog(reset=cosmetic(10, daily_limit=1), banner=cosmetic(750))
    shop = given(SERVICE, rules={"catalog.csv": items}, unheld=[DEMAND])
    shop.when(BuyItems(lines=[Line(item="reset", quantity=1)] * 2))
    shop.then_refused("limit_reached", item="reset", limit=1, remaining=1, next_at=START)

    trade = shop.when(BuyItems(lines=[Line(item="banner", quantity=2)] * 2)).answer
    assert trade.lines == [PricedLine(item="banner", quantity=4, unit_price=750)]
    moves = moves_between("player:alice", "world:shop", {"coins": 3000})
    moves += moves_between("world:shop", "player:alice", {"banner": 4})
    shop.then(pays=[MakeTransfer(reason="shop_purchase", reference=trade.id, moves=moves)])


@pytest.mark.rule("SHOP-8")
async def test_a_saved_cart_survives_a_restart_and_is_emptied_only_when_bought(shop):
    saved = lines(red_banner=2, comet_trail=1)
    await shop.grant("alice", coins=2250)
    assert outcome(await shop.acting_for("alice").put(CART, json={"lines": saved})) == 200
    await shop.restart(crash=True)

    alice = shop.acting_for("alice")
    assert outcome(await alice.post(CHECKOUT)) == (409, "insufficient_funds")
    assert outcome(await buy(shop, "alice", fox_mask=1)) == 201
    assert body(await alice.get(CART)) == {"lines": saved, "total": {"coins": 1500, "shards": 80}}
    assert body(await shop.acting_for("bob").get(CART)) == {"lines": [], "total": {}}

    await shop.grant("alice", shards=80)
    assert body(await alice.post(CHECKOUT), 201)["total"] == {"coins": 1500, "shards": 80}
    assert await wallet(shop, "alice") == {"fox_mask": 1, "red_banner": 2, "comet_trail": 1}
    assert body(await alice.get(CART))["lines"] == []


async def test_a_cart_can_be_replaced_and_emptied_but_takes_only_what_is_for_sale(shop):
    alice = shop.acting_for("alice")
    await alice.put(CART, json={"lines": lines(shield=1)})
    assert body(await alice.put(CART, json={"lines": lines(fox_mask=1) * 2}))["lines"] == lines(fox_mask=2)
    assert outcome(await alice.put(CART, json={"lines": lines(wolf_pelt=1)})) == (409, "not_for_sale")
    assert body(await alice.get(CART))["lines"] == lines(fox_mask=2)
    assert body(await alice.delete(CART))["lines"] == []
    assert outcome(await alice.post(CHECKOUT)) == (409, "cart_empty")


async def test_a_cart_with_a_retired_item_can_be_read_but_not_bought(shop):
    alice = shop.acting_for("alice")
    await shop.grant("alice", coins=10_000)
    await alice.put(CART, json={"lines": lines(shield=1, fox_mask=1)})
    await shop.apply_rules({**NO_SALE, "catalog.csv": catalog(fox_mask=cosmetic(10))})
    assert body(await alice.get(CART)) == {"lines": lines(shield=1, fox_mask=1), "total": {"coins": 10}}
    assert outcome(await alice.post(CHECKOUT)) == (409, "not_for_sale")


@pytest.mark.rule("SHOP-9")
async def test_nothing_is_bought_past_the_most_that_the_buyer_will_pay(shop):
    alice, wanted = shop.acting_for("alice"), lines(weapon_1=1, comet_trail=1)
    await shop.grant("alice", coins=5000, shards=500)
    await shop.grant("bob", coins=5000)
    await alice.put(CART, json={"lines": wanted})
    await buy(shop, "bob", weapon_1=5)
    await shop.advance(minutes=15)

    for path, fields in [(PURCHASES, {"lines": wanted}), (CHECKOUT, {})]:
        for most in ({"coins": 1149, "shards": 80}, {"coins": 1150, "shards": 79}, {"shards": 0}):
            refusal = body(await alice.post(path, json={**fields, "max_total": most}), 409)
            assert (refusal["code"], refusal["total"]) == ("price_changed", {"coins": 1150, "shards": 80})
    assert await wallet(shop, "alice") == {"coins": 5000, "shards": 500}

    assert outcome(await alice.post(CHECKOUT, json={"max_total": {"coins": 1150, "shards": 80}})) == 201
    assert outcome(await alice.post(PURCHASES, json={"lines": wanted, "max_total": {"coins": 2000}})) == 201
    assert await wallet(shop, "alice") == {"coins": 2700, "shards": 340, "weapon_1": 2, "comet_trail": 2}


@pytest.mark.rule("SHOP-10")
async def test_a_unique_item_is_owned_once_however_the_first_was_come_by(shop):
    alice = shop.acting_for("alice")
    await shop.grant("alice", shards=1000, title_pathfinder=1)
    for wanted in (
        lines(title_magnate=2),
        lines(title_magnate=1) * 2,
        lines(comet_trail=1, title_pathfinder=1),
    ):
        assert outcome(await alice.post(PURCHASES, json={"lines": wanted})) == (409, "already_owned")
        await alice.put(CART, json={"lines": wanted})
        assert outcome(await alice.post(CHECKOUT)) == (409, "already_owned")

    assert outcome(await buy(shop, "alice", title_magnate=1)) == 201
    assert outcome(await buy(shop, "alice", title_magnate=1)) == (409, "already_owned")
    assert await wallet(shop, "alice") == {"shards": 950, "title_pathfinder": 1, "title_magnate": 1}


@pytest.mark.rule("SHOP-10")
async def test_a_unique_item_is_owned_while_it_is_worn_and_no_longer_once_sold(make_world):
    crown = cosmetic(100, sell_price=10, unique="yes", slot="amulet", effect="luck", amount=1)
    world = await make_world(rules={"catalog.csv": catalog(crown=crown)})
    alice = world.acting_for("alice")
    await world.grant("alice", coins=1000, crown=1)
    assert outcome(await alice.put("/v1/me/equipment/amulet", json={"item": "crown"})) == 200
    assert outcome(await buy(world, "alice", crown=1)) == (409, "already_owned")
    await alice.delete("/v1/me/equipment/amulet")
    await sell(world, "alice", crown=1)
    assert outcome(await buy(world, "alice", crown=1)) == 201


async def refused_until(world, player, **quantities):
    refusal = body(await buy(world, player, **quantities), 409)
    assert refusal["code"] == "limit_reached"
    return refusal["next_at"]


@pytest.mark.rule("SHOP-11")
async def test_a_daily_limit_is_a_rolling_window_for_each_item_and_player(shop):
    assert outcome(await buy(shop, "alice", heist_reset=1)) == (409, "insufficient_funds")
    await shop.grant("alice", coins=100_000)
    await shop.grant("bob", coins=100_000)
    assert outcome(await buy(shop, "alice", heist_reset=1)) == 201
    assert outcome(await buy(shop, "alice", raid_reset=1)) == 201
    assert outcome(await buy(shop, "bob", heist_reset=1)) == 201

    await shop.restart(crash=True)
    await shop.advance(hours=23, minutes=59, seconds=59)
    assert await refused_until(shop, "alice", heist_reset=1) == "2030-01-08T12:00:00Z"
    await shop.advance(seconds=1)
    assert outcome(await buy(shop, "alice", heist_reset=1)) == 201
    assert await refused_until(shop, "alice", heist_reset=1) == "2030-01-09T12:00:00Z"


@pytest.mark.rule("SHOP-11")
def test_a_daily_limit_is_doubled_while_vip_lasts():
    def reset(quantity):
        return BuyItems(lines=[Line(item="reset", quantity=quantity)])

    def refused(quantity, limit, remaining, hours):
        figures = {"limit": limit, "remaining": remaining, "next_at": START + timedelta(hours=hours)}
        shop.when(reset(quantity)).then_refused("limit_reached", item="reset", **figures)

    rules = {"catalog.csv": catalog(reset=cosmetic(10, daily_limit=1)), "shop.toml": "vip_limit_factor = 2"}
    shop = given(SERVICE, rules=rules, unheld=[DEMAND])
    shop.given_standing("alice", vip=True, vip_until=START + timedelta(hours=25))
    shop.when(reset(1)).when_paid()
    refused(2, limit=2, remaining=1, hours=0)
    shop.when_time_passes(hours=5).when(reset(1)).when_paid()
    refused(1, limit=2, remaining=0, hours=24)

    shop.when_time_passes(hours=19).when(reset(1)).when_paid()
    # The second purchase stops counting after 29 hours, but by then the limit is one again.
    refused(1, limit=2, remaining=0, hours=48)
    shop.when_time_passes(hours=5).given_standing("alice", vip=False, vip_until=START + timedelta(hours=25))
    refused(1, limit=1, remaining=0, hours=48)


async def test_of_twenty_purchases_with_coins_for_one_one_succeeds(shop):
    await shop.grant("alice", coins=750)
    outcomes = await race(buy(shop, "alice", red_banner=1) for _ in range(20))
    assert outcomes == {201: 1, (409, "insufficient_funds"): 19}
    assert await wallet(shop, "alice") == {"red_banner": 1}


async def test_a_race_does_not_pass_a_daily_limit(shop):
    await shop.grant("alice", coins=100_000)
    outcomes = await race(buy(shop, "alice", heist_reset=1) for _ in range(20))
    assert outcomes == {201: 1, (409, "limit_reached"): 19}
    assert await wallet(shop, "alice") == {"coins": 100_000 - 2880, "heist_reset": 1}


async def test_a_race_buys_one_copy_of_a_unique_item(shop):
    await shop.grant("alice", shards=1000)
    outcomes = await race(buy(shop, "alice", title_magnate=1) for _ in range(20))
    assert outcomes == {201: 1, (409, "already_owned"): 19}
    assert await wallet(shop, "alice") == {"shards": 950, "title_magnate": 1}


async def test_checkouts_that_race_buy_the_cart_once(shop):
    alice = shop.acting_for("alice")
    await shop.grant("alice", coins=100_000)
    await alice.put(CART, json={"lines": lines(red_banner=2)})
    assert await race(alice.post(CHECKOUT) for _ in range(20)) == {201: 1, (409, "cart_empty"): 19}
    assert await wallet(shop, "alice") == {"coins": 98_500, "red_banner": 2}


async def test_a_purchase_that_no_state_allows_is_invalid_and_moves_nothing(shop):
    await shop.grant("alice", coins=MAX_AMOUNT)
    requests = [
        *({"lines": lines(red_banner=quantity)} for quantity in (-5, 0, 1.5, True, "7", 2**53, MAX_AMOUNT)),
        {},
        {"lines": []},
        {"lines": lines(red_banner=MAX_AMOUNT) * 2},
        {"lines": lines(red_banner=1) * 1001},
        {"lines": [{"item": "red_banner", "quantity": 1, "unit_price": 1}]},
        {"lines": lines(red_banner=1), "max_total": {"coin": 1}},
        {"lines": lines(red_banner=1), "max_total": {"coins": -1}},
    ]
    for request in requests:
        assert outcome(await shop.acting_for("alice").post(PURCHASES, json=request)) == (422, "invalid"), (
            request
        )
    assert await wallet(shop, "alice") == {"coins": MAX_AMOUNT}


async def test_one_purchase_takes_128_different_items_of_any_kind(make_world):
    ring = cosmetic(1, unique="yes", daily_limit=1, slot="amulet", effect="luck", amount=1)
    rings = [f"ring_{number}" for number in range(129)]
    world = await make_world(rules={"catalog.csv": catalog(**dict.fromkeys(rings, ring))})
    await world.grant("alice", coins=128)
    assert outcome(await buy(world, "alice", **dict.fromkeys(rings, 1))) == (422, "invalid")
    assert outcome(await buy(world, "alice", **dict.fromkeys(rings[:128], 1))) == 201
    assert await wallet(world, "alice") == dict.fromkeys(rings[:128], 1)
