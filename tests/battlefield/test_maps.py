from collections import Counter
from itertools import pairwise
from math import atan2, dist, pi

import pytest

from tests.battlefield.front import LEADER, US, Front, needing
from tests.support.world import ok, refused


def by_id(battlefield):
    return {province["id"]: province for province in battlefield["provinces"]}


def around(provinces, ring):
    """By the angle of their coordinates."""
    inside = [each for each in provinces.values() if each["ring"] == ring]
    return sorted(inside, key=lambda each: atan2(*each["coordinates"][::-1]) % (2 * pi))


async def every_map(front):
    player = front.world.acting_for(LEADER)
    return [ok(await player.get(f"/v1/battlefields/{each['id']}")) for each in front.season["battlefields"]]


@pytest.mark.rule("BAT-2")
async def test_everyone_plays_the_volcano_then_the_waterfall_then_the_volcano(make_front):
    front = await make_front(guilds=10)
    volcanoes = await every_map(front)
    await front.next_season()
    waterfalls = await every_map(front)
    await front.next_season()
    seasons = [[each["map"] for each in maps] for maps in (volcanoes, waterfalls, await every_map(front))]
    assert seasons == [["volcano"] * 2, ["waterfall"] * 2, ["volcano"] * 2]

    volcano = by_id(volcanoes[0])
    rings = [[each["id"] for each in around(volcano, ring)] for ring in (1, 2, 3, 4)]
    assert list(map(len, rings)) == [4, 8, 16, 32]
    for number, ring in enumerate(rings):
        for index, province in enumerate(ring):
            beside = [ring[index - 1], ring[(index + 1) % len(ring)]]
            inside = [rings[number - 1][index // 2]] if number else []
            outside = rings[number + 1][2 * index : 2 * index + 2] if number < 3 else []
            assert sorted(volcano[province]["neighbors"]) == sorted(beside + inside + outside)

    waterfall = by_id(waterfalls[0])
    assert Counter(each["ring"] for each in waterfall.values()) == {1: 7, 2: 12, 3: 18, 4: 24}
    assert Counter(len(each["neighbors"]) for each in waterfall.values()) == {6: 37, 4: 18, 3: 6}
    for province in waterfall.values():
        distances = {
            other: dist(province["coordinates"], waterfall[other]["coordinates"]) for other in waterfall
        }
        assert {other for other in waterfall if 0 < distances[other] < 1.01} == set(province["neighbors"])
        assert sorted(distances.values())[1] > 0.99
        assert all(abs(waterfall[other]["ring"] - province["ring"]) <= 1 for other in province["neighbors"])


@pytest.mark.rule("BAT-3")
@pytest.mark.parametrize(
    ("guilds", "on_volcano", "on_waterfall"),
    [(5, {6, 7}, {4, 5}), (6, {5, 6}, {4}), (7, {4, 5}, {3, 4}), (8, {4}, {3})],
)
async def test_headquarters_are_evenly_spaced_safe_and_yield_nothing(
    make_front, guilds, on_volcano, on_waterfall
):
    front = await make_front(needing(1), guilds=guilds)
    for gaps in (on_volcano, on_waterfall):
        provinces = by_id(await front.map())
        owned = [each for each in provinces.values() if each["owner"] or each["headquarters"]]
        assert sorted(each["owner"] for each in owned) == [f"g{number}" for number in range(guilds)]
        assert {(each["ring"], each["headquarters"], each["points_per_hour"]) for each in owned} == {
            (4, True, 0)
        }
        edge = around(provinces, 4)
        places = [index for index, each in enumerate(edge) if each["headquarters"]]
        assert {later - earlier for earlier, later in pairwise([*places, places[0] + len(edge)])} == gaps

        await front.take(*front.road)
        refused(await front.fight(front.their_home), 409, "headquarters")
        refused(await front.negotiate(front.their_home), 409, "headquarters")
        await front.world.advance(hours=2)
        assert (await front.standing(front.them))["points"] == 0 < (await front.standing(US))["points"]
        await front.next_season()


@pytest.mark.rule("BAT-9")
async def test_each_battlefield_draws_its_own_points_from_the_ranges_of_the_rings(make_front):
    front = await make_front(guilds=16)
    maps = await every_map(front)
    await front.next_season()
    maps += await every_map(front)
    for ring, (least, most) in {1: (100, 200), 2: (60, 120), 3: (40, 80), 4: (10, 40)}.items():
        drawn = [
            province["points_per_hour"]
            for each in maps
            for province in each["provinces"]
            if province["ring"] == ring and not province["headquarters"]
        ]
        assert least <= min(drawn) < (least + most) / 2 < max(drawn) <= most
    draws = {
        tuple(each["points_per_hour"] for each in field["provinces"] if each["ring"] < 4) for field in maps
    }
    assert len(draws) == len(maps) >= 4


async def test_a_battlefield_or_province_that_does_not_exist_is_not_found(make_front):
    front = await make_front()
    player = front.world.acting_for(LEADER)
    refused(await player.get("/v1/battlefields/nowhere"), 404, "not_found")
    refused(await player.post("/v1/battlefields/nowhere/provinces/A1/fights"), 404, "not_found")
    for attempt in (front.fight("A5"), front.negotiate("A5"), front.build("A5", "trap"), front.rush("A5", 1)):
        refused(await attempt, 404, "not_found")


@pytest.mark.rule("PLY-8")
@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "", 200), ("GET", "/provinces/A1/buildings", 200), ("POST", "/provinces/A1/fights", 409)],
)
async def test_a_battlefield_is_there_as_soon_as_the_league_has_shown_its_id(
    world, monkeypatch, method, path, status
):
    bus, front = world.dependencies.bus, Front(world)
    deliver = bus.deliver

    def deliver_only_calls(subject, *message):
        if not subject.startswith(("events.", "heartbeats.")):
            deliver(subject, *message)

    monkeypatch.setattr(bus, "deliver", deliver_only_calls)
    for number in range(5):
        await front.found(f"g{number}")
    (drawn,) = ok(await world.operator.post("/v1/league/seasons"))["battlefields"]
    answer = await world.acting_for(LEADER).request(method, f"/v1/battlefields/{drawn['id']}{path}")
    assert answer.status_code == status
