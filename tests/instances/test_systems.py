"""Copies keep their id and properties through every system."""

import asyncio

import pytest

from tests.instances.armory import ALICE, BOB, FORGE, change, copy, forge, game, ids_of, swords
from tests.ledger.orders import move, transfer
from tests.support.world import every_page, ok, refused

pytestmark = pytest.mark.rule("INS-4")

LISTINGS, SALES, HAND = "/v1/auction/listings", "/v1/shop/sales", "/v1/me/equipment/hand"
NOTE = {"note": "A slip"}


@pytest.fixture
async def world(make_world):
    rewards = "[rewards.gift]\ncooldown_seconds = 1\namounts = { sword = 2 }"
    world = await make_world(folder=game("shop", "auction", "rewards", rewards=rewards))
    world.alice, world.bob = world.acting_for("alice"), world.acting_for("bob")
    await world.grant("bob", gold=1000)
    return world


def lot(quantity=1, **more):
    return {"item": "sword", "quantity": quantity, "total_price": 100, "duration_hours": 24, **more}


async def claw_back(world, reason, query=""):
    order = {"reason": reason, "asset": "sword", **NOTE}
    takings = ok(await world.operator.post(f"/v1/clawbacks{query}", json=order))
    return takings["recovered"], takings["shortfall"]


async def test_a_copy_is_worn_swapped_and_taken_off(world):
    first, second = await forge(world, 2)
    before = await copy(world, first)
    refused(await world.alice.put(HAND, json={"item": "sword"}), 409, "which_instances")

    for id in (first, first, second):
        ok(await world.alice.put(HAND, json={"item": "sword", "instances": [id]}))
        assert (await copy(world, id))["account"] == "equipped:worn:hand:alice"
    assert await copy(world, first) == before
    worn = ok(await change(world.server, second, durability=99))
    ok(await world.alice.delete(HAND))
    assert await copy(world, second) == worn | {"account": ALICE}


async def test_the_boost_that_is_named_is_used(world):
    kept, used = (await world.grant("alice", elixir=2))["moves"][0]["instances"]
    refused(await world.alice.post("/v1/me/boosts", json={"item": "elixir"}), 409, "which_instances")

    ok(await world.alice.post("/v1/me/boosts", json={"item": "elixir", "instances": [used]}))
    assert await ids_of(world, ALICE) == [kept]
    ok(await world.alice.post("/v1/me/boosts", json={"item": "elixir"}))


async def test_a_listing_shows_its_copies_and_the_buyer_gets_them(world):
    kept, id = await forge(world, 2)
    before = await copy(world, id)
    refused(await world.alice.post(LISTINGS, json=lot()), 409, "which_instances")
    listing = ok(await world.alice.post(LISTINGS, json=lot(instances=[id])))

    shown = [{name: before[name] for name in ("id", "serial", "properties", "version")}]
    assert [each["instances"] for each in (listing, *await every_page(world.bob, LISTINGS))] == [shown] * 2
    refused(await change(world.server, id, attack=1), 409, "in_escrow")
    ok(await world.bob.post(f"{LISTINGS}/{listing['id']}/purchase"))
    assert await copy(world, id) == before | {"account": BOB}
    assert await ids_of(world, ALICE) == [kept]
    assert (await every_page(world.bob, "/v1/auction/history"))[0]["instances"] == shown


async def test_a_lot_reaches_its_winner_or_goes_back(world):
    won, expired, cancelled, taken_down, kept = await forge(world, 5)
    paths = {}
    for id in (won, expired, cancelled, taken_down):
        listing = ok(await world.alice.post(LISTINGS, json=lot(instances=[id], starting_bid=10)))
        paths[id] = f"{LISTINGS}/{listing['id']}"
    ok(await world.bob.post(f"{paths[won]}/bids", json={"amount": 10}))
    ok(await world.alice.delete(paths[cancelled]))
    ok(await world.operator.post(f"{paths[taken_down]}/takedown", json=NOTE))
    await world.restart(crash=True)
    await world.advance(hours=25)

    assert await ids_of(world, BOB) == [won]
    assert await ids_of(world, ALICE) == [expired, cancelled, taken_down, kept]
    assert ok(await world.alice.get("/v1/me/wallet"))["held"] == []


