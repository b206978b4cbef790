import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyhold_league.draw import Entrant, draw
from tallyhold_league.rules import load_rules
from tests.league import steps
from tests.league.scripted import end
from tests.support.world import ok

RULES = load_rules({})
DIAMOND, PLATINUM, GOLD, SILVER, COPPER = 950, 700, 400, 200, 50


def drawn(points, rules=RULES):
    """Guilds are named by their place in `points`, which is also their age."""
    guilds = [Entrant(str(n), each) for n, each in enumerate(points)]
    result = draw(guilds, rules)
    numbers = [[int(guild.id) for guild in each] for each in (*result.battlefields, result.sitting_out)]
    return numbers[:-1], numbers[-1]


def as_the_rules_read(points):
    """LEA-4 to LEA-6, a sentence at a time."""

    def league(guild):
        return sum(points[guild] > top for top in (100, 350, 650, 900))

    waiting = sorted(range(len(points)), key=lambda guild: (-points[guild], guild))
    if len(waiting) < 5:
        return [], waiting
    if len(waiting) == 9:
        return [waiting[:8]], waiting[8:]
    pools = []
    while waiting:
        size = sum(league(guild) == league(waiting[0]) for guild in waiting)
        size = 10 if size == 9 else max(size, 5)
        pools.append(waiting[:size])
        waiting = waiting[size:]
    while len(pools[-1]) < 5 or len(pools[-1]) == 9:
        pools[-2:] = [pools[-2] + pools[-1]]
    battlefields = []
    for pool in pools:
        count = math.ceil(len(pool) / 8)
        guilds = iter(pool)
        battlefields += [[next(guilds) for _ in pool[number::count]] for number in range(count)]
    return battlefields, []


ANY_POINTS = st.integers(0, 1000) | st.sampled_from([0, 100, 101, 350, 351, 650, 651, 900, 901, 1000])
WORLDS = st.one_of(st.integers(0, 30), st.integers(0, 300)).flatmap(
    lambda size: st.lists(ANY_POINTS, min_size=size, max_size=size)
)


@pytest.mark.rule("LEA-4", "LEA-5", "LEA-6")
@settings(max_examples=200)
@given(WORLDS)
def test_each_guild_is_placed_once_on_a_battlefield_of_5_to_8_or_sits_out_as_allowed(points):
    battlefields, sitting_out = drawn(points)
    assert sorted(guild for each in (*battlefields, sitting_out) for guild in each) == [*range(len(points))]
    assert all(5 <= len(each) <= 8 for each in battlefields)
    assert len(sitting_out) == (len(points) if len(points) < 5 else len(points) == 9)
    assert (battlefields, sitting_out) == as_the_rules_read(points)


@pytest.mark.rule("LEA-5", "LEA-6")
@pytest.mark.parametrize(
    ("points", "sizes"),
    [
        ([GOLD] * 9 + [COPPER] * 6, [5, 5, 5]),
        ([GOLD] * 8 + [COPPER] * 3, [6, 5]),
        ([GOLD] * 8 + [COPPER] * 9, [6, 6, 5]),
        ([DIAMOND] * 7 + [GOLD] * 5 + [COPPER] * 4, [8, 8]),
        ([DIAMOND, PLATINUM, GOLD, SILVER] + [COPPER] * 9, [5, 8]),
        ([GOLD] * 25, [7, 6, 6, 6]),
    ],
)
def test_pools_pull_up_join_and_are_cut_evenly(points, sizes):
    assert [len(each) for each in drawn(points)[0]] == sizes


