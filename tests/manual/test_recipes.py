"""The game that the page of recipes makes, played with its rule files as they are printed."""

import asyncio
from datetime import timedelta

import pytest

from tallyhold.wiring import check_rules
from tallyhold_core.rules import RulesError
from tests.manual.pages import blocks
from tests.support.world import World, every_page, ok, refused

PAGE = "docs/rules/recipes.md"


def folder():
    files = {"catalog.csv": blocks(PAGE, "csv")[0]}
    for block in blocks(PAGE, "toml"):
        name = block[2:].partition("\n")[0] if block.startswith("# ") else "exchanges.toml"
        files[name] = files.get(name, "") + block
    return files


@pytest.fixture
async def world():
    async with World.open(folder=folder()) as world:
        yield world


async def make(world, id, player="ada", **body):
    return await (await world.signed_in(player)).post(f"/v1/exchanges/{id}", json=body)


@pytest.mark.rule("EXC-1", "EXC-3")
async def test_the_server_gives_a_pack_once_and_its_gems_buy_a_bundle(world):
    assert not (await make(world, "gem_pack")).is_success
    for _ in range(2):
        ok(
            await world.acting_for("ada").post(
                "/v1/exchanges/gem_pack", headers={"Idempotency-Key": "receipt"}
            )
        )
    ok(await make(world, "adventurer_kit"))
    assert await world.balances("player:ada") == {"gems": 490, "potion": 3, "gold": 100, "energy": 120}


@pytest.mark.rule("EXC-2")
async def test_no_ten_chests_go_without_an_egg(world):
    await world.grant("ada", gems=5 * 10 * 20)
    for _ in range(5):
        assert "dragon_egg" in ok(await make(world, "chest", times=10))["granted"]


@pytest.mark.rule("EXC-1", "EXC-3", "EXC-4")
async def test_a_tier_needs_its_points_spends_none_and_is_claimed_once(world):
    refused(await make(world, "tier_1"), 409, "requirement_unmet")
    await world.grant("ada", season_xp=500)
    assert ok(await make(world, "tier_1"))["granted"] == {"gold": 50}
    refused(await make(world, "tier_1"), 409, "limit_reached")
    refused(await make(world, "tier_2"), 409, "not_open")
    ok(await world.server.patch("/v1/players/ada", json={"vip_until": "2031-01-01T00:00:00Z"}))
    assert ok(await make(world, "tier_2"))["granted"] == {"dragon_egg": 1}
    assert (await world.balances("player:ada"))["season_xp"] == 500


@pytest.mark.rule("REF-1", "REF-2", "EXC-4", "EXC-5", "INS-1", "INS-4")
@pytest.mark.parametrize("crashing", [False, pytest.param(True, marks=pytest.mark.long)])
async def test_energy_digs_ore_for_a_sword_that_is_sold_at_auction_and_a_chest_sells_out(world, crashing):
    async def then(response, down_for=timedelta(0)):
        answer = ok(response)
        if crashing:
            await world.restart(down_for, crash=True)
        elif down_for:
            await world.advance(seconds=down_for.total_seconds())
        await world.settle()
        return answer

    ada, bob = world.acting_for("ada"), world.acting_for("bob")
    buyers = ["bob", *(f"player_{number}" for number in range(11))]
    await world.grant("ada", gold=20)
    for buyer in buyers:
        await world.grant(buyer, gold=1000)

    await then(await make(world, "dig", times=12))
    refused(await make(world, "dig"), 409, "insufficient_funds")
    await then(await make(world, "forge_sword"), down_for=timedelta(minutes=10))
    assert await world.balances("player:ada") == {"energy": 2, "ore": 7, "sword": 1}
    (sword,) = await every_page(ada, "/v1/me/instances")
    assert 10 <= sword["properties"]["attack"] <= 20

    lot = {"item": "sword", "quantity": 1, "total_price": 400, "duration_hours": 24}
    listing = await then(await ada.post("/v1/auction/listings", json=lot))
    await then(await bob.post(f"/v1/auction/listings/{listing['id']}/purchase"), down_for=timedelta(days=5))
    (bought,) = await every_page(bob, "/v1/me/instances")
    assert (bought["id"], bought["properties"]) == (sword["id"], sword["properties"])

    answers = await asyncio.gather(*(make(world, "weekend_chest", buyer) for buyer in buyers))
    assert sorted(each.json().get("code", "made") for each in answers) == ["made"] * 5 + ["sold_out"] * 7


@pytest.mark.rule("EXC-6")
async def test_the_recipe_without_its_wait_is_refused_with_the_loop_that_is_shown(world):
    files, (shown,) = folder(), blocks(PAGE, "text")
    files["exchanges.toml"] = files["exchanges.toml"].replace(
        "takes_seconds = 600\nrush = { gems = 5 }\n", ""
    )
    with pytest.raises(RulesError) as error:
        check_rules(files)
    assert error.value.problems == [shown.strip()]
    for query in ("", "?dry_run=true"):
        answer = await world.operator.post(f"/v1/rules{query}", json={"files": files})
        assert refused(answer, 422, "invalid")["problems"] == [shown.strip()]
    await world.shut_down()
    with pytest.raises(RulesError, match="a loop makes 30 gold"):
        await world.start_up(folder=files)
    await world.start_up()
