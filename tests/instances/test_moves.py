"""Making, moving and ending copies."""

from random import Random

import pytest

from tallyhold_core.runtime.dependencies import Bounds
from tests.instances.armory import ALICE, BOB, FORGE, change, copy, forge, game, ids_of, swords
from tests.ledger.orders import move, order, post, reverse, transfer
from tests.support.world import every_page, ok, refused


@pytest.mark.rule("INS-1")
async def test_each_copy_has_an_id_a_serial_and_rolled_properties(world):
    ids = await forge(world, 150) + await forge(world, 50)

    copies = await every_page(await world.signed_in("alice"), "/v1/me/instances", item="sword")
    assert [(each["id"], each["serial"]) for each in copies] == list(zip(ids, range(1, 201), strict=True))
    assert {each["properties"]["attack"] for each in copies} == set(range(10, 21))
    assert {each["properties"]["element"] for each in copies} == {"fire", "ice"}
    assert {each["properties"]["durability"] for each in copies} == {100}
    assert copies[7] == await copy(world, ids[7])
    assert list(copies[0]) == ["id", "item", "serial", "account", "properties", "version"]
    assert await world.balances(ALICE) == {"sword": 200}
    assert await every_page(world.acting_for("alice"), "/v1/me/instances", item="elixir") == []


@pytest.mark.rule("INS-1")
async def test_given_properties_take_the_place_of_the_rules(world):
    name = '<b>=Ex"cal\u2028ibur ⚔'
    (id,) = await forge(world, properties={"attack": 99, "element": None, "name": name})

    assert (await copy(world, id))["properties"] == {"attack": 99, "durability": 100, "name": name}


@pytest.mark.rule("INS-1")
async def test_properties_fit_in_4_kib_whatever_is_rolled(world):
    room = 4096 - len('{"durability":100,"lore":"","attack":20,"element":"fire"}')
    await forge(world, properties={"lore": "x" * room})
    for size in (room + 1, 5000):
        answer = await post(world.server, swords(FORGE, ALICE, 1, properties={"lore": "x" * size}))
        assert "4,096" in refused(answer, 422, "invalid")["detail"]


@pytest.mark.rule("INS-1")
async def test_a_plain_transfer_says_nothing_of_copies(world):
    await forge(world)
    made = await transfer(world, move(FORGE, ALICE, 5, "ore"))

    assert made["moves"] == [{"from": FORGE, "to": ALICE, "asset": "ore", "amount": 5}]
    assert ok(await world.server.get(f"/v1/transfers/{made['id']}")) == made
    assert "instances" not in (await world.log("ledger"))[-1].body


@pytest.mark.rule("INS-1")
async def test_an_ended_copy_comes_back_only_by_a_reversal(world):
    first, second = await forge(world, 2)
    before = await copy(world, first)
    melted = await transfer(world, swords(ALICE, FORGE, [first]))
    assert (await copy(world, first))["account"] == FORGE
    assert await ids_of(world, ALICE) == [second]
    refused(await post(world.server, swords(FORGE, ALICE, [first])), 422, "invalid")
    refused(await change(world.server, first, attack=1), 409, "instance_ended")

    ok(await reverse(world.operator, melted["id"]))
    assert await copy(world, first) == before
    assert (await copy(world, (await forge(world))[0]))["serial"] == 3


@pytest.mark.rule("INS-2")
async def test_a_reversal_takes_the_very_copy(world):
    made = await transfer(world, swords(FORGE, ALICE, 1))
    (id,), (other,) = made["moves"][0]["instances"], await forge(world)
    given = await transfer(world, swords(ALICE, BOB, [id]))
    assert refused(await reverse(world.operator, made["id"]), 409, "instance_not_held")["instance"] == id

    ok(await reverse(world.operator, given["id"]))
    ok(await reverse(world.operator, made["id"]))
    assert await ids_of(world, ALICE) == [other]


@pytest.mark.rule("INS-2")
async def test_a_move_names_its_copies_unless_it_takes_all(world):
    first, second, third = await forge(world, 3)
    refused(await post(world.server, swords(ALICE, BOB, 2)), 409, "which_instances")
    refused(await post(world.server, swords(ALICE, BOB, 2, up_to=True)), 409, "which_instances")
    refused(await post(world.server, swords(ALICE, BOB, 4)), 409, "insufficient_funds")

    await transfer(world, swords(ALICE, BOB, [first]))
    refused(await post(world.server, swords(ALICE, BOB, [first])), 409, "instance_not_held")
    rest = await transfer(world, swords(ALICE, "guild:watch", 9, up_to=True))
    assert sorted(rest["moves"][0]["instances"]) == await ids_of(world, "guild:watch") == [second, third]


@pytest.mark.rule("INS-2")
async def test_up_to_takes_those_of_the_named_that_are_there(world):
    first, _ = await forge(world, 2)
    (bobs,) = await forge(world, account=BOB)

    (some,) = (await transfer(world, swords(ALICE, FORGE, [first, bobs, "none"], up_to=True)))["moves"]
    (none,) = (await transfer(world, swords(ALICE, FORGE, [first], up_to=True)))["moves"]
    assert (some["amount"], some["instances"]) == (1, [first])
    assert none == {"from": ALICE, "to": FORGE, "asset": "sword", "amount": 0}