@pytest.mark.rule("INS-3")
async def test_a_change_that_races_with_a_listing_is_never_hidden_from_the_buyer(world):
    async def change_after(turns, id):
        for _ in range(turns):
            await asyncio.sleep(0)
        return await change(world.server, id, attack=1)

    codes = set()
    for turns in range(0, 100, 2):
        (id,) = await forge(world)
        listed, changed = await asyncio.gather(
            world.alice.post(LISTINGS, json=lot(instances=[id])), change_after(turns, id)
        )
        codes.add((listed.json().get("code"), changed.json().get("code")))
        if listed.is_success:
            assert listed.json()["instances"][0]["properties"] == (await copy(world, id))["properties"]
            ok(await world.alice.delete(f"{LISTINGS}/{listed.json()['id']}"))
        if not changed.is_success:
            break
    assert {("version_changed", None), (None, "in_escrow")} <= codes


async def test_a_lot_of_copies_is_bounded_and_names_each(world):
    ids = await forge(world, 21)
    assert refused(await world.alice.post(LISTINGS, json=lot(21)), 422, "invalid")["max_quantity"] == 20
    refused(await world.alice.post(LISTINGS, json=lot(2, instances=ids[:1])), 422, "invalid")
    await transfer(world, swords(ALICE, BOB, ids[:19]))
    refused(await world.alice.post(LISTINGS, json=lot(instances=ids[:1])), 409, "instance_not_held")

    whole = ok(await world.alice.post(LISTINGS, json=lot(2)))
    assert sorted(each["id"] for each in whole["instances"]) == sorted(ids[19:])


async def test_the_shop_sells_new_copies_and_a_refund_takes_those(world):
    (own,) = await forge(world, account=BOB)
    bought = ok(
        await world.bob.post("/v1/shop/purchases", json={"lines": [{"item": "sword", "quantity": 2}]})
    )
    assert len(await ids_of(world, BOB)) == 3

    ok(await world.operator.post(f"/v1/shop/purchases/{bought['id']}/refund", json=NOTE))
    assert await ids_of(world, BOB) == [own]


async def test_a_copy_sold_to_the_shop_comes_back_with_its_refund(world):
    kept, id = await forge(world, 2)
    await world.grant("alice", ore=3)
    before = ok(await change(world.server, id, name="Sting"))
    lines = [{"item": "sword", "quantity": 1}, {"item": "ore", "quantity": 1}]
    refused(await world.alice.post(SALES, json={"lines": lines}), 409, "which_instances")
    refused(await world.alice.post(SALES, json={"lines": lines, "instances": [kept, id]}), 422, "invalid")
    refused(await world.alice.post(SALES, json={"lines": lines, "instances": ["none"]}), 404, "not_found")

    sale = ok(await world.alice.post(SALES, json={"lines": lines, "instances": [id]}))
    assert await ids_of(world, ALICE) == [kept]
    ok(await world.operator.post(f"{SALES}/{sale['id']}/refund", json=NOTE))
    assert await copy(world, id) == before
    assert ok(await world.alice.post(SALES, json={"all": True}))["total"] == {"gold": 2 * 10 + 3 * 2}


async def test_a_reward_makes_copies(world):
    ok(await world.alice.post("/v1/rewards/gift/claims"))

    copies = await every_page(world.alice, "/v1/me/instances")
    assert [(each["serial"], each["properties"]["durability"]) for each in copies] == [(1, 100), (2, 100)]


async def test_a_clawback_takes_the_copies_that_were_given_and_no_other(world):
    (honest,) = await forge(world)
    made = await transfer(world, swords(FORGE, ALICE, 3), move(FORGE, ALICE, 1, "elixir"), reason="bug")
    passed_on, *taken = made["moves"][0]["instances"]
    await transfer(world, swords(ALICE, BOB, [passed_on]))
    before = await copy(world, taken[0])

    assert await claw_back(world, "bug", "?dry_run=true") == await claw_back(world, "bug") == (2, 1)
    assert await ids_of(world, ALICE) == [*made["moves"][1]["instances"], honest]
    assert await copy(world, taken[0]) == before | {"account": "world:clawback"}


async def test_a_clawback_of_many_copies_takes_them_in_steps(world):
    for _ in range(2):
        await transfer(world, swords(FORGE, ALICE, 501), reason="bug")

    assert await claw_back(world, "bug") == (1002, 0)
    steps = await every_page(world.server, "/v1/transfers", reason="clawback")
    assert [len(step["moves"][0]["instances"]) for step in steps] == [501, 501]