@given(st.lists(ANY_POINTS, max_size=40))
def test_the_sizes_of_battlefields_follow_the_rows_of_the_points_table(points):
    pairs_only = load_rules({"league.toml": "point_changes = [[10, -10]]"})
    battlefields, sitting_out = drawn(points, pairs_only)
    assert [len(each) for each in battlefields] == [2] * (len(points) // 2)
    assert len(sitting_out) == len(points) % 2


@pytest.mark.rule("LEA-5", "LEA-6")
async def test_one_platinum_eight_gold_and_six_silver_guilds_make_three_battlefields(league):
    await steps.found_all(league, PLATINUM, *[GOLD] * 8, *[SILVER] * 6)
    assert steps.layout(await steps.start(league)) == [
        ("platinum", ["g0", "g1", "g2", "g3", "g4"]),
        ("gold", ["g5", "g6", "g7", "g8", "g9"]),
        ("silver", ["g10", "g11", "g12", "g13", "g14"]),
    ]


@pytest.mark.rule("LEA-4", "GLD-4")
async def test_the_draw_takes_enlisted_guilds_with_a_qualified_member_by_points_and_then_age(league):
    for guild, points in {
        "old": 10,
        "best": 20,
        "new": 10,
        "out": 90,
        "back": 0,
        "gone": 90,
        "lost": 90,
    }.items():
        await steps.found(league, guild, points)
    for guild in ("green", "taught", "left"):
        await steps.found(league, guild, qualified=False)
    for guild, enlisted in (("out", False), ("back", False), ("back", True)):
        ok(
            await league.acting_for(f"{guild}-leader").patch(
                f"/v1/guilds/{guild}", json={"enlisted": enlisted}
            )
        )
    await steps.leave(league, "gone-leader", "gone")
    await steps.edit(league, "lost-leader", technologies=["pottery"])
    await steps.join(league, "gone-leader", "left")
    await steps.leave(league, "gone-leader", "left")
    await steps.join(league, "pupil", "taught")
    await steps.edit(league, "pupil", technologies=["military_tactics"])

    season = await steps.start(league)

    assert steps.layout(season) == [("copper", ["best", "old", "new", "back", "taught"])]
    assert season["sitting_out"] == []
    assert "opted out" in (await steps.standing(league, "out"))["sitting_out_reason"]
    assert "military_tactics" in (await steps.standing(league, "green"))["sitting_out_reason"]


@pytest.mark.rule("LEA-6")
@pytest.mark.parametrize(
    ("guilds", "sitting_out", "why"),
    [(9, ["g8"], "9 guilds cannot be cut"), (4, ["g0", "g1", "g2", "g3"], "needs 5 guilds")],
)
async def test_guilds_that_sit_out_keep_their_points_and_are_told_why(league, guilds, sitting_out, why):
    await steps.found_all(league, *[GOLD] * guilds)
    season = await steps.start(league)
    assert season["sitting_out"] == sitting_out
    await league.advance(days=11)
    if season["battlefields"]:
        await end(league, season)

    for guild in sitting_out:
        standing = await steps.standing(league, guild)
        assert (standing["points"], standing["battlefield"]) == (GOLD, None)
        assert why in standing["sitting_out_reason"]


async def test_a_draw_tells_the_battlefield_each_guilds_seats_and_eras(make_league):
    league = await make_league(rules={"players.toml": 'guild_seats = 30\nstarting_era = "bronze"'})
    await steps.found_all(league, 0, 0, 0, 0, 0)
    await steps.edit(league, "early", era="modern")
    for player in ("early", "late", "set", "gone"):
        await steps.join(league, player, "g0")
    await steps.edit(league, "late", era="modern")
    await steps.edit(league, "set", era="bronze")
    await steps.edit(league, "gone", era="colonial")
    await steps.leave(league, "gone", "g0")
    await steps.start(league)

    first = (await steps.draws(league))[0]["guilds"][0]
    assert (first["name"], first["seats"], first["eras"]) == ("G0", 30, {"bronze": 2, "modern": 2})


async def test_rules_that_ask_for_another_technology_change_who_is_drawn(league):
    await steps.found_all(league, 0, 0, 0, 0, 0, 0)
    await steps.found(league, "g6", qualified=False)
    for number in range(2, 7):
        await steps.join(league, f"sailor{number}", f"g{number}")
        await steps.edit(league, f"sailor{number}", technologies=["sailing"])
    await league.restart()
    await league.apply_rules({"league.toml": 'technology = "sailing"'})
    assert steps.layout(await steps.start(league)) == [("copper", ["g2", "g3", "g4", "g5", "g6"])]
