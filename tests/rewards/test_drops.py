import asyncio
from collections import Counter

import pytest

from tests.rewards.claiming import claim, granted, shown
from tests.support.world import ok, refused

RULES = {
    "rewards.toml": """
        [rewards.fixed]
        daily = true
        amounts = { coins = 7 }

        [rewards.plain]
        claimed_by = "server"
        cooldown_seconds = 0
        amounts = { diamonds = 1 }
        draws = 100
        drops = [
            { asset = "coins", amount = 10, weight = 5 },
            { rarity = "common", weight = 3 },
            { asset = "moon_herb", weight = 2 },
            { asset = "world_seed", weight = 0 },
        ]

        [rewards.kind]
        claimed_by = "server"
        cooldown_seconds = 0
        draws = 100
        drops = [
            { asset = "moon_herb", weight = 12 },
            { asset = "troll_idol", weight = 3 },
            { asset = "dragon_scale", weight = 1 },
        ]
        pity = { rarity = "epic", draws = 2 }

        [rewards.stingy]
        claimed_by = "server"
        cooldown_seconds = 0
        drops = [{ asset = "rusty_nail", weight = 1_000_000_000_000 }, { asset = "troll_idol", weight = 1 }]
        pity = { rarity = "epic", draws = 3 }
    """
}
CLAIMS = 100


@pytest.fixture
async def world(make_world):
    return await make_world(rules=RULES)


async def odds(world, reward, field):
    return {tuple(row["assets"]): row[field] for row in (await shown(world, reward))["drops"]}


async def many(world, reward):
    claims = await asyncio.gather(*(granted(world, reward, f"player{n % 4}") for n in range(CLAIMS)))
    return sum(map(Counter, claims), Counter())


def within_chance(drawn, chances):
    """Each count is within four standard deviations of what its chance gives."""
    draws = CLAIMS * 100
    assert drawn.keys() == chances.keys()
    for asset, chance in chances.items():
        assert drawn[asset] == pytest.approx(draws * chance, abs=4 * (draws * chance * (1 - chance)) ** 0.5)


@pytest.mark.rule("REW-1")
async def test_rewards_give_their_amounts_and_draw_by_the_published_odds_and_pity_guarantees_a_rarity(world):
    assert await granted(world, "fixed") == {"coins": 7}

    commons = ("rusty_nail", "wolf_pelt", "oak_plank")
    assert await odds(world, "plain", "chance") == {("coins",): 0.5, commons: 0.3, ("moon_herb",): 0.2}
    assert await odds(world, "plain", "overall_chance") == await odds(world, "plain", "chance")
    drawn = await many(world, "plain")
    assert drawn.pop("diamonds") == CLAIMS
    drawn["coins"] /= 10
    within_chance(drawn, {"coins": 0.5, "moon_herb": 0.2} | dict.fromkeys(commons, 0.1))

    for _ in range(2):
        for within, item in [(3, "rusty_nail"), (2, "rusty_nail"), (1, "troll_idol")]:
            assert (await shown(world, "stingy"))["pity"] == {"rarity": "epic", "draws": 3, "within": within}
            assert await granted(world, "stingy") == {item: 1}
        assert (await shown(world, "stingy", "bob"))["pity"]["within"] == 3
        await world.restart()


async def test_the_overall_odds_count_the_draws_that_pity_decides(world):
    # Epic or better takes one draw a quarter of the time, and else two: 7/4 draws, so 4/7 of all.
    chances = {"moon_herb": 3 / 7, "troll_idol": 3 / 7, "dragon_scale": 1 / 7}
    published = await odds(world, "kind", "overall_chance")
    assert published == pytest.approx({(item,): chance for item, chance in chances.items()})
    within_chance(await many(world, "kind"), chances)


async def test_a_claim_that_the_ledger_refuses_can_be_made_later_and_draws_the_same(make_world):
    undisturbed, world = await make_world(rules=RULES), await make_world(rules=RULES)
    await world.grant("alice", diamonds=2**53 - 1)
    refused(await claim(world, "plain"), 409, "balance_limit")

    moves = [{"from": "player:alice", "to": "world:grants", "asset": "diamonds", "amount": 1}]
    ok(await world.server.post("/v1/transfers", json={"reason": "spent", "moves": moves}))
    assert await granted(world, "plain") == await granted(undisturbed, "plain")


@pytest.mark.rule("EXC-2", "OPS-3")
async def test_a_suspended_drop_stops_its_reward_whatever_would_be_drawn(world):
    path = "/v1/suspensions/items/troll_idol"
    ok(await world.operator.put(path, json={"note": "An exploit"}))
    refused(await claim(world, "stingy"), 409, "suspended")

    ok(await world.operator.delete(path))
    assert await granted(world, "stingy") == {"rusty_nail": 1}
