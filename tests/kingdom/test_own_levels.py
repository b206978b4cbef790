"""Levels as files, and the page that says how to write one."""

import re
from pathlib import Path

import pytest

from tallyhold_core.rules import RulesError
from tallyhold_kingdom import engine
from tests.cli.program import refusal
from tests.kingdom.missions import start
from tests.support.world import every_page

PAGE = (Path(__file__).parents[2] / "docs/levels.md").read_text("utf-8")
LEVEL, PLANS = re.findall(r"^```toml\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
FAULTS = re.findall(
    r"^\| `(.+)` \| `(.+)` \| `(.+)` \|$", PAGE.partition("## What the check")[2], re.MULTILINE
)
VICTORY = 'victory = { slay = ["troll"], within_ticks = 6000 }'


@pytest.mark.rule("MIS-1")
async def test_a_game_adds_the_manuals_level_beside_the_three_that_ship_and_wins_it(make_world):
    world = await make_world(rules={"level_mill.toml": LEVEL})
    mission = await start(world, level="mill", seed=1)
    listed = [level["id"] for level in await every_page(mission.client, "/v1/kingdom/levels")]
    assert listed == ["demo_1", "demo_2", "demo_3", "mill"]

    [guild] = (await mission.get("/map"))["crown"]["recruits"]
    for _ in range(3):
        await mission.order({"type": "recruit", "building": guild["building"]})
    await mission.order({"type": "cast", "spell": "far_sight", "at": [25, 8]})
    await mission.order({"type": "bounty", "at": [34, 8], "reward": 500})
    assert (await mission.step(3000))["status"] == "won"


def test_the_manuals_plans_fit_its_level():
    level = engine.load_rules({"level_mill.toml": LEVEL.replace(VICTORY, PLANS)}).levels["mill"]
    assert [plan.name for plan in level.plans] == ["Buy peace", "Make war"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        *FAULTS,
        ('["goblin"]', '["gobbo"]', "discoveries[1].besiegers: 'gobbo' is not a monster"),
        ('"convoy"', '"cache"', "discoveries[1]: a cache must set guardian, and no other obstacle"),
        ("[30, 13]", "[36, 14]", "discoveries[1].at: [36, 14] cannot be reached"),
        (
            "discoveries = [",
            "discoveries = [" + '{ kind = "hoard", at = [1, 9], lair = "rat_nest" },' * 2,
            "discoveries: ",
        ),
        ('slay = ["troll"]', "castle_level = 4", "victory.castle_level: the castle's top level is 3"),
        (VICTORY, 'victory = {}\nplans = [{ name = "Nap" }]', "plans[1]: must set raze_lairs or slay"),
        (
            VICTORY,
            VICTORY + '\nplans = [{ name = "Nap", hold_out_ticks = 6000 }]',
            "plans[1].hold_out_ticks: ",
        ),
        (VICTORY, VICTORY + "\nplans = [" + '{ name = "A", treasury = 1 },' * 4 + "]", "plans: "),
        (VICTORY, VICTORY + '\nnext_level = "demo_9"', "next_level: 'demo_9' is not a level"),
        ("Three are.", "\\u0000", "tip = "),
    ],
)
def test_a_fault_in_a_level_is_named_with_its_file_and_field(old, new, problem):
    assert old in LEVEL
    with pytest.raises(RulesError) as error:
        engine.load_rules({"level_mill.toml": LEVEL.replace(old, new, 1)})
    assert f"level_mill.toml: {problem}" in str(error.value)


def test_rules_check_reads_levels(tmp_path):
    assert len(FAULTS) == 5
    old, new, problem = FAULTS[0]
    (tmp_path / "level_mill.toml").write_text(LEVEL.replace(old, new))
    assert f"level_mill.toml: {problem}" in refusal("rules", "check", tmp_path)
