"""Work that grows with the world is cut into commits. Here the pieces are small, and not the world large."""

import asyncio

import pytest

from tallyhold_core.service import Decision
from tallyhold_core.storage.lease import Lease
from tallyhold_league import lineups, roll
from tallyhold_league.service import SERVICE
from tests.league import steps
from tests.league.scripted import end
from tests.support.world import ok, refused

PAIRS = {"league.toml": "point_changes = [[10, -10]]"}
LAYOUT = [("gold", ["g0", "g1"]), ("gold", ["g2", "g3"]), ("silver", ["g4", "g5"])]


@pytest.fixture
async def large(make_league, monkeypatch):
    monkeypatch.setattr(lineups, "PART_BATTLEFIELDS", 1)
    monkeypatch.setattr(roll, "RECOUNT_PLAYERS", 1)
    world = await make_league(rules=PAIRS)
    await steps.found_all(world, 500, 500, 500, 300, 300, 0)
    return world


@pytest.fixture
def commits(monkeypatch):
    """The types of event in each of the league's commits."""
    seen, commit = [], Lease.commit

    async def noting(lease, made, *rest):
        if lease.stream == "league":
            seen.append([entry.type for entry in made.entries])
        await commit(lease, made, *rest)

    monkeypatch.setattr(Lease, "commit", noting)
    return seen


def counts(commits, kind):
    return [types.count(kind) for types in commits if kind in types]


async def test_each_part_of_a_draw_has_a_commit_of_its_own_season_after_season(large, commits):
    first = await steps.start(large)
    await large.advance(days=11)
    assert steps.layout(first) == LAYOUT
    assert (await steps.season(large))["battlefields"] == first["battlefields"]
    for number in range(3):
        await end(large, first, number)
    assert await steps.points(large) == {"g0": 510, "g1": 490, "g2": 510, "g3": 295, "g4": 310, "g5": 0}

    await large.advance(days=3)

    assert steps.layout(await steps.season(large, 2)) == [
        ("gold", ["g0", "g2"]),
        ("gold", ["g1", "g4"]),
        ("silver", ["g3", "g5"]),
    ]
    assert counts(commits, "BattlefieldDrawn") == [1] * 6


async def test_a_draw_that_is_cut_off_goes_on_as_it_was_planned_and_shows_no_half(large, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(SERVICE.timers, "part_due", lambda *_: Decision())
        first = await steps.start(large)
        refused(await large.server.get("/v1/league/seasons/current"), 503, "unavailable")
        refused(await large.server.get("/v1/league/guilds/g5"), 503, "unavailable")
        refused(await large.operator.put("/v1/league/guilds/g5", json={"points": 900}), 503, "unavailable")
        assert (await steps.standing(large, "g0"))["battlefield"] == first["battlefields"][0]["id"]
        await steps.leave(large, "g5-leader", "g5")
        await large.apply_rules({"league.toml": "point_changes = [[9, 0, -9]]"})
        await large.shut_down(crash=True)
    await large.start_up()
    await large.advance(seconds=0)

    assert await steps.season(large) == first
    changes = [[guild["point_changes"] for guild in each["guilds"]] for each in await steps.draws(large)]
    assert changes == [[[10, -10], [10, -10]], [[10, -10], [15, -5]], [[10, -10], [15, -5]]]


async def test_a_new_technology_is_checked_in_steps_and_a_draw_waits_for_the_last(large, commits):
    for guild in ("g1", "g5"):
        await steps.edit(large, f"{guild}-leader", technologies=["sailing"])
    await large.stop_service("players")
    await large.apply_rules({"league.toml": PAIRS["league.toml"] + '\ntechnology = "sailing"'})
    await large.restart(crash=True)

    async with asyncio.timeout(20):
        while (answer := await large.operator.post("/v1/league/seasons")).status_code == 503:
            pass

    assert steps.layout(ok(answer)) == [("gold", ["g1", "g5"])]
    assert counts(commits, "RecountStepped") == [1] * 6
