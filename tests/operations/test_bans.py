"""What a frozen player can still cause, hold or block, in each system."""

import pytest

from tallyhold_contracts.league import Recruit
from tallyhold_league.service import SERVICE as LEAGUE
from tests.auction.trading import bid, cancel, edit, held, listed, look
from tests.battlefield.front import EXTERNAL, LEADER
from tests.guilds.test_guilds import WATCH, answer, found_watch, give, join, leave, roles
from tests.kingdom.missions import start
from tests.kingdom.test_settlement import BRIEF
from tests.league import steps
from tests.support.shopping import wallet
from tests.support.world import every_page, ok, refused

pytestmark = pytest.mark.rule("PLY-6")


async def with_a_frozen_bid(world):
    listing = await listed(world, "friend", "storm_crystal", None, starting_bid=500)
    await world.grant("duper", coins=50_000)
    ok(await bid(world, "duper", listing, 50_000))
    await edit(world, "duper", frozen=True)
    return listing


async def told(world, player):
    await world.advance()
    return [each["type"] for each in await every_page(world.acting_for(player), "/v1/me/inbox")]


async def test_a_frozen_top_bidder_is_refunded_and_the_listing_ends_unsold(world):
    listing = await with_a_frozen_bid(world)
    await world.advance(hours=24)
    assert (await look(world, listing))["status"] == "expired"
    assert await wallet(world, "duper") == {"coins": 50_000}
    assert await wallet(world, "friend") == {"storm_crystal": 1}
    assert (await told(world, "duper"), await told(world, "friend")) == (
        ["bid_refunded"],
        ["listing_expired"],
    )


async def test_a_bidder_who_is_unfrozen_in_time_wins(world):
    await with_a_frozen_bid(world)
    await edit(world, "duper", frozen=False)
    await world.advance(hours=24)
    assert await wallet(world, "duper") == {"storm_crystal": 1}


async def test_a_frozen_bid_does_not_keep_the_seller_from_cancelling(world):
    ok(await cancel(world, await with_a_frozen_bid(world)))
    assert (await wallet(world, "duper"), await held(world, "duper")) == ({"coins": 50_000}, [])
    assert await told(world, "duper") == ["bid_refunded"]


async def test_any_bid_from_the_starting_price_replaces_a_frozen_one(world):
    listing = await with_a_frozen_bid(world)
    await world.grant("carol", coins=500)
    assert refused(await bid(world, "carol", listing, 499), 409, "bid_too_low")["min_bid"] == 500
    assert ok(await bid(world, "carol", listing, 500))["min_bid"] == 525
    await world.advance(hours=24)
    assert await wallet(world, "duper") == {"coins": 50_000}
    assert await wallet(world, "carol") == {"storm_crystal": 1}


@pytest.mark.rule("GLD-2")
async def test_an_operator_names_a_new_leader_and_can_remove_the_frozen_one(world):
    await found_watch(world, "bob", "carol")
    await edit(world, "alice", frozen=True)
    carol, leader = f"{WATCH}/members/carol", {"role": "leader"}

    refused(await world.server.patch(carol, json=leader), 403, "forbidden")
    refused(await world.server.delete(carol), 403, "forbidden")
    refused(
        await world.operator.patch(carol, json=leader, headers={"Tallyhold-Player": "bob"}), 403, "forbidden"
    )
    refused(await world.operator.patch(f"{WATCH}/members/dan", json=leader), 404, "not_found")
    refused(
        await world.operator.patch(f"{WATCH}/members/alice", json={"role": "member"}), 409, "leader_needed"
    )
    ok(await world.operator.patch(carol, json=leader))
    assert await roles(world) == [("alice", "member"), ("bob", "member"), ("carol", "leader")]

    ok(await give(world, "carol", "bob", "officer"))
    ok(await world.operator.delete(f"{WATCH}/members/alice"))
    assert await roles(world) == [("bob", "officer"), ("carol", "leader")]
    assert [each["action"] for each in await every_page(world.operator, "/v1/audit")] == [
        "RemoveMember",
        "GiveRole",
    ]


@pytest.mark.rule("GLD-2")
async def test_the_lead_never_passes_to_a_frozen_member_while_there_is_another(world):
    await found_watch(world, "bob", "carol")
    await edit(world, "bob", frozen=True)
    refused(await give(world, "alice", "bob", "leader"), 409, "player_frozen")
    ok(await leave(world, "alice"))
    assert await roles(world) == [("bob", "member"), ("carol", "leader")]
    ok(await leave(world, "carol"))
    assert await roles(world) == [("bob", "leader")]


async def test_a_frozen_applicant_takes_no_seat(world):
    await found_watch(world, open=False)
    ok(await join(world, "bob"))
    await edit(world, "bob", frozen=True)
    refused(await answer(world, "alice", "bob", True), 409, "player_frozen")
    assert ok(await answer(world, "alice", "bob", False))["status"] == "declined"


@pytest.mark.rule("LEA-4")
async def test_a_guild_is_not_drawn_for_the_sake_of_a_frozen_member(world):
    await steps.found_all(world, *[0] * 7)
    for guild, frozen in (("g0", True), ("g1", True), ("g1", False)):
        await edit(world, f"{guild}-leader", frozen=frozen)
    assert steps.layout(await steps.start(world)) == [("copper", ["g1", "g2", "g3", "g4", "g5", "g6"])]


@pytest.mark.rule("LEA-4")
async def test_nor_for_the_sake_of_one_who_was_frozen_under_release_0_1(world, monkeypatch):
    def as_0_1_noted(frozen, qualified, **fields):
        return Recruit(**fields, qualified=True)

    with monkeypatch.context() as patch:
        patch.setattr("tallyhold_league.roll.Recruit", as_0_1_noted)
        patch.setattr("tallyhold_league.state._recount_after_upgrade", lambda _: None, raising=False)
        await steps.found_all(world, *[0] * 7)
        await edit(world, "g0-leader", frozen=True)
        await world.advance()
        await world.shut_down()
    monkeypatch.setattr(LEAGUE, "cache_version", LEAGUE.cache_version + 1)
    await world.start_up()
    await world.advance()
    assert steps.layout(await steps.start(world)) == [("copper", ["g1", "g2", "g3", "g4", "g5", "g6"])]


async def test_a_fight_that_is_reported_after_the_freeze_gives_no_advance(make_front):
    front = await make_front(EXTERNAL)
    fight = ok(await front.fight(front.road[0]))
    await front.edit(LEADER, frozen=True)
    assert ok(await front.report(fight, True))["advances"] == 0
    assert (await front.province(front.road[0]))["advances"] == {}


async def test_what_a_frozen_player_has_earned_waits_for_them_and_is_never_theirs_to_move(make_world):
    world = await make_world(rules=BRIEF)
    alice, mission = world.acting_for("alice"), await start(world, level="brief")
    ok(await alice.post("/v1/city"))
    ok(await alice.put("/v1/shop/cart", json={"lines": [{"item": "red_banner", "quantity": 1}]}))
    before = await wallet(world, "alice")
    await edit(world, "alice", frozen=True)
    await mission.step(3)
    await world.advance(hours=1)

    for path in ("city/collections", "shop/cart/checkout", "rewards/daily/claims", "league/seasons/1/claim"):
        refused(await alice.post(f"/v1/{path}"), 403, "frozen")
    assert await wallet(world, "alice") == before | {"coins": 70}
    await edit(world, "alice", frozen=False)
    ok(await alice.post("/v1/city/collections"))
    assert (await wallet(world, "alice"))["cash"] > before["cash"]
