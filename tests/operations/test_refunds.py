import asyncio

import pytest

from tests.operations.operating import apply, claw_back
from tests.support.shopping import buy, catalog, cosmetic, outcome, sell, wallet
from tests.support.world import every_page, ok, refused


def rules(price, sell_price):
    items = catalog(
        hat=cosmetic(price, sell_price=sell_price), crown=cosmetic(90, sell_price=9, unique="yes")
    )
    return {"shop.toml": "sale_items = 0", "catalog.csv": items}


@pytest.fixture
async def world(make_world):
    return await make_world(rules=rules(100, 10))


async def refund(world, trade, kind=None):
    path = f"/v1/shop/{kind or trade['kind']}s/{trade['id']}/refund"
    return await world.operator.post(path, json={"note": "A slip"})


@pytest.mark.rule("OPS-4")
async def test_a_purchase_or_a_sale_is_refunded_once_at_the_price_then_paid(world):
    await world.grant("ada", coins=1000)
    purchase = ok(await buy(world, "ada", hat=3))
    sale = ok(await sell(world, "ada", hat=1))
    ok(await apply(world, rules(200, 20)))

    refused(await refund(world, purchase), 409, "insufficient_funds")
    assert (await refund(world, sale)).status_code == 201
    assert await wallet(world, "ada") == {"coins": 1000 - purchase["total"]["coins"], "hat": 3}
    racing = await asyncio.gather(*(refund(world, purchase) for _ in range(3)))
    assert sorted(map(outcome, racing), key=str) == [(409, "already_refunded")] * 2 + [201]
    refused(await refund(world, sale), 409, "already_refunded")
    assert await wallet(world, "ada") == {"coins": 1000}

    history = await every_page(world.acting_for("ada"), "/v1/shop/history")
    assert [trade["refunded_at"] for trade in history] == ["2030-01-07T12:00:00Z"] * 2
    refused(await refund(world, sale, "purchase"), 404, "not_found")
    refused(await refund(world, {"kind": "sale", "id": "nothing"}), 404, "not_found")


async def test_a_sale_is_never_both_refunded_and_clawed_back(world):
    await world.grant("ada", coins=500, hat=3)
    refunded, clawed = ok(await sell(world, "ada", hat=1)), ok(await sell(world, "ada", hat=2))
    ok(await refund(world, refunded))
    assert await claw_back(world, "shop_sale") == (1, 20, 0)
    refused(await refund(world, clawed), 409, "clawed_back")
    assert await wallet(world, "ada") == {"coins": 500, "hat": 1}


async def test_a_refund_gives_no_second_copy_of_a_unique_item(world):
    await world.grant("ada", crown=1)
    sale = ok(await sell(world, "ada", crown=1))
    await world.grant("ada", crown=1)
    refused(await refund(world, sale), 409, "already_owned")


async def test_the_market_shows_prices_with_demand_and_sales_less_refunds(world):
    await world.grant("ada", coins=10_000)
    kept, undone = ok(await buy(world, "ada", hat=3)), ok(await buy(world, "ada", hat=2))
    ok(await sell(world, "ada", hat=1))
    ok(await refund(world, undone))
    await world.advance(minutes=15)
    hat, crown = await every_page(world.operator, "/v1/shop/market", limit=1)
    figures = [hat[field] for field in ("sell_price", "demand_units", "bought", "spent", "sold", "earned")]
    assert figures == [10, 5, 3, kept["total"]["coins"], 1, 10]
    assert (hat["offer"]["item"], crown["bought"]) == ("hat", 0)
    totals = ok(await world.operator.get("/v1/shop/market?ids=crown"))
    assert (totals["bought"], totals["sold"], totals["on_sale"]) == (3, 1, 0)


async def test_a_refund_that_a_cap_refuses_moves_nothing_and_can_be_made_in_the_next_hour(world):
    await world.grant("ada", coins=1000, hat=1)
    purchase = ok(await buy(world, "ada", hat=1))
    ok(await sell(world, "ada", hat=1))
    ok(await apply(world, {"ledger.toml": 'caps."world:shop" = { coins = 100 }'}))
    refused(await refund(world, purchase), 409, "cap_reached")
    assert await wallet(world, "ada") == {"coins": 910, "hat": 1}

    await world.advance(hours=1)
    ok(await refund(world, purchase))
    assert await wallet(world, "ada") == {"coins": 1010}
