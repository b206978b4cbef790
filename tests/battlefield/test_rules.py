import pytest

from tallyhold.wiring import RULEBOOK
from tallyhold_battlefield.rules import load_rules
from tallyhold_core.rules import RulesError
from tests.battlefield.front import EXTERNAL, US, needing

HEADER = "level,enemy_bonus_percent,negotiation_multiplier\n"


def problem(**files):
    with pytest.raises(RulesError) as caught:
        load_rules(RULEBOOK.version_of({name.replace("_", "."): text for name, text in files.items()}))
    (only,) = caught.value.problems
    return only


def test_a_table_as_a_spreadsheet_saves_it_reads_the_same():
    header = "\ufeffAttrition;;\r\n\r\nNegotiation Multiplier;Level;Enemy Bonus Percent\r\n"
    saved = header + "2;1;1 200\r\n1;0;0,0\r\n;;\r\n"
    assert load_rules(RULEBOOK.version_of({"attrition.csv": saved})).hardships == ((0, 1), (1200, 2))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "attrition.csv: has no row for level 0"),
        ("1,0,1\n", "attrition.csv: has no row for level 0"),
        ("0,0,1\n999999999,5,1\n", "attrition.csv: has no row for level 1"),
        ("0,0,1\n0,5,1\n", "attrition.csv, line 3: level 0 is already on line 2"),
        ("0,-5,1\n", "attrition.csv, line 2: enemy_bonus_percent '-5' is negative"),
        ("0,0,0\n", "attrition.csv, line 2: negotiation_multiplier '0' is too small"),
        ("0,0,1.5\n1,0,2\n", "attrition.csv, line 2: negotiation_multiplier '1.5' is not a whole number"),
        ("0,,1\n", "attrition.csv, line 2: enemy_bonus_percent is empty"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_its_line_and_cause(rows, cause):
    assert problem(attrition_csv=HEADER + rows).startswith(cause)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('resolver = "client"', "must be 'builtin' or 'external'"),
        ("advances_needed.volcano.copper = 5", "volcano lacks silver, gold, platinum, diamond"),
        ("points_per_hour = [{ least = 1, most = 2 }]", "a range for each of the 4 rings"),
        ("slot_weights = [0, 0, 0, 0]", "and one above 0"),
        ("certain_ratio = 0.25", "below certain_ratio"),
        ("negotiation_options = [{ from_attrition = 5, goods = 4 }]", "must be 0 in the first tier"),
        (
            "buildings.hut = { cost = 2, minutes = 1 }",
            "buildings.hut.cost: must be at least goods_per_building",
        ),
        ('buildings."Big Hut" = { cost = 5, minutes = 1 }', "each building's name must be"),
        ('era_counts_as = { bronze = "irn" }', "did you mean iron?"),
        ('rush_currency = "diamond"', "did you mean diamonds?"),
    ],
)
def test_settings_that_cannot_be_played_are_refused_with_their_cause(line, cause):
    assert cause in problem(battlefield_toml=line)


async def test_new_rules_leave_a_drawn_map_as_it_is_and_change_the_next_fight(make_front):
    front = await make_front(needing(3))
    await front.win(front.road[0])
    before = await front.map()
    await front.world.apply_rules({"battlefield.toml": f"{needing(1)}\n{EXTERNAL}"})
    assert await front.map() == before
    assert (await front.win(front.road[0]))["win_chance"] is None
    assert (await front.province(front.road[0]))["advances"] == {US: 2}
