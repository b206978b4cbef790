"""Chests: their odds, pity and unique items, and that nothing can be learnt or gained by trying again."""

import csv
import io
from collections import Counter

import pytest

from tallyhold.testing import given
from tallyhold_contracts.exchanges import MakeExchange
from tallyhold_exchanges.service import SERVICE
from tests.exchanges.smithy import CHEST, attempt, cancel, game, has, listed, make, rush
from tests.operations.operating import suspend
from tests.support.world import ok, refused

pytestmark = pytest.mark.rule("EXC-2")

PITY = 'pity = { rarity = "exotic", draws = 10 }\n'
REGALIA = 'cost = { gems = 1 }\ndrops = [{ rarity = "exotic", with_unique = true, weight = 1 }]\n'
UNIQUE_ONLY = (
    'cost = { gems = 1 }\ndrops = [{ asset = "crown", weight = 1 }, { asset = "cape", weight = 1 }]\n'
)


def opened(scenario, times=1):
    return scenario.when(MakeExchange(id="chest", times=times)).when_paid().answer.granted


def test_draws_follow_the_weights():
    chests = given(SERVICE, rules=game(chest=CHEST + "draws = 10"))

    drawn = sum((Counter(opened(chests, 100)) for _ in range(10)), Counter())

    assert drawn.total() == 10_000
    for asset, share in {"ore": 0.45, "coal": 0.45, "pearl": 0.09, "egg": 0.01}.items():
        assert abs(drawn[asset] - 10_000 * share) < 4 * (10_000 * share) ** 0.5


def test_pity_gives_its_rarity_within_its_count():
    chests = given(SERVICE, rules=game(chest=CHEST + PITY))

    hits = "".join("x" if "egg" in opened(chests) else "." for _ in range(100))

    assert max(map(len, hits.split("x"))) == 9


def test_neither_a_refusal_nor_the_choice_of_times_changes_a_draw():
    rules = game(chest=CHEST + PITY + "draws = 2")
    at_once, by_turns = given(SERVICE, rules=rules), given(SERVICE, rules=rules)

    drawn = Counter()
    for _ in range(20):
        by_turns.when(MakeExchange(id="chest", times=3)).when_payment_refused().then_refused(
            "insufficient_funds"
        )
        drawn.update(opened(by_turns))

    assert drawn == opened(at_once, 20)


def test_too_many_draws_for_one_transfer_are_refused_before_any_is_made():
    chests = given(SERVICE, rules=game(chest=CHEST + "draws = 100"))

    chests.when(MakeExchange(id="chest", times=11)).then_refused("invalid", field="times", limit=10)


async def test_a_unique_item_is_given_once_and_then_drawn_again_among_the_rest(make_world):
    world = await make_world(folder=game(chest=REGALIA))
    await world.grant("alice", gems=40, cape=1)

    assert (await make(world, "chest", times=30))["granted"] == {"crown": 1, "egg": 29}
    assert (await make(world, "chest", times=10))["granted"] == {"egg": 10}
    assert [row["assets"] for row in (await listed(world))["chest"]["drops"]] == [["egg"]]


async def test_nobody_pays_for_unique_items_that_they_cannot_take(make_world):
    world = await make_world(
        folder=game(chest=UNIQUE_ONLY, title="cost = { gems = 1 }\ngives = { crown = 1 }")
    )
    await world.grant("alice", gems=10)

    refused(await attempt(world, "chest", times=3), 409, "already_owned")
    refused(await attempt(world, "title", times=2), 409, "already_owned")
    await make(world, "title")
    assert refused(await attempt(world, "title"), 409, "already_owned")["asset"] == "crown"
    assert (await make(world, "chest"))["granted"] == {"cape": 1}

    assert {each["why_not"]["code"] for each in (await listed(world)).values()} == {"already_owned"}
    assert await has(world) == {"gems": 8, "crown": 1, "cape": 1}


async def test_a_reward_gives_unique_items_once_too(make_world):
    rewards = (
        '[rewards.boss]\nclaimed_by = "server"\ncooldown_seconds = 0\namounts = { crown = 1, gold = 5 }\n'
        'drops = [{ asset = "cape", weight = 1000000 }, { asset = "ore", weight = 1 }]'
    )
    world = await make_world(folder=game() | {"rewards.toml": rewards})

    claims = [ok(await world.acting_for("alice").post("/v1/rewards/boss/claims", json={})) for _ in range(2)]

    assert [each["granted"] for each in claims] == [{"crown": 1, "gold": 5, "cape": 1}, {"gold": 5, "ore": 1}]


async def test_a_refusal_names_nothing_that_was_drawn(make_world):
    caps = 'caps."world:exchanges" = { ore = 1, coal = 1, pearl = 1, egg = 1 }'
    world = await make_world(folder=game(chest=CHEST + "draws = 5") | {"ledger.toml": caps})
    assert refused(await attempt(world, "chest"), 409, "insufficient_funds")["asset"] == "gems"
    await world.grant("alice", gems=1)

    problem = refused(await attempt(world, "chest"), 409, "cap_reached")

    assert problem["detail"] == "No more of what this gives can be issued in this hour."
    assert not {"asset", "needed", "cap", "issued"} & problem.keys()
    await suspend(world, "items/egg")
    assert refused(await attempt(world, "chest"), 409, "suspended")["item"] == "egg"
    assert (await listed(world))["chest"]["why_not"]["code"] == "suspended"


@pytest.mark.rule("EXC-5")
async def test_a_wait_draws_at_its_end_so_cancelling_tells_and_changes_nothing(make_world):
    rules = game(chest=CHEST + PITY + "draws = 7\ntakes_seconds = 60\nrush = { gems = 1 }")
    drawn = []
    for cancels in (0, 2):
        world = await make_world(folder=rules)
        await world.grant("alice", gems=2)
        for _ in range(cancels):
            started = await make(world, "chest")
            assert (started["granted"], (await listed(world))["chest"]["pity"]["within"]) == ({}, 10)
            ok(await cancel(world, started))
        drawn.append(ok(await rush(world, await make(world, "chest")))["granted"])

    assert drawn[0] == drawn[1]
    assert sum(drawn[0].values()) == 7


async def test_odds_are_published_as_a_table_in_which_text_stays_text(make_world):
    later = CHEST + "starts_at = 2031-01-01T00:00:00Z"
    world = await make_world(
        folder=game(chest=CHEST + PITY + 'name = "=HYPERLINK(1), big"', later=later, b=REGALIA)
    )

    first = ok(await world.server.get("/v1/economy/exchanges/odds?limit=1"))
    rest = ok(
        await world.server.get("/v1/economy/exchanges/odds", params={"limit": 1, "cursor": first["next"]})
    )

    rows = list(csv.DictReader(io.StringIO(first["csv"] + rest["csv"])))
    assert [row["exchange"] for row in rows] == ["chest"] * 4 + ["b"] * 3
    chances = {row["asset_name"]: row["chance_percent"] for row in rows[:4]}
    assert chances == {"Ore": "45", "Coal": "45", "Pearl": "9", "Egg": "1"}
    assert float(rows[3]["overall_chance_percent"]) == pytest.approx(1 / (1 - 0.99**10), abs=1e-4)
    assert (rows[0]["exchange_name"], rows[0]["guarantee"]) == (
        "'=HYPERLINK(1), big",
        "exotic or better within 10 draws",
    )
    assert "later," in ok(await world.server.get("/v1/economy/exchanges/odds?id=later"))["csv"]
    refused(await world.server.get("/v1/economy/exchanges/odds?id=none"), 404, "not_found")
