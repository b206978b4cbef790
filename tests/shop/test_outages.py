import asyncio

from tests.support.shopping import body, buy, lines, offers, outcome, until_paying, wallet

CART = "/v1/shop/cart"


async def buy_with_key(world, **quantities):
    return await world.acting_for("alice").post(
        "/v1/shop/purchases", json={"lines": lines(**quantities)}, headers={"Idempotency-Key": "order-1"}
    )


async def history(world):
    return body(await world.acting_for("alice").get("/v1/shop/history"))["items"]


async def test_a_purchase_sent_with_one_key_on_both_sides_of_a_crash_is_paid_once(shop):
    await shop.grant("alice", coins=2000)
    first = body(await buy_with_key(shop, red_banner=1), 201)
    await shop.restart(crash=True)
    repeat = await buy_with_key(shop, red_banner=1)
    assert (body(repeat, 201), repeat.headers["Idempotent-Replayed"]) == (first, "true")
    assert outcome(await buy_with_key(shop, red_banner=2)) == (422, "idempotency_conflict")
    assert await wallet(shop, "alice") == {"coins": 1250, "red_banner": 1}
    assert await history(shop) == [first]


async def test_a_purchase_cut_off_by_a_crash_is_finished_once_and_counts_against_the_limit(shop):
    await shop.grant("alice", coins=10_000)
    await shop.stop_service("ledger")
    cut_off = asyncio.create_task(buy_with_key(shop, heist_reset=1))
    await until_paying(shop, "shop")
    await shop.restart(crash=True)
    cut_off.cancel()

    assert outcome(await buy(shop, "alice", heist_reset=1)) == (409, "limit_reached")
    assert [body(await buy_with_key(shop, heist_reset=1), 201)] == await history(shop)
    assert await wallet(shop, "alice") == {"coins": 7120, "heist_reset": 1}


async def test_purchases_wait_for_a_stopped_ledger_and_not_for_each_other(shop):
    await shop.grant("alice", coins=1500)
    await shop.stop_service("ledger")
    buying = asyncio.gather(*(buy(shop, player, red_banner=1) for player in ("alice", "alice", "pauper")))
    await until_paying(shop, "shop", 3)
    assert (await offers(shop))["red_banner"]["price"] == 750
    assert await history(shop) == []

    await shop.start_service("ledger")
    assert [outcome(answer) for answer in await buying] == [201, 201, (409, "insufficient_funds")]
    assert await wallet(shop, "alice") == {"red_banner": 2}
    assert len(await history(shop)) == 2


async def test_a_cart_saved_during_a_checkout_is_not_wiped_by_it(shop):
    alice = shop.acting_for("alice")
    await shop.grant("alice", coins=750)
    await alice.put(CART, json={"lines": lines(red_banner=1)})
    await shop.stop_service("ledger")
    checking_out = asyncio.create_task(alice.post(f"{CART}/checkout"))
    await until_paying(shop, "shop")
    saving = asyncio.create_task(alice.put(CART, json={"lines": lines(shield=1)}))
    assert body(await alice.get(CART))["lines"] == lines(red_banner=1)

    await shop.start_service("ledger")
    assert (outcome(await checking_out), outcome(await saving)) == (201, 200)
    assert body(await alice.get(CART))["lines"] == lines(shield=1)
    assert await wallet(shop, "alice") == {"red_banner": 1}
