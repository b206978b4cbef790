import asyncio
from collections import Counter
from datetime import timedelta

import pytest

from tests.battlefield.front import GOODS, LEADER, THREE_SLOTS, US, needing, yielding
from tests.support.world import ok, refused

TREASURY = f"guild:{US}"
COSTS = {"outpost": 300, "palace": 900, "siege_camp": 600, "trap": 450}
NEVER_TIRED = {"attrition.csv": "level,enemy_bonus_percent,negotiation_multiplier\n0,0,1\n"}


async def costs(front, province, player=LEADER):
    return {each["building"]: each["cost"] for each in (await front.site(province, player))["options"]}


async def build_all(front, province, *buildings, player=LEADER):
    for building in buildings:
        ok(await front.build(province, building, player))


async def attrition_added(front, province, player, fights=300):
    return Counter([(await front.win(province, player))["attrition_added"] for _ in range(fights)])


@pytest.mark.rule("BAT-16")
async def test_a_province_has_from_none_to_three_slots(make_front):
    front = await make_front("slot_weights = [1, 1, 1, 1]")
    assert {each["slots"] for each in (await front.map())["provinces"]} == {0, 1, 2, 3}
    front = await make_front(needing(1), "slot_weights = [1, 0, 0, 0]")
    await front.take(front.road[0])
    refused(await front.build(front.road[0], "trap"), 409, "no_free_slot")


@pytest.mark.rule("BAT-16")
async def test_only_an_officer_of_the_owning_guild_builds_and_one_kind_may_fill_every_slot(make_front):
    front = await make_front(THREE_SLOTS, eras=["iron", "iron"])
    await front.fill(TREASURY)
    refused(await front.build(front.home, "trap", "g0-1"), 403, "forbidden")
    refused(await front.build(front.home, "trap", front.rival), 409, "not_owner")
    refused(await front.build(front.road[0], "trap"), 409, "not_owner")
    assert "did you mean palace" in refused(await front.build(front.home, "palase"), 422, "invalid")["detail"]

    ok(await front.world.acting_for(LEADER).patch(f"/v1/guilds/{US}/members/g0-1", json={"role": "officer"}))
    assert ok(await front.build(front.home, "trap", "g0-1", slot=2))["slot"] == 2
    refused(await front.build(front.home, "trap", slot=2), 409, "no_free_slot")
    answers = await asyncio.gather(*(front.build(front.home, "trap") for _ in range(3)))
    assert sorted(each.status_code for each in answers) == [201, 201, 409]
    buildings = (await front.province(front.home))["buildings"]
    assert [(each["slot"], each["building"]) for each in buildings] == [(1, "trap"), (2, "trap"), (3, "trap")]
    assert sum((await front.world.balances(TREASURY)).values()) == len(GOODS) * 1_000_000 - 3 * 450


@pytest.mark.rule("BAT-16")
async def test_building_takes_time_which_diamonds_shorten(make_front):
    front = await make_front(THREE_SLOTS, eras=["iron", "iron"])
    await front.fill(TREASURY)
    await build_all(front, front.home, "outpost", "palace")

    async def finished():
        return [each["finished"] for each in (await front.province(front.home))["buildings"]]

    await front.world.advance(minutes=59, seconds=59)
    assert await finished() == [False, False]
    await front.world.advance(seconds=1)
    assert await finished() == [True, False]

    await front.world.advance(minutes=30)  # An hour and a half is left, at 25 an hour.
    assert (await front.site(front.home))["rush_prices"] == [
        {"slot": 2, "currency": "diamonds", "amount": 38}
    ]
    refused(await front.rush(front.home, 2, "g0-1"), 409, "insufficient_funds")
    refused(await front.rush(front.home, 2, front.rival), 409, "not_owner")
    refused(await front.rush(front.home, 3), 404, "not_found")
    assert await finished() == [True, False]

    await front.world.grant("g0-1", diamonds=100)
    answers = await asyncio.gather(*(front.rush(front.home, 2, "g0-1") for _ in range(2)))
    rushed, again = sorted(answers, key=lambda each: each.status_code)
    assert ok(rushed)["cost"] == {"diamonds": 38}
    refused(again, 409, "already_finished")
    assert (await finished(), await front.world.balances("player:g0-1")) == ([True, True], {"diamonds": 62})


