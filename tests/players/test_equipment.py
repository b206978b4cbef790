import asyncio

import pytest

from tests.support.shopping import body, catalog, outcome, sell, wallet


async def wear(world, slot, item):
    return await world.acting_for("alice").put(f"/v1/me/equipment/{slot}", json={"item": item})


async def take_off(world, slot):
    return await world.acting_for("alice").delete(f"/v1/me/equipment/{slot}")


async def me(world):
    return body(await world.acting_for("alice").get("/v1/me"))


@pytest.mark.rule("PLY-4")
@pytest.mark.parametrize(
    ("slot", "effect"), [("weapon", "theft_chance"), ("armor", "theft_defense"), ("amulet", "coin_gain")]
)
async def test_each_slot_wears_one_of_its_four_tiers_at_a_time(world, slot, effect):
    tiers = {f"{slot}_1": 2, f"{slot}_2": 4, f"{slot}_3": 7, f"{slot}_4": 10}
    await world.grant("alice", **dict.fromkeys(tiers, 1))
    for item, amount in tiers.items():
        equipment = {slot: {"item": item, "effect": effect, "amount": amount}}
        assert body(await wear(world, slot, item)) == {"equipment": equipment}
        player = await me(world)
        assert (player["equipment"], player["modifiers"]) == (equipment, {effect: amount})
        assert await wallet(world, "alice") == {other: 1 for other in tiers if other != item}
    changes = body(await world.server.get("/v1/transfers", params={"reason": "equipment_change"}))["items"]
    assert [len(transfer["moves"]) for transfer in changes] == [2, 2, 2, 1]


@pytest.mark.rule("PLY-4")
async def test_a_worn_item_gives_its_bonus_and_cannot_be_sold_until_it_is_taken_off(world):
    await world.grant("alice", weapon_1=1)
    await wear(world, "weapon", "weapon_1")
    await world.advance(days=3)
    await world.restart(crash=True)
    assert (await me(world))["modifiers"] == {"theft_chance": 2}
    assert outcome(await sell(world, "alice", weapon_1=1)) == (409, "insufficient_funds")
    held = body(await world.acting_for("alice").get("/v1/me/wallet"))["held"]
    assert held == [{"asset": "weapon_1", "amount": 1, "kind": "worn", "reference": "weapon"}]

    assert body(await take_off(world, "weapon")) == {"equipment": {}}
    assert (await me(world))["modifiers"] == {}
    assert outcome(await sell(world, "alice", weapon_1=1)) == 201


async def test_a_refused_or_needless_change_leaves_everything_as_it_was(world):
    await world.grant("alice", weapon_1=1, armor_1=1, coin_boost=1)
    worn = body(await wear(world, "weapon", "weapon_1"))
    assert outcome(await wear(world, "weapon", "weapon_2")) == (409, "insufficient_funds")
    for slot, item in [
        ("weapon", "armor_1"),
        ("weapon", "coin_boost"),
        ("weapon", "nothing"),
        ("hat", "armor_1"),
    ]:
        assert outcome(await wear(world, slot, item)) == (422, "invalid")
    assert body(await wear(world, "weapon", "weapon_1")) == body(await take_off(world, "amulet")) == worn
    assert await wallet(world, "alice") == {"armor_1": 1, "coin_boost": 1}


async def test_changes_that_race_neither_copy_nor_lose_an_item(world):
    weapons = ["weapon_1", "weapon_2", "weapon_3"]
    await world.grant("alice", **dict.fromkeys(weapons, 1))
    changes = [
        wear(world, "weapon", item) if item else take_off(world, "weapon") for item in [None, *weapons] * 5
    ]
    assert {outcome(answer) for answer in await asyncio.gather(*changes)} == {200}
    worn = [bonus["item"] for bonus in (await me(world))["equipment"].values()]
    assert await wallet(world, "alice") == {item: 1 for item in weapons if item not in worn}
    assert await world.balances("equipped:worn:weapon:alice") == dict.fromkeys(worn, 1)


async def test_an_item_that_is_changed_or_retired_keeps_its_bonus_and_still_comes_off(world):
    await world.grant("alice", weapon_1=1, armor_1=1)
    await wear(world, "weapon", "weapon_1")
    await wear(world, "armor", "armor_1")
    await world.apply_rules(
        {"catalog.csv": catalog(armor_1={"slot": "amulet", "effect": "luck", "amount": 9})}
    )
    assert (await me(world))["modifiers"] == {"theft_chance": 2, "theft_defense": 2}
    await take_off(world, "weapon")
    await take_off(world, "armor")
    assert await wallet(world, "alice") == {"weapon_1": 1, "armor_1": 1}
    assert outcome(await wear(world, "weapon", "weapon_1")) == (422, "invalid")
    await wear(world, "amulet", "armor_1")
    assert (await me(world))["modifiers"] == {"luck": 9}
