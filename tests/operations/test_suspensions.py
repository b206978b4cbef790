import pytest

from tests.auction.trading import LISTINGS, bid, listed, offer, purchase
from tests.ledger.orders import move, order, post
from tests.operations.operating import claw_back, coins, lift, quest, suspend
from tests.support.shopping import buy, offers, sell, wallet
from tests.support.world import every_page, ok, refused


@pytest.mark.rule("OPS-3")
async def test_a_suspended_service_refuses_changes_at_once_while_reads_cancels_and_returns_go_on(world):
    to_cancel, to_buy = await listed(world, "ada"), await listed(world, "ada", duration_hours=72)
    await listed(world, "ada", duration_hours=24)
    await world.grant("ben", coins=2000)
    await suspend(world, "services/auction")

    assert refused(await purchase(world, "ben", to_buy), 409, "suspended")["service"] == "auction"
    assert len(await every_page(world.acting_for("ben"), LISTINGS)) == 3
    ok(await buy(world, "ben", weapon_1=1))
    ok(await world.acting_for("ada").delete(f"{LISTINGS}/{to_cancel['id']}"))
    await world.advance(hours=24)
    assert await wallet(world, "ada") == {"wolf_pelt": 2}
    (listed_one,) = await every_page(world.operator, "/v1/suspensions")
    assert [listed_one[field] for field in ("kind", "name", "note")] == ["service", "auction", "A dupe"]

    await lift(world, "services/auction")
    ok(await purchase(world, "ben", to_buy))
    assert await every_page(world.operator, "/v1/suspensions") == []


@pytest.mark.rule("OPS-3")
async def test_a_suspended_item_moves_nowhere_but_back_to_its_owner(world):
    listing = await listed(world, "ada", starting_bid=20)
    await world.grant("ben", coins=5000, wolf_pelt=2, oak_plank=1, weapon_1=1)
    ben = world.acting_for("ben")
    ok(await ben.put("/v1/me/equipment/weapon", json={"item": "weapon_1"}))
    for item in ("wolf_pelt", "weapon_1"):
        await suspend(world, f"items/{item}")

    gift = move("player:ben", "player:cy", 1, "wolf_pelt")
    for response in [
        await purchase(world, "ben", listing),
        await bid(world, "ben", listing, 20),
        await offer(world, "ben"),
        await sell(world, "ben", wolf_pelt=1, oak_plank=1),
        await post(world.server, gift),
    ]:
        assert refused(response, 409, "suspended")["item"] == "wolf_pelt"
    refused(await buy(world, "ben", weapon_1=1), 409, "suspended")
    ok(await sell(world, "ben", oak_plank=1))
    ok(await ben.delete("/v1/me/equipment/weapon"))
    refused(await ben.put("/v1/me/equipment/weapon", json={"item": "weapon_1"}), 409, "suspended")
    ok(await world.acting_for("ada").delete(f"{LISTINGS}/{listing['id']}"))
    assert await wallet(world, "ada") == {"wolf_pelt": 1}

    await lift(world, "items/wolf_pelt")
    ok(await post(world.server, gift))


async def test_a_suspended_ledger_stops_all_new_payments_but_not_the_operator(world):
    listing = await listed(world, "ada")
    ok(await quest(world.server, "ben", 2000))
    await suspend(world, "services/ledger")

    refused(await quest(world.server, "ben", 1), 409, "suspended")
    assert refused(await buy(world, "ben", weapon_1=1), 409, "suspended")["service"] == "ledger"
    batch = {"transfers": [order(move("world:quests", "player:ben", 1), key="a")]}
    assert ok(await world.server.post("/v1/transfers/batch", json=batch))["results"][0]["code"] == "suspended"
    ok(await world.acting_for("ada").delete(f"{LISTINGS}/{listing['id']}"))
    assert await claw_back(world) == (1, 2000, 0)
    ok(await quest(world.operator, "ben", 3))
    assert await coins(world, "ben") == [3]


async def test_a_suspension_holds_after_a_restart_with_control_down(world):
    await world.grant("ada", coins=1000)
    await suspend(world, "services/shop")
    for name in ("control", "shop"):
        await world.stop_service(name)
    await world.start_service("shop")
    refused(await buy(world, "ada", weapon_1=1), 409, "suspended")
    assert await offers(world)


async def test_only_what_exists_can_be_suspended_and_control_never(world):
    for what in ("services/shpo", "services/control", "items/wolf_plet"):
        refused(await world.operator.put(f"/v1/suspensions/{what}", json={"note": "x"}), 404, "not_found")
    refused(await world.operator.delete("/v1/suspensions/services/shop"), 404, "not_found")
    assert await suspend(world, "services/shop") == await suspend(world, "services/shop")


async def test_a_mission_in_a_suspended_kingdom_can_still_be_paused_or_abandoned(world):
    ada = world.acting_for("ada")
    level = ok(await ada.get("/v1/kingdom/levels"))["items"][0]["id"]
    mission = ok(await ada.post("/v1/kingdom/missions", json={"level": level, "paused": True}))
    orders = f"/v1/kingdom/missions/{mission['id']}/orders"
    await suspend(world, "services/kingdom")
    refused(await ada.post(orders, json={"type": "resume"}), 409, "suspended")
    ok(await ada.post(orders, json={"type": "abandon"}))


async def test_a_claim_that_a_suspension_refuses_is_not_used_up(make_world):
    world = await make_world(rules={"rewards.toml": "rewards.daily = { daily = true, amounts.coins = 100 }"})

    def claim():
        return world.acting_for("ada").post("/v1/rewards/daily/claims")

    for what in ("services/rewards", "items/coins"):
        await suspend(world, what)
        refused(await claim(), 409, "suspended")
        ok(await world.acting_for("ada").get("/v1/rewards"))
        await lift(world, what)
    assert ok(await claim())["granted"] == await world.balances("player:ada") == {"coins": 100}