@pytest.mark.rule("BAT-17")
async def test_a_cost_is_a_fixed_total_in_three_goods_of_the_members_eras_at_the_start(make_front):
    front = await make_front(eras=["bronze", "bronze", "iron", "modern"])
    provinces = [each["id"] for each in (await front.map())["provinces"]]
    drawn = {province: await costs(front, province) for province in provinces}
    eras = Counter()
    for by_building in drawn.values():
        assert {building: sum(cost.values()) for building, cost in by_building.items()} == COSTS
        assert all(len(cost) == 3 and min(cost.values()) > 0 for cost in by_building.values())
        eras.update(good.partition("_")[0] for cost in by_building.values() for good in cost)
    assert eras.keys() == {"iron", "modern"}
    assert 0.63 < eras["iron"] / eras.total() < 0.83  # Three members in four, over 720 draws.
    assert len({str(cost) for each in drawn.values() for cost in each.values()}) > 230

    await front.edit("g0-3", era="medieval")
    await front.leave("g0-2", US)
    await front.world.restart()
    assert await costs(front, "A1") == await costs(front, "A1", "g0-1") == drawn["A1"]
    assert await costs(front, "A1", front.rival) != drawn["A1"]
    assert await costs(front, "A1", "stranger") == {}

    cost = drawn[front.home]["palace"]
    await front.fill(f"player:{LEADER}")
    refused(await front.build(front.home, "palace"), 409, "insufficient_funds")
    assert (await front.province(front.home))["buildings"] == []
    await front.fill(TREASURY, 900)
    assert ok(await front.build(front.home, "palace"))["cost"] == cost
    assert await front.world.balances(TREASURY) == {good: 900 - cost.get(good, 0) for good in GOODS}

    await front.next_season()
    assert await costs(front, "A1", front.rival) != drawn["A1"]


@pytest.mark.rule("BAT-18")
async def test_a_finished_outpost_makes_enemies_need_30_percent_more(make_front):
    front = await make_front(needing(10), THREE_SLOTS, rules=NEVER_TIRED)
    await front.fill(TREASURY)
    target = await front.meet()
    await front.take(target)
    await build_all(front, target, "outpost")
    assert (await front.province(target))["advances_needed"] == 10
    await front.world.advance(hours=4)
    assert not (await front.win(target, front.rival, times=12))["captured"]
    assert (await front.province(front.road[0]))["advances_needed"] == 10
    assert (await front.win(target, front.rival))["captured"]


@pytest.mark.rule("BAT-18")
async def test_each_finished_palace_adds_half_to_its_provinces_points(make_front):
    front = await make_front(needing(1), yielding(25), THREE_SLOTS)
    await front.fill(TREASURY)
    await front.take(*front.road[:2])
    await front.world.advance(minutes=30)
    await build_all(front, front.road[0], "palace")
    await front.world.advance(hours=1)
    await build_all(front, front.road[0], "palace")
    await front.world.restart(down_for=timedelta(hours=4))
    assert [(await front.province(each))["points_per_hour"] for each in front.road[:2]] == [50, 25]
    standing = await front.standing()
    assert (standing["points_per_hour"], standing["points"]) == (75, 3 * 50 + (37 + 25) + 75)


