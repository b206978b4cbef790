import json

import pytest

from tallyhold import wiring
from tallyhold_core.rules import RulesError
from tests.ledger.orders import move, post

WITH_GEMS = {"world.toml": 'currencies = ["coins", "shards", "diamonds", "gems"]'}
WITH_PEARLS = {"world.toml": 'currencies = ["coins", "shards", "diamonds", "pearls"]'}


async def versions(world):
    published = [json.loads(x.body) for x in await world.log("control") if x.type == "RulesPublished"]
    return [(each["number"], each["author"]) for each in published]


async def knows(world, asset):
    return (await post(world.server, move("world:mint", "player:alice", 1, asset))).is_success


async def test_the_stored_rules_hold_across_a_restart_without_a_folder(make_world):
    world = await make_world(rules=WITH_GEMS)

    await world.restart(crash=True)

    assert await versions(world) == [(1, "rules folder")]
    assert await knows(world, "gems")


async def test_a_folder_becomes_a_new_version_only_when_its_files_have_changed(world):
    for files in (WITH_GEMS, WITH_GEMS, WITH_PEARLS):
        await world.shut_down()
        async with wiring.running(wiring.SERVICES, world.dependencies, files):
            pass
        await world.start_up()

    assert await versions(world) == [(1, "defaults"), (2, "rules folder"), (3, "rules folder")]
    assert (await knows(world, "gems"), await knows(world, "pearls")) == (False, True)


async def test_rules_that_a_service_cannot_read_never_become_a_version(world):
    await world.shut_down()

    with pytest.raises(RulesError, match=r"shop\.toml"):
        async with wiring.running(["control"], world.dependencies, {"shop.toml": "no_such_key = 1"}):
            pass

    assert await versions(world) == [(1, "defaults")]


async def test_a_service_starts_and_serves_with_its_last_rules_while_control_is_down(world):
    await world.apply_rules(WITH_GEMS)
    await world.stop_service("ledger")
    await world.stop_service("control")

    await world.start_service("ledger")

    assert await knows(world, "gems")
