import pytest

from tallyhold.wiring import RULEBOOK
from tallyhold_core.rules import RulesError
from tallyhold_league.rules import load_rules


def only_volcano(gold):
    others = "copper = []\nsilver = []\nplatinum = []\ndiamond = []"
    return f'maps = ["volcano"]\n[rewards.volcano]\n{others}\ngold = {gold}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("battle_days = 0", "battle_days = 0"),
        ('maps = ["moon"]', r"maps\[1\]"),
        ("league_points = { copper = 0 }", "must give each of copper, silver"),
        ("league_points = { copper = 0, silver = 9, gold = 9, platinum = 800, diamond = 900 }", "must rise"),
        ("most_points = 900", "must be at least 901"),
        ("estimate = { most_points = 901, full_members = 1, full_level = 1 }", "must be below 901"),
        ("point_changes = [[1, -1], [2, 1, -1, -2]]", "one row of each length"),
        ("[rewards.volcano]\ngold = []", "rewards.volcano: must have a list for each"),
        (only_volcano("[{ coins = 1 }, { cions = 1 }]"), r"rewards.volcano.gold\[2\]: .cions. is not"),
        (only_volcano("[{ title_magnate = 1 }]"), r"rewards.volcano.gold\[1\]: title_magnate is unique"),
        (only_volcano("[{ coins = 0 }]"), r"rewards.volcano.gold\[1\].coins = 0"),
    ],
)
def test_rules_that_could_not_be_played_are_refused_with_the_cause(text, cause):
    with pytest.raises(RulesError, match=f"league.toml: .*{cause}"):
        load_rules(RULEBOOK.version_of({"league.toml": text}))
