"""No player's time runs out while a suspension or downtime keeps them from playing."""

import asyncio
from datetime import timedelta

import pytest

from tests.auction.trading import bid, listed, look
from tests.battlefield.front import EXTERNAL, LEADER, PATIENT_ENVOYS, US
from tests.kingdom.missions import in_virtual_time, start
from tests.league import steps
from tests.operations.operating import lift, suspend
from tests.players.test_boosts import me, use
from tests.rewards.claiming import claim, shown
from tests.support.shopping import wallet
from tests.support.world import ok, refused

pytestmark = pytest.mark.rule("OPS-3")

DAILY = {"rewards.toml": "rewards.daily = { daily = true, amounts.coins = 100 }"}


async def stop(world, what, **duration):
    """A suspension, or with `what` None a crash, that lasts so long."""
    if what is None:
        await world.restart(down_for=timedelta(**duration), crash=True)
        await world.advance()
    else:
        await suspend(world, what)
        await world.advance(**duration)
        await lift(world, what)


@pytest.mark.parametrize("what", ["services/auction", "services/ledger", "items/wolf_pelt", "items/coins"])
async def test_an_auction_that_ends_in_a_suspension_ends_unsold(world, what):
    ending, later = [
        await listed(world, "alice", starting_bid=10, duration_hours=hours) for hours in (24, 72)
    ]
    await world.grant("bob", coins=20)
    for listing in (ending, later):
        ok(await bid(world, "bob", listing, 10))
    await stop(world, what, hours=23, minutes=59)
    await world.advance(days=3)

    assert [(await look(world, each))["status"] for each in (ending, later)] == ["expired", "sold"]
    assert await wallet(world, "bob") == {"coins": 10, "wolf_pelt": 1}


async def test_another_items_suspension_stops_no_sale(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=10)
    ok(await bid(world, "bob", listing, 10))
    await stop(world, "items/oak_plank", days=2)
    assert (await look(world, listing))["status"] == "sold"


@pytest.mark.rule("REW-3")
@pytest.mark.parametrize("what", [None, "services/rewards", "services/ledger", "items/coins"])
async def test_a_streak_stands_through_days_of_outage(make_world, what):
    world = await make_world(rules=DAILY)
    for player in ("alice", "bob"):
        ok(await claim(world, "daily", player))
    await stop(world, what, days=3)
    await world.restart()

    assert (await shown(world, "daily"))["streak"] == 1
    assert ok(await claim(world, "daily"))["streak"] == 2
    await world.advance(days=2)
    assert ok(await claim(world, "daily", "bob"))["streak"] == 1, "he missed a whole day after it"


@pytest.mark.rule("REW-3")
@pytest.mark.parametrize(
    ("what", "begins_hours", "minutes", "streak"),
    [
        (None, 20, 60, 2),
        (None, 20, 59, 1),
        (None, 35.9, 10, 2),
        ("items/shards", 0, 2160, 1),
        ("services/shop", 0, 2160, 1),
    ],
)
async def test_a_day_is_excused_by_an_hour_of_outage_or_by_one_at_its_end(
    make_world, what, begins_hours, minutes, streak
):
    world = await make_world(rules=DAILY)
    ok(await claim(world, "daily"))  # At noon, so the day to miss is from 12 to 36 hours on.
    await world.advance(hours=begins_hours)
    await stop(world, what, minutes=minutes)
    await world.advance(hours=40 - begins_hours, minutes=-minutes)
    assert ok(await claim(world, "daily"))["streak"] == streak


