import csv
from datetime import UTC, datetime
from importlib import resources

import pytest

from tallyhold.wiring import RULEBOOK
from tallyhold_battlefield.rules import load_rules
from tests.battlefield.front import EXTERNAL, LEADER, PATIENT_ENVOYS, needing
from tests.support.world import ok

PARIS = {"world.toml": 'timezone = "Europe/Paris"'}


@pytest.mark.rule("BAT-12")
@pytest.mark.parametrize(
    ("midnight", "hours_in_day"),
    [
        (datetime(2030, 1, 6, 23, tzinfo=UTC), 24),
        (datetime(2030, 3, 30, 23, tzinfo=UTC), 23),
        (datetime(2030, 10, 26, 22, tzinfo=UTC), 25),
    ],
)
async def test_each_win_adds_one_attrition_until_midnight_server_time(make_front, midnight, hours_in_day):
    front = await make_front(EXTERNAL, PATIENT_ENVOYS, rules=PARIS, now=midnight)
    await front.fill(f"player:{LEADER}")
    target = front.road[0]
    await front.win(target, times=2)
    await front.try_each_option(target)
    ok(await front.report(ok(await front.fight(target)), False))
    assert (await front.war())["attrition"] == 3

    await front.world.advance(hours=hours_in_day, seconds=-1)
    assert (await front.war())["attrition"] == 3
    await front.world.advance(seconds=1)
    assert (await front.war())["attrition"] == 0
    await front.win(target)
    assert (await front.war())["attrition"] == 1


@pytest.mark.rule("BAT-13")
async def test_the_table_gives_each_levels_enemy_and_multiplier_and_its_last_row_holds(make_front):
    with (resources.files("tallyhold_battlefield") / "default_rules/attrition.csv").open() as file:
        table = [tuple(map(int, row)) for row in list(csv.reader(file))[1:]]
    rules = load_rules(RULEBOOK.version_of({}))
    assert [(level, *rules.hardship(level)) for level in range(251)] == table

    front = await make_front(EXTERNAL, needing(1000), "attrition_per_win = 2")
    target = front.road[0]
    level = 0
    for goal, bonus, multiplier in [
        (0, 0, 1),
        (16, 23, 3),
        (248, 23789, 265),
        (250, 24000, 279),
        (260, 24000, 279),
    ]:
        if goal:
            await front.win(target, times=(goal - level) // 2)
        level, war = goal, await front.war()
        assert (war["attrition"], war["enemy_bonus_percent"], war["negotiation_multiplier"]) == (
            goal,
            bonus,
            multiplier,
        )
        enemy = ok(await front.fight(target))["enemy"]
        assert (enemy["attack_bonus_percent"], enemy["defense_bonus_percent"]) == (bonus, bonus)
        await front.world.advance(minutes=15)
        assert ok(await front.negotiate(target))["multiplier"] == multiplier
        await front.world.advance(minutes=15)


async def test_attrition_follows_a_player_into_a_season_that_begins_the_same_day(make_front):
    front = await make_front(rules={"league.toml": "rest_days = 0"})
    await front.world.advance(days=11, hours=-1)
    await front.win(front.road[0], times=3)
    await front.world.advance(hours=1)
    await front.survey()
    war = await front.war()
    assert (front.season["number"], war["battlefield"], war["attrition"]) == (2, front.id, 3)
    await front.win(front.road[0])
    assert (await front.war())["attrition"] == 4
