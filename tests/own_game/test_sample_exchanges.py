"""The sample game's own exchanges, and what becomes of them beside another catalog."""

from datetime import UTC, datetime

from tallyhold.wiring import default_rules
from tests.exchanges.smithy import listed, make
from tests.support.world import every_page


async def test_the_sample_has_a_chest_a_recipe_and_a_weekend_offer(make_world):
    world = await make_world(now=datetime(2030, 1, 6, tzinfo=UTC))
    assert await world.balances("player:alice") == {}
    await world.grant("alice", coins=500 + 300 + 900, oak_plank=3, silver_ring=1)
    assert sum((await make(world, "wooden_chest"))["granted"].values()) == 2
    assert (await make(world, "weekend_bundle"))["granted"] == {"xp_boost": 2, "red_banner": 1}
    await make(world, "forge_moon_blade")
    await world.advance(minutes=10)
    await world.settle()
    (blade,) = await every_page(world.acting_for("alice"), "/v1/me/instances")
    assert blade["properties"].keys() == {"attack", "element", "durability"}


async def test_a_copy_of_the_sample_loses_those_whose_items_its_catalog_lacks(make_world):
    rows = default_rules()["catalog.csv"].splitlines(keepends=True)
    catalog = "".join(row for row in rows if not row.startswith("moon_blade"))
    world = await make_world(folder=default_rules() | {"catalog.csv": catalog})
    assert list(await listed(world)) == ["wooden_chest"]