@pytest.mark.rule("PLY-3")
async def test_downtime_uses_up_none_of_a_boost(world):
    await world.grant("alice", coin_boost=2, xp_boost=1)
    ok(await use(world, "xp_boost"))
    await world.advance(days=1)
    ok(await use(world, "coin_boost"))
    await world.advance(minutes=20)
    for _ in range(2):
        await stop(world, None, hours=5)

    assert [(each["item"], each["ends_at"]) for each in (await me(world))["boosts"]] == [
        ("coin_boost", "2030-01-08T23:00:00Z")
    ]
    assert ok(await use(world, "coin_boost"))["ends_at"] == "2030-01-09T00:00:00Z"
    await world.advance(minutes=99)
    assert (await me(world))["modifiers"] == {"coin_gain": 50}
    await world.advance(minutes=1)
    assert (await me(world))["modifiers"] == {}


@pytest.mark.parametrize("what", [None, "services/battlefield", "services/ledger"])
async def test_a_negotiation_that_was_paid_into_keeps_its_time(make_front, what):
    front = await make_front(PATIENT_ENVOYS)
    await front.fill(f"player:{LEADER}")
    negotiation = ok(await front.negotiate(front.road[0]))
    negotiation = ok(await front.offer(negotiation, negotiation["options"][0]))
    await front.world.advance(minutes=5)
    await stop(front.world, what, hours=2)

    assert (await front.war())["open_encounter"]["expires_at"] == "2030-01-07T14:15:00Z"
    # Those who still wait have refused this good once, so it cannot win, whatever they wish for.
    negotiation = ok(await front.offer(negotiation, negotiation["options"][0]))
    assert (negotiation["won"], negotiation["expires_at"]) == (None, "2030-01-07T14:15:00Z")
    await front.world.advance(minutes=10)
    refused(await front.offer(negotiation, negotiation["options"][2]), 409, "lapsed")


async def test_a_fight_that_was_won_during_downtime_can_be_reported_after_it(make_front):
    front = await make_front(EXTERNAL)
    fight = ok(await front.fight(front.road[0]))
    await stop(front.world, None, hours=2)
    assert ok(await front.report(fight, True))["advances"] == 1


@pytest.mark.parametrize("what", [None, "services/battlefield"])
async def test_a_season_that_nobody_could_play_changes_no_points(make_front, what):
    front = await make_front(points=950)
    before = await steps.points(front.world)
    await front.world.advance(hours=1)
    await stop(front.world, what, days=26)

    assert (await steps.season(front.world, 2))["battlefields"][0]["results"][4]["change"] == 0
    assert await steps.points(front.world) == before
    assert ok(await front.world.server.get("/v1/league/championship"))["items"] == []


async def test_a_season_that_was_fought_before_an_outage_counts(make_front):
    front = await make_front(points=500)
    await front.win(front.road[0])
    await stop(front.world, None, days=12)
    assert (await steps.points(front.world))[US] == 600


@in_virtual_time()
async def test_a_running_mission_stands_still_while_the_kingdom_is_suspended(world, monkeypatch):
    mission = await start(world, paused=False)
    await asyncio.sleep(2.1)
    await suspend(world, "services/kingdom")
    await asyncio.sleep(60)
    assert (await mission.get())["tick"] == 10
    await lift(world, "services/kingdom")
    await asyncio.sleep(2)
    assert (await mission.get())["tick"] == 20


async def test_a_suspension_that_release_0_1_began_counts_too(world, monkeypatch):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=10)
    ok(await bid(world, "bob", listing, 10))
    with monkeypatch.context() as patch:
        patch.setattr(
            "tallyhold_core.runtime.writing.outage_notes.OutageNotes.note_suspension", lambda *_: None
        )
        await suspend(world, "items/wolf_pelt")
    await world.restart()
    await world.advance(days=1)
    assert (await look(world, listing))["status"] == "expired"


@pytest.mark.parametrize(("seconds", "status"), [(59, "sold"), (60, "expired")])
async def test_a_brief_suspension_that_left_rivals_most_of_the_last_minutes_stops_no_sale(
    world, seconds, status
):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=10)
    ok(await bid(world, "bob", listing, 10))
    await world.advance(hours=23, minutes=58)
    await stop(world, "services/auction", seconds=seconds)
    await world.advance(minutes=2)
    assert (await look(world, listing))["status"] == status
