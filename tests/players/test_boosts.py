import asyncio
import json
from collections import Counter
from datetime import timedelta

import pytest

from tests.support.shopping import body, catalog, outcome, until_paying, wallet


async def use(world, item):
    return await world.acting_for("alice").post("/v1/me/boosts", json={"item": item})


async def me(world):
    return body(await world.acting_for("alice").get("/v1/me"))


@pytest.mark.rule("PLY-3")
async def test_a_boost_leaves_the_wallet_and_acts_for_its_minutes(world):
    assert outcome(await use(world, "coin_boost")) == (409, "insufficient_funds")
    assert (await me(world))["boosts"] == []

    await world.grant("alice", coin_boost=3)
    running = {"item": "coin_boost", "effect": "coin_gain", "amount": 50, "ends_at": "2030-01-07T13:00:00Z"}
    assert body(await use(world, "coin_boost"), 201) == running
    assert await wallet(world, "alice") == {"coin_boost": 2}
    await world.restart(crash=True)
    await world.advance(minutes=59, seconds=59)
    assert (await me(world))["boosts"] == [running]
    await world.advance(seconds=1)
    assert (await me(world))["boosts"] == []

    await world.advance(hours=1)
    await use(world, "coin_boost")
    assert (await me(world))["boosts"] == [{**running, "ends_at": "2030-01-07T15:00:00Z"}]


@pytest.mark.rule("PLY-3")
async def test_the_same_boost_adds_time_and_different_boosts_add_amounts(world):
    await world.grant("alice", merchant_seal=2, broker_favor=1)
    await use(world, "merchant_seal")
    await world.advance(minutes=30)
    assert body(await use(world, "merchant_seal"), 201)["ends_at"] == "2030-01-07T16:00:00Z"
    assert (await me(world))["modifiers"] == {"auction_tax": -3}
    await use(world, "broker_favor")
    assert (await me(world))["modifiers"] == {"auction_tax": -5}
    await world.advance(hours=3, minutes=29)
    assert (await me(world))["modifiers"] == {"auction_tax": -3}
    await world.advance(minutes=1)
    assert (await me(world))["modifiers"] == {}


@pytest.mark.rule("PLY-3")
async def test_a_boost_with_no_duration_logs_an_event_for_the_game(world):
    await world.grant("alice", heist_reset=1)
    assert body(await use(world, "heist_reset"), 201)["ends_at"] is None
    assert outcome(await use(world, "heist_reset")) == (409, "insufficient_funds")
    assert [
        json.loads(entry.body) for entry in await world.log("players") if entry.type == "BoostTriggered"
    ] == [{"player": "alice", "item": "heist_reset", "effect": "reset_theft_cooldown", "amount": 1}]
    assert ((await me(world))["modifiers"], await wallet(world, "alice")) == ({}, {})


@pytest.mark.rule("PLY-5")
async def test_modifiers_are_the_sum_of_running_boosts_and_worn_items(world):
    alice = world.acting_for("alice")
    await world.grant("alice", coin_boost=1, thief_charm=1, shield=1, amulet_2=1, weapon_3=1, armor_4=1)
    for boost in ("coin_boost", "thief_charm", "shield"):
        await use(world, boost)
    await alice.put("/v1/me/equipment/amulet", json={"item": "amulet_2"})
    await alice.put("/v1/me/equipment/weapon", json={"item": "weapon_3"})
    assert (await me(world))["modifiers"] == {"coin_gain": 54, "theft_chance": 17, "shield": 1}
    await world.advance(hours=1)
    await alice.delete("/v1/me/equipment/weapon")
    assert (await me(world))["modifiers"] == {"coin_gain": 4, "shield": 1}


async def test_uses_that_race_each_add_their_time_once(world):
    await world.grant("alice", coin_boost=3)
    answers = await asyncio.gather(*(use(world, "coin_boost") for _ in range(10)))
    assert Counter(map(outcome, answers)) == {201: 3, (409, "insufficient_funds"): 7}
    ends = sorted(answer.json()["ends_at"] for answer in answers if answer.is_success)
    assert ends == [f"2030-01-07T{hour}:00:00Z" for hour in (13, 14, 15)]
    assert [boost["ends_at"] for boost in (await me(world))["boosts"]] == ["2030-01-07T15:00:00Z"]


async def test_only_a_boost_can_be_used(world):
    held = {"coins": 1, "wolf_pelt": 1, "weapon_1": 1}
    await world.grant("alice", **held)
    for item in (*held, "no_such_item"):
        assert outcome(await use(world, item)) == (422, "invalid")
    assert await wallet(world, "alice") == held


async def test_a_running_boost_follows_the_catalog_and_keeps_its_bonus_once_it_is_retired(world):
    await world.grant("alice", coin_boost=2, xp_boost=1)
    await use(world, "coin_boost")
    await use(world, "xp_boost")
    await world.apply_rules(
        {"catalog.csv": catalog(coin_boost={"effect": "coin_gain", "amount": 5, "minutes": 10})}
    )
    assert (await me(world))["modifiers"] == {"coin_gain": 5, "xp_gain": 50}
    assert body(await use(world, "coin_boost"), 201)["ends_at"] == "2030-01-07T12:20:00Z"


async def test_a_boost_never_has_more_than_a_century_left(make_world):
    charm = {"effect": "luck", "amount": 1, "minutes": 60 * 365 * 24 * 60}
    world = await make_world(rules={"catalog.csv": catalog(charm=charm)})
    await world.grant("alice", charm=2)
    assert [outcome(await use(world, "charm")) for _ in range(2)] == [201, (409, "limit_reached")]
    assert await wallet(world, "alice") == {"charm": 1}


async def test_downtime_while_a_boost_is_being_taken_costs_none_of_its_minutes(world):
    await world.grant("alice", coin_boost=1)
    await world.stop_service("ledger")
    using = asyncio.create_task(use(world, "coin_boost"))
    await until_paying(world, "players")
    await world.restart(crash=True, down_for=timedelta(hours=2))
    using.cancel()
    await until_paying(world, "players", 0)
    assert [boost["ends_at"] for boost in (await me(world))["boosts"]] == ["2030-01-07T15:00:00Z"]
    assert await wallet(world, "alice") == {}
