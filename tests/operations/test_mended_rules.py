"""A mistaken number does not outlive its correction, in any system."""

from datetime import datetime, timedelta

import pytest

from tests.auction.trading import bid, listed, look
from tests.battlefield.front import EXTERNAL, THREE_SLOTS, US, needing, yielding
from tests.city.rule_files import NO_WAITING, city_rules, starting_with
from tests.kingdom.missions import start
from tests.kingdom.test_settlement import BRIEF, coins, settlement
from tests.league import steps
from tests.players.test_boosts import me, use
from tests.rewards.claiming import claim, shown
from tests.support.shopping import buy, catalog, wallet
from tests.support.world import ok, refused

pytestmark = pytest.mark.rule("OPS-1")


def chest(timing):
    return {"rewards.toml": f"rewards.chest = {{ {timing}, amounts.coins = 1 }}"}


def hours_until(world, time):
    return (datetime.fromisoformat(time) - world.now) / timedelta(hours=1)


@pytest.mark.parametrize(
    ("mistaken", "mended", "hours"),
    [
        ("cooldown_seconds = 3_600_000", "cooldown_seconds = 3600", 1),
        ("cooldown_seconds = 3_600_000", "daily = true", 12),
        ("daily = true", "cooldown_seconds = 7200", 2),
        ("cooldown_seconds = 3600", "cooldown_seconds = 3_600_000", 1),
    ],
)
async def test_those_who_claimed_a_reward_wait_the_mended_time_and_never_a_longer(
    make_world, mistaken, mended, hours
):
    world = await make_world(rules=chest(mistaken))
    ok(await claim(world, "chest"))
    await world.advance(minutes=30)
    await world.apply_rules(chest(mended))

    assert hours_until(world, (await shown(world, "chest"))["next_at"]) == hours - 0.5
    await world.advance(hours=hours - 0.5, seconds=-1)
    refused(await claim(world, "chest"), 409, "cooling_down")
    await world.advance(seconds=1)
    ok(await claim(world, "chest"))


async def test_a_late_bid_keeps_a_listing_open_for_the_mended_time(make_world):
    world = await make_world(rules={"auction.toml": "bid_extension_seconds = 12_000_000"})
    short, long = [await listed(world, "alice", starting_bid=10, duration_hours=hours) for hours in (24, 72)]
    await world.grant("bob", coins=20)
    for listing in (short, long):
        ok(await bid(world, "bob", listing, 10))
    await world.advance(hours=48)
    await world.apply_rules({"auction.toml": "bid_extension_seconds = 3600"})

    assert [hours_until(world, (await look(world, each))["expires_at"]) for each in (short, long)] == [1, 24]
    await world.advance(hours=1)
    assert await wallet(world, "bob") == {"wolf_pelt": 1}


def gear(amount, minutes):
    boost = {"effect": "coin_gain", "amount": amount, "minutes": minutes}
    return {"catalog.csv": catalog(charm=boost, ring={"slot": "amulet", "effect": "luck", "amount": amount})}


async def test_a_worn_item_and_a_running_boost_give_the_mended_amount_for_the_mended_time(make_world):
    world = await make_world(rules=gear(5000, 6000))
    await world.grant("alice", charm=3, ring=1)
    ok(await world.acting_for("alice").put("/v1/me/equipment/amulet", json={"item": "ring"}))
    for _ in range(2):
        ok(await use(world, "charm"))
    await world.advance(minutes=30)
    await world.apply_rules(gear(50, 60))

    alice = await me(world)
    assert (alice["modifiers"], alice["equipment"]["amulet"]["amount"]) == ({"coin_gain": 50, "luck": 50}, 50)
    assert hours_until(world, alice["boosts"][0]["ends_at"]) == 1.5, "one and a half uses were left"
    assert hours_until(world, ok(await use(world, "charm"))["ends_at"]) == 2.5
    await world.apply_rules(gear(50, 120))  # Longer minutes are for later uses.
    await world.advance(hours=2.5, seconds=-1)
    assert "coin_gain" in (await me(world))["modifiers"]
    await world.advance(seconds=1)
    assert (await me(world))["modifiers"] == {"luck": 50}


def settling(coins):
    return {name: text.replace("coins = 70", f"coins = {coins}") for name, text in BRIEF.items()}


