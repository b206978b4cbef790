"""Exchanges of a currency that refills."""

import pytest

from tests.exchanges.smithy import WORLD, attempt, cancel, game, has, make, refund, rush
from tests.support.world import every_page, ok, refused

pytestmark = pytest.mark.rule("EXC-5", "REF-1", "REF-2")

ENERGY = WORLD.replace('"xp"', '"energy"') + "refills.energy = { amount = 1, seconds = 60, up_to = 20 }"
EXCHANGES = {
    "forge": "cost = { energy = 10 }\ngives = { sword = 1 }\ntakes_seconds = 600\nrush = { energy = 12 }",
    "nap": "cost = { gold = 1 }\ngives = { energy = 50 }\ntakes_seconds = 300",
    "boast": "requires = { energy = 15 }\ncost = { gold = 1 }\ngives = { ore = 1 }",
}


@pytest.fixture
async def world(make_world):
    return await make_world(folder=game(**EXCHANGES) | {"world.toml": ENERGY})


async def test_a_cancel_returns_the_cost_on_top_of_what_has_accrued(world):
    forging = await make(world, "forge")
    await world.advance(minutes=3)
    ok(await cancel(world, forging))
    assert await has(world) == {"energy": 10 + 3 + 10}


async def test_what_has_accrued_pays_for_a_rush_and_a_refund_returns_it(world):
    forging = await make(world, "forge")
    await world.advance(minutes=1)
    refused(await rush(world, forging), 409, "insufficient_funds")
    await world.advance(minutes=1)
    ok(await rush(world, forging))
    assert await has(world) == {"sword": 1}

    await world.advance(minutes=4)
    ok(await refund(world, forging))
    assert await has(world) == {"energy": 4 + 10 + 12}


async def test_what_has_accrued_meets_a_requirement(world):
    await world.grant("alice", gold=1)
    await make(world, "forge")
    await world.advance(minutes=4)
    refused(await attempt(world, "boast"), 409, "requirement_unmet")
    await world.advance(minutes=1)
    await make(world, "boast")
    assert await has(world) == {"energy": 15, "ore": 1}


async def test_goods_arrive_at_the_ledger_at_the_time_that_their_wait_ends(world):
    await world.grant("alice", gold=1)
    await make(world, "forge")
    nap = await make(world, "nap")

    await world.advance(minutes=5)

    assert await has(world) == {"energy": 10 + 5 + 50}
    arrival, _ = await every_page(world.server, "/v1/transfers", reference=nap["id"])
    assert arrival["at"] == nap["ready_at"]