@pytest.mark.rule("INS-2")
async def test_a_move_sees_what_the_moves_before_it_did(world):
    first, second = await forge(world, 2)
    twice = await post(world.server, swords(ALICE, BOB, [first]), swords(ALICE, "player:carol", [first]))
    refused(twice, 409, "instance_not_held")

    made = await transfer(
        world, swords(ALICE, BOB, [first]), swords(FORGE, ALICE, 1), swords(ALICE, "player:carol", 2)
    )
    assert await ids_of(world, "player:carol") == [second, *made["moves"][1]["instances"]]
    ok(await reverse(world.operator, made["id"]))
    assert await ids_of(world, ALICE) == [first, second]


@pytest.mark.rule("INS-2")
async def test_a_malformed_move_is_refused_with_its_cause(world):
    first, second = await forge(world, 2)
    await transfer(world, move(FORGE, ALICE, 1, "ore"), move(FORGE, ALICE, 1, "elixir"))
    for bad, cause in [
        (move(ALICE, BOB, 2, "sword", instances=[first]), "must name 2"),
        (swords(ALICE, BOB, [first, first]), "only once"),
        (swords(ALICE, BOB, [first], properties={"attack": 1}), "makes copies"),
        (swords(ALICE, BOB, [first], if_versions={second: 1}), "if_versions"),
        (move(ALICE, BOB, 1, "ore", instances=[first]), "not instanced"),
        (move(FORGE, BOB, 1, "ore", properties={"a": 1}), "not instanced"),
    ]:
        assert cause in refused(await post(world.server, bad), 422, "invalid")["detail"]
    other_item = move(ALICE, BOB, 1, "elixir", instances=[first])
    refused(await post(world.server, other_item), 409, "instance_not_held")


@pytest.mark.rule("INS-1")
async def test_a_transfer_makes_or_moves_at_most_1000(world):
    for moves in ([swords(FORGE, ALICE, 2**53 - 1)], [swords(FORGE, ALICE, 600), swords(FORGE, BOB, 401)]):
        assert refused(await post(world.server, *moves), 409, "too_many_instances")["limit"] == 1000
    ids = await forge(world, 1000)
    assert (await transfer(world, swords(ALICE, BOB, 1000)))["moves"][0]["instances"] == ids

    await forge(world, account=BOB)
    refused(await post(world.server, swords(BOB, ALICE, 1001)), 409, "too_many_instances")


@pytest.mark.rule("INS-1")
async def test_a_dry_run_shows_no_roll_and_a_repeat_makes_no_copy(world):
    (old,) = await forge(world)
    moves = swords(FORGE, ALICE, 1), swords(ALICE, BOB, 2)
    preview = ok(await world.server.post("/v1/transfers?dry_run=true", json=order(*moves)))
    assert preview["moves"] == [moves[0], moves[1] | {"instances": [old]}]

    made = ok(await post(world.server, *moves, key="once"))
    batch = {"transfers": [order(*moves, key="once"), order(swords(BOB, ALICE, [old]), key="back")]}
    results = ok(await world.server.post("/v1/transfers/batch", json=batch))["results"]
    assert [(each["status"], each["replayed"]) for each in results] == [(201, True), (201, False)]
    assert await ids_of(world, BOB) == made["moves"][0]["instances"]


@pytest.mark.rule("INS-1")
async def test_a_refused_transfer_changes_no_roll(make_world):
    capped = game(ledger='caps."world:forge" = { sword = 5 }')
    tried, plain = await make_world(folder=capped), await make_world(folder=capped)
    refused(await post(tried.server, swords(FORGE, ALICE, 6)), 409, "cap_reached")

    one, other = [
        (await transfer(each, swords(FORGE, ALICE, 5)))["moves"][0]["made"] for each in (tried, plain)
    ]
    assert one == other


@pytest.mark.rule("INS-2")
async def test_copies_follow_random_moves_through_crashes(make_world):
    world = await make_world(folder=game(), bounds=Bounds(cached_entities=20))
    chance, accounts, where = Random(1), [ALICE, BOB, "guild:watch"], {}
    for turn in range(60):
        source, target = chance.sample(accounts, 2)
        where |= dict.fromkeys(await forge(world, chance.randint(1, 4), source), source)
        held = [id for id in where if where[id] == source]
        taken, target = (
            chance.sample(held, chance.randint(1, len(held))),
            chance.choice([target, target, FORGE]),
        )
        await transfer(world, swords(source, target, taken if len(taken) < len(held) else len(held)))
        where |= dict.fromkeys(taken, target)
        if turn % 25 == 24:
            await world.restart(crash=turn < 25)

    for account in accounts:
        assert await ids_of(world, account) == [id for id in where if where[id] == account]
