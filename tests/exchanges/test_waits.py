"""Exchanges that take time: the held cost, the end, a rush and a cancel, and all that can come between."""

import asyncio
from collections import Counter
from datetime import timedelta

import pytest

from tallyhold_contracts.values import MAX_AMOUNT
from tests.exchanges.smithy import (
    CATALOG,
    FORGE,
    WORLD,
    attempt,
    cancel,
    game,
    has,
    listed,
    make,
    notices,
    refund,
    rush,
    under_way,
)
from tests.ledger.orders import move, transfer
from tests.operations.operating import lift, suspend
from tests.support.world import every_page, ok, refused

pytestmark = pytest.mark.rule("EXC-5")

FUNDS = {"ore": 50, "gold": 200, "gems": 20}
LESS_ONE = {"ore": 45, "gold": 180, "gems": 20}


@pytest.fixture
def smithy(make_world):
    async def opened(forge=FORGE, files=None, **others):
        world = await make_world(folder=game(forge=forge, **others) | (files or {}))
        await world.grant("alice", **FUNDS)
        return world

    return opened


async def test_the_cost_is_held_and_the_goods_arrive_by_themselves_with_a_notice(smithy):
    world = await smithy()

    started = await make(world, "forge")

    assert (started["granted"], started["ready_at"]) == ({}, "2030-01-07T12:10:00Z")
    wallet = ok(await world.acting_for("alice").get("/v1/me/wallet"))
    held = {"kind": "exchanges.cost", "reference": started["id"]}
    assert wallet["held"] == [{"asset": "ore", "amount": 5, **held}, {"asset": "gold", "amount": 20, **held}]
    assert await under_way(world) == [started | {"gives": {"pearl": 1}, "draws": 0, "rush": {"gems": 5}}]
    assert (await world.verify()).problems == []
    await world.advance(seconds=599)
    assert await has(world) == LESS_ONE
    await world.advance(seconds=1)
    assert (await has(world), await under_way(world)) == (LESS_ONE | {"pearl": 1}, [])
    data = {"id": started["id"], "exchange": "forge", "granted": {"pearl": 1}}
    assert await notices(world) == [("exchange_finished", data)]


async def test_a_player_has_three_under_way_at_most_even_in_a_race(smithy):
    world = await smithy()

    answers = await asyncio.gather(*(attempt(world, "forge") for _ in range(5)))

    assert Counter(each.json().get("code") for each in answers) == {None: 3, "no_free_slot": 2}
    assert (await listed(world))["forge"]["why_not"]["code"] == "no_free_slot"
    await world.advance(minutes=10)
    assert (await has(world))["pearl"] == 3
    await make(world, "forge")


async def test_times_multiplies_the_wait_and_the_rush(smithy):
    world = await smithy()
    big, bigger = await make(world, "forge", times=3), await make(world, "forge", times=5)
    assert big["ready_at"] == "2030-01-07T12:30:00Z"

    assert refused(await rush(world, bigger), 409, "insufficient_funds")["needed"] == 25
    rushed = ok(await rush(world, big))

    assert (rushed["spent"], rushed["granted"]) == ({"ore": 15, "gold": 60, "gems": 15}, {"pearl": 3})
    (summary,) = await every_page(world.operator, "/v1/economy/exchanges")
    assert summary["sales"] == {"made": 8, "under_way": 5, "spent": {"ore": 40, "gold": 160, "gems": 15}}
    ok(await refund(world, big))
    assert ok(await refund(world, bigger))["status"] == "refunded"
    assert await has(world) == FUNDS
    refused(await refund(world, bigger), 409, "already_refunded")


@pytest.mark.rule("EXC-4")
async def test_cancelling_returns_the_cost_the_limit_and_the_stock(smithy):
    world = await smithy(FORGE + 'stock = 1\nlimit = { count = 1, per = "ever" }')
    started = await make(world, "forge")
    refused(await attempt(world, "forge", "bob"), 409, "sold_out")
    for other in ("bob", "cy", "di"):
        refused(await cancel(world, started | {"player": other}), 404, "not_found")

    assert ok(await cancel(world, started))["status"] == "cancelled"

    assert await has(world) == FUNDS
    refused(await rush(world, started), 409, "not_under_way")
    refused(await refund(world, started), 409, "already_refunded")
    await make(world, "forge")
    assert await notices(world) == []


@pytest.mark.rule("EXC-4")
async def test_cancelling_yesterdays_gives_nothing_to_todays_limit(smithy):
    world = await smithy(FORGE.replace("600", "99999") + 'limit = { count = 1, per = "day" }')
    yesterdays = await make(world, "forge")
    await world.advance(hours=12)
    await make(world, "forge")

    ok(await cancel(world, yesterdays))

    refused(await attempt(world, "forge"), 409, "limit_reached")


async def test_a_free_wait_has_its_requirement_and_stock_and_may_have_no_rush(smithy):
    world = await smithy("requires = { ore = 1 }\ngives = { xp = 5 }\ntakes_seconds = 60\nstock = 1")
    refused(await attempt(world, "forge", "bob"), 409, "requirement_unmet")
    ok(await cancel(world, await make(world, "forge")))

    refused(await rush(world, await make(world, "forge")), 409, "cannot_rush")

    refused(await attempt(world, "forge"), 409, "sold_out")
    await world.advance(minutes=1)
    assert await has(world) == FUNDS | {"xp": 5}
    transfers = await every_page(world.server, "/v1/transfers")
    assert [each["stock"]["units"] for each in transfers if "stock" in each] == [1, -1, 1]