@pytest.mark.parametrize(("mended", "told"), [(7, ("paid", 7)), (0, ("none", 0))])
async def test_a_mission_begun_under_a_mistaken_settlement_pays_the_mended_one(make_world, mended, told):
    world = await make_world(rules=BRIEF)
    mission = await start(world, level="brief")
    await world.apply_rules(settling(mended))
    await mission.step(3)
    assert (await coins(world), await settlement(mission)) == (mended, told)


async def test_a_patient_recovers_in_the_mended_time(rich_game):
    surly = starting_with({"traits": ["surly"]})
    game = await rich_game(surly | {"clinics.clinic.first.recovery_hours": 800})
    clinic = await game.put_up("clinic", "downtown")
    await game.city.operate(game.cards[0], clinic=clinic.id, trait="surly")
    await game.advance(hours=3)
    await game.world.apply_rules(city_rules(NO_WAITING | surly))

    assert (await game.card()).recovers_at - game.world.now == timedelta(hours=5)
    await game.advance(hours=5)
    await game.post(game.street)


async def test_a_bonus_from_rest_shrinks_to_the_most_that_the_mended_rules_give(rich_game):
    game = await rich_game(
        {"rest_buildings.penthouse.bonus": {"percent": 400, "hours": 300, "after_minutes": 0}}
    )
    await game.post((await game.put_up("penthouse", "downtown")).id)
    await game.post(game.street)
    await game.advance(hours=1)
    await game.world.apply_rules(city_rules(NO_WAITING))

    card = await game.card()
    assert card.bonus_until - game.world.now == timedelta(hours=2)
    await game.advance(hours=2)
    assert card.cash_per_hour == pytest.approx(1.4 * (await game.card()).cash_per_hour, abs=2)


async def test_a_fighter_waits_the_mended_time_for_an_open_fight_and_after_a_lost_one(make_front):
    front = await make_front(EXTERNAL, "encounter_minutes = 15_000", "recovery_seconds = 600_000")
    forgotten = ok(await front.fight(front.road[0]))
    ok(await front.report(ok(await front.fight(front.road[-1], front.rival)), False))
    await front.world.apply_rules({"battlefield.toml": EXTERNAL})

    await front.world.advance(seconds=59)
    refused(await front.fight(front.road[-1], front.rival), 409, "recovering")
    await front.world.advance(seconds=1)
    ok(await front.fight(front.road[-1], front.rival))
    refused(await front.fight(front.road[0]), 409, "encounter_open")
    await front.world.advance(minutes=14)
    ok(await front.fight(front.road[0]))
    await front.world.apply_rules({"battlefield.toml": f"{EXTERNAL}\nencounter_minutes = 15_000"})
    refused(await front.report(forgotten, True), 409, "lapsed")


def league(days, prize, change):
    levels = ("copper", "silver", "gold", "platinum", "diamond")
    rewards = "\n".join(f"rewards.volcano.{level} = [{{ coins = {prize} }}]" for level in levels)
    points = f"point_changes = [[{change}, 0, 0, 0, 0]]"
    return {"league.toml": f'maps = ["volcano"]\nbattle_days = {days}\n{points}\n{rewards}'}


def palace(minutes, percent):
    return f"buildings.palace = {{ cost = 3, minutes = {minutes}, extra_points_percent = {percent} }}"


async def correct(world, number=1):
    terms = ok(await world.operator.post(f"/v1/league/seasons/{number}/corrections", json={"note": "A slip"}))
    await world.advance()
    return terms


async def test_a_corrected_season_and_its_battlefields_take_the_mended_rules(make_front):
    mistaken = (needing(1), yielding(9000), THREE_SLOTS, "lock_minutes = 240_000", palace(180_000, 5000))
    front = await make_front(*mistaken, rules=league(110, 1_000_000, 600))
    world, taken = front.world, front.road[0]
    await front.take(taken)
    await front.fill(f"guild:{US}")
    ok(await front.build(taken, "palace"))
    await world.advance(hours=1)
    mended = "\n".join((needing(40), yielding(10), palace(180, 50)))
    await world.apply_rules({"battlefield.toml": mended} | league(2, 100, 60))
    before = await front.map()

    terms = await correct(world)

    after, province = await front.map(), await front.province(taken)
    assert (hours_until(world, before["ends_at"]), before["last_event_id"][0]) == (110 * 24 - 1, "2")
    assert [hours_until(world, each["ends_at"]) for each in (terms, after, await steps.season(world))] == [
        47
    ] * 3
    assert (province["advances_needed"], province["points_per_hour"], after["last_event_id"][0]) == (
        40,
        10,
        "3",
    )
    assert hours_until(world, province["locked_until"]) == 4
    assert hours_until(world, province["buildings"][0]["finishes_at"]) == 3

    await world.advance(hours=47)
    standing = await front.standing()
    assert (standing["points"], standing["reward"]) == (9000 + 3 * 10 + 44 * 15, {"coins": 100})
    assert (await steps.points(world))[US] == 90
    await world.advance(days=3)
    assert (await steps.season(world))["number"] == 2