@pytest.mark.rule("BAT-18")
async def test_siege_camps_spare_attrition_on_their_neighbors_by_20_percent_each_and_80_at_most(make_front):
    front = await make_front(needing(1000), THREE_SLOTS, "fight_advances = 1000", rules=NEVER_TIRED)
    await front.fill(TREASURY)
    inner = (await front.province(front.home))["neighbors"][0]
    (twin,) = set((await front.province(inner))["neighbors"][-2:]) - {front.home}
    await front.take(twin)
    await front.world.apply_rules({"battlefield.toml": THREE_SLOTS, **NEVER_TIRED})

    await build_all(front, front.home, "siege_camp")
    assert await attrition_added(front, inner, LEADER, 40) == {1: 40}
    await front.world.advance(hours=2)
    assert 20 < (await attrition_added(front, inner, LEADER))[0] < 100
    (beyond,) = set((await front.province(twin))["neighbors"]) - {front.home, inner}
    assert await attrition_added(front, beyond, LEADER, 40) == {1: 40}

    await build_all(front, front.home, "siege_camp", "siege_camp")
    await build_all(front, twin, "siege_camp", "siege_camp", "siege_camp")
    await front.world.advance(hours=2)
    assert 200 < (await attrition_added(front, inner, LEADER))[0] < 280


@pytest.mark.rule("BAT-18")
async def test_a_trap_doubles_an_enemys_attrition_four_times_in_ten(make_front):
    front = await make_front(needing(1000), THREE_SLOTS, "fight_advances = 1000", rules=NEVER_TIRED)
    await front.fill(TREASURY)
    target = await front.meet()
    await front.take(target)
    await build_all(front, target, "trap")
    await front.world.apply_rules({"battlefield.toml": THREE_SLOTS, **NEVER_TIRED})
    await front.world.advance(days=1)
    added = await attrition_added(front, target, front.rival)
    assert added.keys() == {1, 2}
    assert 75 < added[2] < 165
    assert (await front.war(front.rival))["attrition"] == 300 + added[2]
    assert await attrition_added(front, (await front.province(target))["neighbors"][0], LEADER, 40) == {1: 40}


@pytest.mark.rule("BAT-19")
async def test_a_capture_keeps_half_of_the_finished_buildings_and_none_of_the_others(make_front):
    buildings = """
        buildings.hut = { cost = 3, minutes = 1, extra_points_percent = 100 }
        buildings.keep = { cost = 3, minutes = 9 }
    """
    front = await make_front(
        needing(1), yielding(10), THREE_SLOTS, "lock_minutes = 0", buildings, rules=NEVER_TIRED
    )
    await front.fill(TREASURY)
    await front.fill(f"guild:{front.them}")
    target = await front.meet()
    await front.take(target)
    owner, attacker, kept = LEADER, front.rival, []
    for _ in range(60):
        standing = {each["slot"] for each in (await front.province(target))["buildings"]}
        for slot in {1, 2} - standing:
            ok(await front.build(target, "hut", owner, slot=slot))
        ok(await front.build(target, "keep", owner, slot=3))
        await front.world.advance(minutes=1)
        await front.take(target, player=attacker)
        province = await front.province(target)
        assert all((each["building"], each["finished"]) == ("hut", True) for each in province["buildings"])
        kept.append(len(province["buildings"]))
        owner, attacker = attacker, owner
    assert set(kept) == {0, 1, 2}
    assert 32 < sum(kept) < 88  # Five standard deviations either side of 60.
    assert (await front.standing())["points_per_hour"] == 10 + 10 * (1 + kept[-1])
    assert (await front.standing(front.them))["points_per_hour"] == 10 * (len(front.road) - 2)


async def test_a_province_cannot_fall_while_its_building_is_being_paid(make_front):
    front = await make_front(needing(1), THREE_SLOTS, "lock_minutes = 0")
    await front.fill(TREASURY)
    target = await front.meet()
    await front.take(target)
    await front.world.stop_service("ledger")
    building = asyncio.create_task(front.build(target, "trap"))
    await front.until_paying()
    fighting = asyncio.create_task(front.fight(target, front.rival))
    assert (await front.province(target))["owner"] == US
    await front.world.start_service("ledger")
    assert (ok(await building)["finished"], ok(await fighting)["captured"]) == (False, True)
    assert (await front.province(target))["buildings"] == []
