"""Copies keep their id and properties through an exchange, and new ones are rolled by the rules."""

import pytest

from tests.exchanges.smithy import attempt, cancel, game, make, refund, rush
from tests.support.world import every_page, ok, refused

pytestmark = pytest.mark.rule("INS-4")

MELT = "cost = { sword = 1, shield = 1 }\ngives = { ore = 2 }\n"
REFORGE = "cost = { sword = 2 }\ngives = { sword = 1 }\ntakes_seconds = 60\nrush = { shield = 1 }\n"


async def copies(world):
    return {each["id"]: each for each in await every_page(world.acting_for("alice"), "/v1/me/instances")}


@pytest.fixture
async def armory(make_world):
    world = await make_world(folder=game(melt=MELT, reforge=REFORGE))
    await world.grant("alice", sword=3, shield=2)
    before = await copies(world)
    swords, shields = ([id for id in before if before[id]["item"] == item] for item in ("sword", "shield"))
    return world, before, swords, shields


async def test_the_copies_named_are_spent_and_a_refund_brings_them_back(armory):
    world, before, swords, shields = armory
    refused(await attempt(world, "melt"), 409, "which_instances")
    refused(await attempt(world, "melt", instances=swords[:2]), 422, "invalid")
    await world.grant("bob", sword=1, shield=1)
    refused(await attempt(world, "melt", "bob", instances=swords[:1]), 409, "instance_not_held")

    made = await make(world, "melt", instances=[shields[1], swords[1]])

    assert before.keys() - await copies(world) == {shields[1], swords[1]}
    ok(await refund(world, made))
    assert await copies(world) == before


async def test_copies_are_held_through_a_wait_and_a_cancel_returns_the_same(armory):
    world, before, swords, _ = armory

    started = await make(world, "reforge", instances=swords[1:])

    held = [id for id, each in (await copies(world)).items() if started["id"] in each["account"]]
    assert held == swords[1:]
    assert not (
        await world.server.patch(f"/v1/instances/{held[0]}", json={"properties": {"a": 1}})
    ).is_success
    ok(await cancel(world, started))
    assert await copies(world) == before


@pytest.mark.parametrize("is_rushed", [False, True])
async def test_what_is_given_is_rolled_and_a_refund_after_a_wait_restores_the_old_copies(armory, is_rushed):
    world, before, swords, shields = armory
    started = await make(world, "reforge", instances=swords[:2])

    await (rush(world, started, instances=shields[:1]) if is_rushed else world.advance(minutes=1))

    after = await copies(world)
    assert before.keys() - after == {*swords[:2], *shields[:is_rushed]}
    (new,) = (each for id, each in after.items() if id not in before)
    assert new["serial"] == 4
    assert 10 <= new["properties"]["attack"] <= 20
    ok(await refund(world, started))
    assert await copies(world) == before


async def test_no_wait_begins_whose_end_would_move_too_many_copies(armory):
    world, *_ = armory

    assert refused(await attempt(world, "reforge", times=251), 422, "invalid")["limit"] == 250