async def test_a_correction_can_lengthen_a_battle_or_end_it_now_and_reaches_unclaimed_rewards(make_front):
    front = await make_front(rules=league(2, 1_000_000, 60))
    world, leader = front.world, front.world.acting_for("g0-0")
    await front.take(front.road[0])
    await world.apply_rules(league(9, 1_000_000, 60))
    await correct(world)
    await world.advance(days=5)
    assert not (await front.map())["ended"]

    await world.apply_rules(league(1, 1_000_000, 60))
    assert hours_until(world, (await correct(world))["ends_at"]) == 0
    assert (await front.map())["ended"]

    await world.advance(days=3)
    await world.apply_rules(league(1, 100, 60))
    assert hours_until(world, (await correct(world))["ends_at"]) == -72
    assert [each["reward"] for each in ok(await leader.get("/v1/league/rewards"))["unclaimed"]] == [
        {"coins": 100}
    ]
    assert ok(await leader.post("/v1/league/seasons/1/claim"))["granted"] == {"coins": 100}
    refused(
        await world.operator.post("/v1/league/seasons/3/corrections", json={"note": "x"}), 404, "not_found"
    )


async def test_a_purchase_counts_against_a_limit_for_the_mended_time(make_world):
    wares = {"catalog.csv": catalog(key={"aisle": "cosmetic", "price": 1, "daily_limit": 1})}
    world = await make_world(rules=wares | {"shop.toml": "limit_hours = 2400"})
    await world.grant("alice", coins=10)
    ok(await buy(world, "alice", key=1))
    await world.apply_rules(wares | {"shop.toml": "limit_hours = 24"})

    assert (
        hours_until(world, refused(await buy(world, "alice", key=1), 409, "limit_reached")["next_at"]) == 24
    )
    await world.advance(hours=24)
    ok(await buy(world, "alice", key=1))


async def test_a_boost_that_was_shortened_by_mistake_gets_its_time_back(make_world):
    world = await make_world(rules=gear(50, 600))
    await world.grant("alice", charm=1)
    ok(await use(world, "charm"))
    await world.apply_rules(gear(50, 6))
    await world.advance(hours=1)
    assert (await me(world))["boosts"] == []
    await world.apply_rules(gear(50, 600))
    assert [hours_until(world, each["ends_at"]) for each in (await me(world))["boosts"]] == [9]


async def test_a_mission_kept_from_easier_rules_does_not_win_the_larger_settlement_of_new_ones(make_world):
    world = await make_world(rules=BRIEF)
    mission = await start(world, level="brief")
    await world.apply_rules(settling(7000))
    await mission.step(3)
    assert (await coins(world), await settlement(mission)) == (70, ("paid", 70))


async def test_a_win_under_a_mistaken_settlement_of_nothing_leaves_the_first_win_to_be_had(make_world):
    world = await make_world(rules=BRIEF)
    mission = await start(world, level="brief")
    await world.apply_rules(settling(0))
    await mission.step(3)
    await world.advance()
    await world.apply_rules(BRIEF)
    await (await start(world, level="brief")).step(3)
    assert await coins(world) == 70


async def test_a_mended_recovery_does_not_begin_again_with_the_next_fight(make_front):
    front = await make_front(EXTERNAL, "recovery_seconds = 600_000")
    ok(await front.report(ok(await front.fight(front.road[0])), False))
    await front.world.apply_rules({"battlefield.toml": EXTERNAL})
    await front.world.advance(seconds=60)
    ok(await front.fight(front.road[0]))
    assert (await front.war())["recovering_until"] is None
