"""What the gateway and the services give the console and the game's client in a game of its own."""

import pytest

from tests.own_game.games import CATALOG, game, turn_on
from tests.support.world import ok, refused


@pytest.mark.rule("WLD-2")
async def test_the_kingdoms_client_is_served_only_while_the_kingdom_is_on(world):
    await turn_on(world, "shop")
    for path in ("/play", "/play/", "/play/index.html"):
        refused(await world.anyone.get(path), 404, "not_enabled")
    assert (await world.anyone.get("/console/")).status_code == 200

    await turn_on(world, "kingdom")
    assert (await world.anyone.get("/play/")).status_code == 200


async def test_the_market_is_counted_and_can_be_narrowed(make_world):
    async def items(query):
        market = ok(await world.operator.get(f"/v1/shop/market?{query}"))
        assert (market["offered"], market["wanted"]) == (3, 4)
        return [line["item"] for line in market["items"]]

    world = await make_world(folder=game())
    assert await items("only=offered") == ["potion", "blade", "pass"]
    assert await items("only=wanted") == ["potion", "blade", "ore", "pearl"]
    assert await items("only=wanted&q=p") == ["potion", "pearl"]
    assert await items("ids=ore,nothing") == ["ore"]


@pytest.mark.rule("WLD-6")
async def test_a_change_of_price_is_shown_in_decimal_form(make_world):
    world = await make_world(folder=game("decimals = { gold = 2 }"))
    files = {"catalog.csv": CATALOG.replace("Potions,25,", "Potions,80.5,")}
    changes = ok(await world.operator.post("/v1/rules?dry_run=true", json={"files": files}))
    assert [(each["before"], each["after"]) for each in changes["fields"] + changes["steep_prices"]] == [
        ("25.00", "80.50"),
        ("25.00 gold", "80.50 gold"),
    ]


async def test_a_version_gives_one_file_or_the_start_of_each(make_world):
    world = await make_world(folder=game())
    assert ok(await world.operator.get("/v1/rules/1?file=catalog.csv"))["files"] == {"catalog.csv": CATALOG}
    start = ok(await world.operator.get("/v1/rules/1?max_chars=7"))
    assert (start["files"]["catalog.csv"], start["lengths"]["catalog.csv"]) == ("id,name", len(CATALOG))