@pytest.mark.parametrize("first", range(3))
async def test_of_a_rush_a_cancel_and_the_end_that_race_one_happens(smithy, first):
    world = await smithy()
    started = await make(world, "forge")
    racers = [rush(world, started), cancel(world, started), world.advance(minutes=10)]

    answers = await asyncio.gather(*racers[first:], *racers[:first])

    codes = [each.json().get("code") for each in answers if each]
    assert codes.count("not_under_way") == 2 - codes.count(None) >= 1
    (receipt,) = await every_page(world.server, "/v1/players/alice/exchanges")
    ended = LESS_ONE | {"pearl": 1, "gems": 20 - receipt["spent"].get("gems", 0)}
    assert await has(world) == (FUNDS if receipt["status"] == "cancelled" else ended)


async def test_the_terms_of_the_start_hold_through_new_rules_and_an_outage(smithy):
    world = await smithy(FORGE + 'draws = 4\ndrops = [{ rarity = "exotic", weight = 1 }]')
    rushed, _ = await make(world, "forge"), await make(world, "forge")

    await world.apply_folder(game() | {"catalog.csv": CATALOG.replace("Egg,exotic", "Egg,plain")})

    assert ok(await rush(world, rushed))["spent"]["gems"] == 5
    await world.restart(down_for=timedelta(hours=1), crash=True)
    await world.settle()
    assert await has(world) == {"ore": 40, "gold": 160, "gems": 15, "pearl": 2, "egg": 8}


async def test_goods_wait_for_room_in_a_full_wallet(smithy):
    world = await smithy()
    await world.grant("alice", pearl=MAX_AMOUNT)
    first, _ = await make(world, "forge"), await make(world, "forge")

    await world.advance(minutes=11)

    assert (len(await under_way(world)), await notices(world)) == (2, [])
    refused(await rush(world, first), 409, "balance_limit")
    await transfer(world, move("player:alice", "world:sink", MAX_AMOUNT, "pearl"))
    assert ok(await rush(world, first))["spent"] == {"ore": 5, "gold": 20}
    await world.advance(hours=1)
    assert (await has(world))["pearl"] == 2


async def test_goods_wait_for_a_later_hour_of_a_cap(smithy):
    world = await smithy(files={"ledger.toml": 'caps."world:exchanges".pearl = 1'})
    await make(world, "forge"), await make(world, "forge")

    await world.advance(minutes=59)
    assert (await has(world))["pearl"] == 1
    await world.advance(hours=2)
    assert (await has(world))["pearl"] == 2


@pytest.mark.rule("OPS-3")
@pytest.mark.parametrize("what", ["services/exchanges", "items/pearl"])
async def test_in_a_suspension_nothing_starts_or_arrives_and_cancelling_goes_on(smithy, what):
    world = await smithy()
    first, _ = await make(world, "forge"), await make(world, "forge")
    await suspend(world, what)

    refused(await attempt(world, "forge"), 409, "suspended")
    refused(await rush(world, first), 409, "suspended")
    await world.advance(minutes=11)
    ok(await cancel(world, first))
    assert await has(world) == LESS_ONE

    await lift(world, what)
    await world.advance(hours=1)
    assert await has(world) == LESS_ONE | {"pearl": 1}


async def test_a_frozen_player_does_nothing_and_still_receives(smithy):
    world = await smithy()
    started = await make(world, "forge")
    ok(await world.server.patch("/v1/players/alice", json={"frozen": True}))

    for response in (await attempt(world, "forge"), await rush(world, started), await cancel(world, started)):
        refused(response, 403, "frozen")

    await world.advance(minutes=10)
    assert await has(world) == LESS_ONE | {"pearl": 1}


@pytest.mark.rule("WLD-2")
async def test_turned_off_it_starts_nothing_and_winds_down_what_it_holds(smithy):
    world = await smithy()
    first, _ = await make(world, "forge"), await make(world, "forge")

    await world.apply_folder(game(forge=FORGE) | {"world.toml": WORLD + "systems = []"})

    assert (await attempt(world, "forge")).json()["code"] == "not_enabled"
    assert len(await under_way(world)) == 2
    ok(await cancel(world, first))
    await world.advance(minutes=10)
    assert await has(world) == LESS_ONE | {"pearl": 1}


@pytest.mark.rule("EXC-2")
@pytest.mark.parametrize("cause", ["owned by then", "gone from the game"])
async def test_the_cost_returns_for_goods_that_the_player_can_no_longer_have(smithy, cause):
    world = await smithy(FORGE.replace("pearl", "crown") + "stock = 5")
    started = await make(world, "forge")
    refused(await attempt(world, "forge"), 409, "already_owned")
    if cause == "owned by then":
        await world.grant("alice", crown=1)
    else:
        await world.apply_folder(game() | {"catalog.csv": CATALOG.replace("crown,", "tiara,")})

    await world.advance(minutes=10)

    assert await has(world) == FUNDS | ({"crown": 1} if cause == "owned by then" else {})
    data = {"id": started["id"], "exchange": "forge", "returned": {"ore": 5, "gold": 20}}
    assert await notices(world) == [("exchange_returned", data)]
