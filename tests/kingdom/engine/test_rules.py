import pytest

from tallyhold_core.rules import RulesError, default_files
from tallyhold_kingdom import engine
from tests.kingdom.engine.scenes import level_text

DEFAULTS = default_files("tallyhold_kingdom")
KINGDOM, LEVEL = "kingdom.toml", "level_demo_1.toml"


def test_a_game_adds_a_level_of_its_own_beside_those_that_ship():
    rules = engine.load_rules({"level_marsh.toml": level_text(), "shop.toml": "not ours"})
    assert {"demo_1", "marsh"} <= set(rules.levels)
    assert engine.map_view(engine.new_game(rules, "marsh", "normal", 1)).width == 120


@pytest.mark.parametrize(("difficulty", "gold"), [("easy", 1875), ("normal", 1500), ("hard", 1275)])
def test_difficulty_scales_the_starting_gold(difficulty, gold):
    assert (
        engine.gold_summary(engine.new_game(engine.load_rules({}), "demo_1", difficulty, 1)).treasury == gold
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        (
            KINGDOM,
            "\npercent = 20",
            "\npercent = 120",
            "taxes.percent = 120: must be less than or equal to 100",
        ),
        (KINGDOM, "load = 400", "lode = 400", "collectors.lode: unknown field"),
        (KINGDOM, 'policy = "regular"', 'policy = "usual"', "taxes.policy: "),
        (KINGDOM, '["dire_wolf"]', '["dire_wulf"]', "lairs.wolf_den.monsters: "),
        (KINGDOM, 'hero_class = "ranger"', 'hero_class = "bard"', "buildings.ranger_guild.hero_class: "),
        (KINGDOM, "castle = { prices", "keep = { prices", "buildings.castle: is missing"),
        (KINGDOM, "wall = { prices", "wall = { guards = 1, prices", "buildings.wall: has no door"),
        (LEVEL, '"wolf_den"', '"Wolf Den"', "lairs[2].kind = 'Wolf Den': must be 1 to 64 of a-z, 0-9 and _"),
        (LEVEL, '"slime"', '"slyme"', "roaming.cast: "),
        (LEVEL, '"wolf_den"', '"wolf_pit"', "lairs[2].kind: "),
        (LEVEL, '"highwaymen"', '"pirates"', "script[2].event: "),
        (LEVEL, "at = [12, 33]", "at = [3, 4]", "buildings[2].at: the house at [3, 4] is off the map, or on"),
        (LEVEL, "at = [12, 33]", "at = [20, 35]", "castle: its door, at [20, 35], is blocked"),
        (LEVEL, "castle = [20, 32]", "castle = [300, 32]", "castle: the castle at [300, 32] is off the map"),
        (LEVEL, "at = [84, 12]", "at = [46, 3]", "lairs[3].at: [46, 3] cannot be reached on foot"),
        (LEVEL, "{ raze_lairs = true }", "{}", "victory: must set raze_lairs"),
        (LEVEL, "{ raze_lairs = true }", '{ slay = ["troll"] }', "victory.slay: "),
        (LEVEL, '    "T', '    "X', "tiles: 'X' at [0, 0] is not a tile"),
        (LEVEL, '    "T', '    "', "tiles: the row at y = 1 has 96 tiles, but the first has 95"),
    ],
)
def test_a_fault_in_a_rule_file_is_named_with_its_file_and_field(name, old, new, problem):
    assert old in DEFAULTS[name]
    with pytest.raises(RulesError) as error:
        engine.load_rules({name: DEFAULTS[name].replace(old, new, 1)})
    assert f"{name}: {problem}" in str(error.value)
