import asyncio

import pytest

from tests.battlefield.front import EXTERNAL, LEADER, PATIENT_ENVOYS, US, Front, needing
from tests.support.world import every_page, ok, refused


@pytest.mark.rule("BAT-4")
async def test_a_guild_attacks_only_next_to_its_own_for_one_advance_a_fight_and_two_a_negotiation(make_front):
    front = await make_front(needing(5), PATIENT_ENVOYS)
    await front.fill(f"player:{LEADER}")
    near, far = front.road[:2]
    refused(await front.fight(far), 409, "not_adjacent")
    refused(await front.negotiate(far), 409, "not_adjacent")

    assert (await front.win(near))["advances"] == 1
    assert (await front.province(near))["advances"] == {US: 1}
    assert (await front.try_each_option(near))["advances"] == 2
    assert (await front.province(near))["advances"] == {US: 3}

    await front.take(near)
    await front.win(far)
    await front.world.advance(hours=4)
    refused(await front.fight(near), 409, "own_province")
    refused(await front.negotiate(near), 409, "own_province")


@pytest.mark.rule("BAT-5")
@pytest.mark.parametrize(
    ("points", "level", "seasons_before", "needed"),
    [
        (0, "copper", 0, 40),
        (200, "silver", 0, 70),
        (500, "gold", 0, 100),
        (800, "platinum", 0, 130),
        (1000, "diamond", 0, 220),
        (1000, "diamond", 1, 200),
    ],
)
async def test_a_province_falls_at_the_number_of_its_battlefields_level(
    make_world, points, level, seasons_before, needed
):
    front = Front(await make_world(rules={"battlefield.toml": "attrition_per_win = 0"}))
    await front.found(US)  # In copper, and pulled up by the others.
    for number in range(1, 5):
        await front.found(f"g{number}", points)
    await front.start()
    for _ in range(seasons_before):
        await front.next_season()
    assert (await front.map())["league"] == level

    target = front.road[0]
    await front.win(target, times=needed - 1)
    province = await front.province(target)
    assert (province["owner"], province["advances"], province["advances_needed"]) == (
        None,
        {US: needed - 1},
        needed,
    )
    assert (await front.win(target))["captured"]
    assert (await front.province(target))["owner"] == US


@pytest.mark.rule("BAT-6")
async def test_a_capture_uses_up_the_takers_advances_halves_the_others_and_locks_for_four_hours(make_front):
    front = await make_front(needing(6))
    target = await front.meet()
    await front.win(target, front.rival, times=5)
    await front.win(target, times=6)
    province = await front.province(target)
    assert (province["owner"], province["advances"]) == (US, {front.them: 2})
    assert province["locked_until"] == "2030-01-07T16:00:00Z"

    await front.world.advance(hours=4, seconds=-1)
    assert (
        refused(await front.fight(target, front.rival), 409, "locked")["locked_until"]
        == "2030-01-07T16:00:00Z"
    )
    refused(await front.negotiate(target, front.rival), 409, "locked")
    await front.world.advance(seconds=1)
    await front.win(target, front.rival)
    province = await front.province(target)
    assert (province["locked_until"], province["advances"]) == (None, {front.them: 3})


@pytest.mark.rule("BAT-7")
async def test_a_guild_loses_its_advances_where_it_no_longer_holds_a_neighbor(make_front):
    front = await make_front(needing(3))
    await front.meet()
    anchor, beyond = front.road[:2]
    await front.take(beyond)
    ahead = front.road[2]
    await front.world.advance(hours=4)
    await front.win(ahead, times=2)
    inner = {each: (await front.province(each))["neighbors"][0] for each in (front.home, anchor, beyond)}
    # Of two provinces side by side, either the first two or the last two share the one inside them.
    await front.win(inner[beyond], times=2)
    await front.win(inner[front.home], times=2)

    await front.take(beyond, player=front.rival)
    assert (await front.province(ahead))["advances"] == {}
    still_next_to_it = inner[beyond] == inner[anchor]
    assert (await front.province(inner[beyond]))["advances"] == ({US: 2} if still_next_to_it else {})

    await front.take(anchor, player=front.rival)
    assert (await front.province(inner[beyond]))["advances"] == {}
    assert (await front.province(inner[front.home]))["advances"] == {US: 2}


@pytest.mark.rule("BAT-8")
async def test_the_map_shows_who_leads_a_province_and_how_near_they_are(make_front):
    front = await make_front(needing(6))
    target = await front.meet()

    async def shown():
        province = await front.province(target)
        return province["advances"], province["leader"], province["progress_percent"]

    assert await shown() == ({}, None, 0)
    await front.win(target)
    await front.win(target, front.rival, times=2)
    assert await shown() == ({US: 1, front.them: 2}, front.them, 33)
    await front.win(target)
    assert await shown() == ({US: 2, front.them: 2}, front.them, 33)
    await front.win(target, times=2)
    assert await shown() == ({US: 4, front.them: 2}, US, 66)


@pytest.mark.parametrize("resolver", ["", EXTERNAL], ids=["builtin", "external"])
async def test_of_two_guilds_that_land_the_last_advance_at_once_one_captures(make_front, resolver):
    front = await make_front(needing(9), resolver)
    target = await front.meet()
    await front.win(target, times=8)
    await front.win(target, front.rival, times=8)
    answers = await asyncio.gather(front.fight(target), front.fight(target, front.rival))
    if resolver:
        answers = await asyncio.gather(*(front.report(ok(each), True) for each in answers))

    (taker,) = (each.json()["guild"] for each in answers if each.json().get("captured"))
    (other,) = {US, front.them} - {taker}
    (late,) = (each for each in answers if not each.json().get("captured"))
    assert ok(late)["advances"] == 0 if resolver else refused(late, 409, "locked")
    province = await front.province(target)
    assert (province["owner"], province["advances"]) == (taker, {other: 4})


async def test_each_member_of_a_guild_is_told_once_of_a_province_that_it_lost(make_front):
    front = await make_front(needing(1), eras=["iron", "iron"])
    target = await front.meet()
    await front.take(target)
    await front.world.advance(hours=4)
    await front.take(target, player=front.rival)
    await front.world.restart(crash=True)
    await front.world.advance(seconds=0)

    lost = {"battlefield": front.id, "province": target, "guild": US, "taken_by": front.them}
    for player, expected in ((LEADER, [lost]), ("g0-1", [lost]), (front.rival, [])):
        messages = await every_page(front.world.acting_for(player), "/v1/me/inbox")
        assert [(each["type"], each["data"]) for each in messages] == [
            ("province_lost", each) for each in expected
        ]


async def test_the_provinces_of_a_guild_that_closed_can_still_be_taken(make_front):
    front = await make_front(needing(1))
    await front.take(*front.road[:0:-1], player=front.rival)
    await front.leave(front.rival, front.them)
    await front.world.advance(hours=4)
    await front.take(*front.road[:2])
    assert (await front.standing())["provinces"] == 3
