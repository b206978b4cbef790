"""Changing a copy, and reading its history."""

import pytest

from tests.instances.armory import ALICE, BOB, FORGE, change, copy, forge, swords
from tests.ledger.orders import as_service, post, reverse, transfer
from tests.support.world import every_page, ok, refused

pytestmark = pytest.mark.rule("INS-3")


async def test_a_change_is_merged_and_raises_the_version(world):
    (id,) = await forge(world, properties={"attack": 12})
    changed = ok(await change(world.server, id, if_version=1, durability=99, element=None, runes=["a"]))

    assert changed["properties"] == {"attack": 12, "durability": 99, "runes": ["a"]}
    assert refused(await change(world.server, id, if_version=1), 409, "version_changed")["version"] == 2
    await world.restart(crash=True)
    assert await every_page(world.acting_for("alice"), "/v1/me/instances") == [changed]
    assert await copy(world, id) == changed


async def test_a_bad_change_changes_nothing(world):
    (id,) = await forge(world, properties={"lore": "x" * 3000})
    refused(await change(await world.signed_in("alice"), id, attack=99), 403, "forbidden")
    refused(await change(world.server, id, more="é" * 600), 422, "invalid")
    refused(await change(world.server, "none", attack=1), 404, "not_found")
    refused(await world.server.get("/v1/instances/none/history"), 404, "not_found")
    assert (await copy(world, id))["version"] == 1


async def test_a_copy_in_escrow_cannot_change_and_is_still_its_players(world):
    (id,) = await forge(world)
    await as_service(world, "auction", swords(ALICE, "escrow:listed:1:alice", 1))
    refused(await change(world.server, id, attack=1), 409, "in_escrow")
    (shown,) = await every_page(world.acting_for("alice"), "/v1/me/instances")
    assert shown["account"] == "escrow:listed:1:alice"

    await as_service(world, "auction", swords("escrow:listed:1:alice", BOB, 1))
    ok(await change(world.server, id, attack=1))
    assert await every_page(world.acting_for("alice"), "/v1/me/instances") == []


async def test_a_move_can_ask_that_its_copies_have_not_changed(world):
    (id,) = await forge(world)
    ok(await change(world.server, id, attack=1))
    refused(await post(world.server, swords(ALICE, BOB, [id], if_versions={id: 1})), 409, "version_changed")
    await transfer(world, swords(ALICE, BOB, [id], if_versions={id: 2}))


async def test_the_history_has_every_owner_and_change(world):
    _, id = await forge(world, 2)
    made = (await copy(world, id))["properties"]
    await transfer(world, swords(ALICE, BOB, [id]))
    ok(await change(world.operator, id, durability=7, absent=None))
    ok(await reverse(world.operator, (await transfer(world, swords(BOB, FORGE, 1)))["id"]))

    history = await every_page(world.server, f"/v1/instances/{id}/history", limit=2)
    fields = ("kind", "actor", "from", "account", "version", "properties")
    assert [tuple(line[name] for name in fields) for line in history] == [
        ("restored", "operator", FORGE, BOB, 2, None),
        ("ended", "server", BOB, FORGE, 2, None),
        ("changed", "operator", None, BOB, 2, made | {"durability": 7}),
        ("moved", "server", ALICE, BOB, 1, None),
        ("made", "server", FORGE, ALICE, 1, made),
    ]
    assert history[2]["changed"] == ["durability"]
    assert [each["position"] for each in await every_page(world.server, "/v1/transfers")] == [5, 4, 2, 1]
