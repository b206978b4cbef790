import asyncio
from collections import Counter

import pytest

from tallyhold_contracts.values import MAX_AMOUNT
from tests.league import steps
from tests.league.scripted import end
from tests.support.world import every_page, ok, refused

FIRST_IN_GOLD = {"coins": 6000}


def claim(world, player, season=1):
    return world.acting_for(player).post(f"/v1/league/seasons/{season}/claim")


async def rewards(world, player):
    return ok(await world.acting_for(player).get("/v1/league/rewards"))


async def play_gold_season(world, **players):
    await steps.found_all(world, *[500] * 5)
    season = await steps.start(world)
    await world.advance(days=11)
    await end(world, season, players=players)


@pytest.mark.rule("LEA-9")
async def test_a_reward_depends_on_level_place_and_map_and_is_seen_during_the_season(league):
    await steps.found_all(league, *[400] * 5, *[50] * 5)
    await steps.start(league)
    expected = {
        ("volcano", "g0"): ("gold", 1, FIRST_IN_GOLD),
        ("volcano", "g1"): ("gold", 2, {"coins": 4800}),
        ("volcano", "g5"): ("copper", 1, {"coins": 2000}),
        ("waterfall", "g0"): ("gold", 1, {"coins": 9000}),
    }
    for number in (1, 2):
        season, shown = await steps.season(league), await rewards(league, "anyone")
        assert (shown["season"], shown["map"]) == (number, season["map"])
        refused(await claim(league, "g0-leader", number), 409, "season_running")
        await league.advance(days=11)
        await end(league, season, 0)
        refused(await claim(league, "g5-leader", number), 409, "results_pending")
        await end(league, season, 1)

        for (map_name, guild), (level, place, reward) in expected.items():
            if map_name == season["map"]:
                assert shown["rewards"][level][place - 1] == reward
                prize = {"season": number, "guild": guild, "league": level, "place": place}
                assert ok(await claim(league, f"{guild}-leader", number)) == prize | {"granted": reward}
        await league.advance(days=3)
    assert await league.balances("player:g0-leader") == {"coins": 15000}


@pytest.mark.rule("LEA-9")
async def test_only_a_player_who_won_an_advance_claims_and_only_once_however_late(league):
    await play_gold_season(league, g0=["alice"])
    refused(await claim(league, "g0-leader"), 409, "nothing_to_claim")
    refused(await claim(league, "alice", 2), 404, "not_found")
    await league.advance(days=100)
    assert [prize["reward"] for prize in (await rewards(league, "alice"))["unclaimed"]] == [FIRST_IN_GOLD]

    responses = await asyncio.gather(*(claim(league, "alice") for _ in range(10)))
    assert Counter(each.status_code for each in responses) == {201: 1, 409: 9}
    await league.restart(crash=True)
    refused(await claim(league, "alice"), 409, "already_claimed")
    assert await league.balances("player:alice") == FIRST_IN_GOLD
    assert (await rewards(league, "alice"))["unclaimed"] == []


async def test_changing_guild_neither_loses_a_reward_nor_brings_a_second(league):
    await play_gold_season(league, g1=["g1-leader", "g0-leader"])
    await steps.leave(league, "g0-leader", "g0")
    assert ok(await claim(league, "g0-leader"))["guild"] == "g0"
    await steps.join(league, "g0-leader", "g1")
    refused(await claim(league, "g0-leader"), 409, "already_claimed")
    assert await league.balances("player:g0-leader") == FIRST_IN_GOLD


async def test_a_player_named_by_two_battlefields_is_paid_once(league):
    await steps.found_all(league, *[500] * 10)
    season = await steps.start(league)
    await end(league, season, 0, players={"g0": ["alice"]})
    ok(await claim(league, "alice"))
    await end(league, season, 1, players={"g5": ["alice"]})
    refused(await claim(league, "alice"), 409, "already_claimed")


async def test_a_reward_that_does_not_fit_the_wallet_can_be_claimed_later(league):
    await play_gold_season(league, g0=["alice"])
    await league.grant("alice", coins=MAX_AMOUNT)
    refused(await claim(league, "alice"), 409, "balance_limit")
    spend = {"from": "player:alice", "to": "world:fees", "asset": "coins", "amount": MAX_AMOUNT}
    ok(await league.server.post("/v1/transfers", json={"reason": "fee", "moves": [spend]}))
    ok(await claim(league, "alice"))
    assert await league.balances("player:alice") == FIRST_IN_GOLD


async def test_a_place_with_no_reward_has_nothing_to_claim(make_league):
    levels = "copper = []\nsilver = []\ngold = [{ coins = 1, shards = 2 }]\nplatinum = []\ndiamond = []"
    league = await make_league(rules={"league.toml": f'maps = ["waterfall"]\n[rewards.waterfall]\n{levels}'})
    await play_gold_season(league)
    assert ok(await claim(league, "g0-leader"))["granted"] == {"coins": 1, "shards": 2}
    refused(await claim(league, "g1-leader"), 409, "nothing_to_claim")


async def test_the_inbox_says_that_a_reward_is_ready(league):
    await play_gold_season(league, g0=["alice"])
    (message,) = await every_page(league.acting_for("alice"), "/v1/me/inbox")
    assert message["type"] == "reward_ready"
    assert message["data"] == {
        "season": 1,
        "guild": "g0",
        "league": "gold",
        "place": 1,
        "reward": FIRST_IN_GOLD,
    }
    assert await every_page(league.acting_for("g0-leader"), "/v1/me/inbox") == []
