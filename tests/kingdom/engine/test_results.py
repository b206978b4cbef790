import pytest

from tallyhold_contracts.kingdom_game import Demolish, PostBounty, Research, Revive
from tallyhold_kingdom import engine, fog
from tests.kingdom.engine.fog import told
from tests.kingdom.engine.scenes import TREASURY, Scene, results

PLANS = f"""plans = [
    {{ name = "Hoard", treasury = {TREASURY + 1} }},
    {{ name = "Trade", caravan_trips = 1 }},
    {{ name = "Raze", raze_lairs = true }},
]"""


def win(scene):
    for lair in list(scene.game.lairs.values()):
        scene.kill(lair)
    scene.run(1)
    return results(scene)


@pytest.mark.rule("MIS-7")
@pytest.mark.parametrize(
    ("plans", "met_on_tick", "reason"),
    [
        ("", 10, "objective_met"),
        ("", 11, "out_of_time"),
        (PLANS, 9, "objective_met"),
        (PLANS, 10, "out_of_time"),
    ],
)
def test_on_the_last_tick_one_condition_wins_and_a_plan_comes_after_defeat(plans, met_on_tick, reason):
    common = "castle_level = 1" if plans else "raze_lairs = true"
    scene = Scene(victory=f"{{ {common}, within_ticks = 10 }}", extra=plans)
    scene.run(met_on_tick - 1)
    assert (win(scene).reason, scene.game.tick) == (reason, min(met_on_tick, 10))


@pytest.mark.rule("MIS-7")
def test_a_castle_that_falls_on_the_tick_on_which_a_plan_is_met_loses():
    scene = Scene(victory="{}", extra='plans = [{ name = "Endure", hold_out_ticks = 1 }]')
    scene.castle.hp = 1
    scene.monster((13, 30), raiding=True)
    scene.run(1)
    lost = results(scene)
    assert (lost.reason, lost.objective.plans[0].met, lost.main_plan) == ("castle_fell", True, None)


@pytest.mark.rule("MIS-7")
@pytest.mark.parametrize("limit", ["", ", within_ticks = 1"])
@pytest.mark.parametrize(("lair_hp", "reason"), [(1, "objective_met"), (500, "castle_fell")])
def test_one_condition_that_is_met_on_the_tick_on_which_the_castle_falls_wins(limit, lair_hp, reason):
    scene = Scene(victory=f"{{ raze_lairs = true{limit} }}")
    lair = scene.only("lairs")
    scene.castle.hp, lair.hp = 1, lair_hp
    scene.hero((118, 0))
    scene.order(PostBounty(target=str(lair.id), reward=500))
    scene.monster((13, 30), raiding=True)
    scene.run(1)
    assert (results(scene).reason, results(scene).figures.buildings_lost) == (reason, 1)
    assert told(scene.game)["map"].outcome.reason == reason


@pytest.mark.rule("MIS-7", "MIS-8")
def test_a_win_takes_the_common_conditions_and_a_whole_plan_and_names_those_met_with_it():
    halves = """plans = [
        { name = "A", treasury = 1, caravan_trips = 1 }, { name = "B", raze_lairs = true, castle_level = 2 }
    ]"""
    scene = Scene(victory="{}", extra=halves)
    win(scene)
    assert engine.outcome(scene.game) is None

    scene = Scene(victory="{ castle_level = 2 }", extra=PLANS)
    scene.give("treasury", 1)
    win(scene)
    assert engine.outcome(scene.game) is None
    scene.raise_level(scene.castle)
    scene.run(1)
    engine.empty_accounts(scene.game)
    won = results(scene)
    assert (won.status, won.main_plan, won.other_plans) == ("won", "Hoard", ["Raze"])


def test_the_stream_tells_of_the_objective_only_as_it_changes():
    scene = Scene(victory="{ hold_out_ticks = 120 }")
    watch, steps = engine.Watch(scene.game), []
    for _ in range(120):
        scene.run(1)
        if objective := watch.changes().objective:
            steps += [(it.progress, it.needed, it.met, it.text) for it in objective.conditions]
    assert steps == [(ticks, 120, ticks == 120, "Hold out until 0:24.") for ticks in (50, 100, 120)]


@pytest.mark.rule("MIS-8")
def test_the_results_say_why_it_ended_and_count_what_happened():
    scene = Scene(keep=["collector", "worker"])
    guild, _ = scene.building("warrior_guild", (30, 10)), scene.building("temple", (30, 20))
    slayer, dead, revived = (scene.hero((50, 40), guild=guild, still=True) for _ in range(3))
    slain, free = (scene.monster((x, 50), "grindfang", still=True) for x in (52, 100))
    inn = scene.site("inn", (16, 30))
    scene.order(PostBounty(target=str(slain.id), reward=70))
    scene.order(PostBounty(at=(110, 5), reward=1))
    scene.building("trading_post", (60, 10))
    scene.until(lambda: scene.facts("caravan_paid") and inn.level)
    for victim in slain, scene.monster((51, 41)):
        scene.kill(victim, by=slayer)
    for victim in dead, revived, scene.only("caravans"), scene.only("collectors"), guild:
        scene.kill(victim)
    scene.order(Revive(hero=str(revived.id)))
    scene.order(Demolish(building=str(inn.id)))
    scene.building("forge", (30, 30))
    scene.order(Research(subject="riveted_mail"))
    won = win(scene)

    assert (won.status, won.reason, won.text) == ("won", "objective_met", "Victory: the objective is met.")
    assert [(it.text, it.met) for it in won.objective.conditions] == [("Raze every lair.", True)]
    assert [(it.name, it.enemy.id, it.enemy.at, it.fate) for it in won.enemies] == [
        ("Chief Grindfang", str(slain.id), (52, 50), "slain"),
        ("Chief Grindfang", str(free.id), (100, 50), "at_large"),
    ]
    assert dict(won.figures) == {
        "heroes_recruited": 3,
        "heroes_lost": 1,
        "heroes_standing": 2,
        "caravan_trips": 1,
        "caravans_lost": 1,
        "collectors_lost": 1,
        "monsters_killed": 2,
        "lairs_razed": 1,
        "bounties_posted": 2,
        "bounties_won": 1,
        "buildings_built": 1,
        "buildings_lost": 1,
        "buildings_standing": 4,
    }
    assert {flow: gold for flow, gold in won.income.items() if gold} == {
        "starting_gold": TREASURY,
        "demolition": 150 * 30 // 100,
    }
    assert {flow: gold for flow, gold in won.spending.items() if gold} == {
        "construction": 150,
        "recruitment": 3 * 150,
        "bounties": 71,
        "research": 400,
        "resurrection": 100 + 40 * revived.level,
    }
    assert (won.ticks, won.seconds, won.main_plan) == (scene.game.tick, scene.game.tick // 5, None)


def test_the_results_name_an_unseen_enemy_only_if_the_briefing_did():
    placed = 'monsters = [{ kind = "grindfang", at = [100, 50] }]'
    assert results(Scene(fog=True, extra=placed)).enemies == []
    scene = Scene(fog=True, extra=placed, victory='{ slay = ["grindfang"] }')
    scene.run(1)
    assert [(it.name, it.enemy, it.fate) for it in results(scene).enemies] == [
        ("Chief Grindfang", None, "at_large")
    ]
    fog.reveal(scene.game, 100, 50, 9)
    scene.run(1)
    assert [(it.name, it.boss) for it in engine.map_view(scene.game).entities if it.name] == [
        ("Chief Grindfang", True)
    ]
    assert [it.enemy.kind for it in results(scene).enemies] == ["grindfang"]


@pytest.mark.rule("MIS-9")
def test_the_results_honor_the_highest_level_the_most_kills_and_the_best_of_the_fallen():
    assert win(Scene()).honors == []
    scene = Scene()
    ranks = [(2, 1), (7, 3), (3, 9), (1, 0), (5, 2)]
    heroes = [scene.hero((40, 30), still=True, level=level, kills=kills) for level, kills in ranks]
    for hero in heroes[3:]:
        scene.kill(hero)
    assert [(it.title, it.hero.id, it.hero.name, it.level, it.kills) for it in win(scene).honors] == [
        ("highest_level", str(heroes[1].id), heroes[1].name, 7, 3),
        ("most_kills", str(heroes[2].id), heroes[2].name, 3, 9),
        ("best_of_the_fallen", str(heroes[4].id), heroes[4].name, 5, 2),
    ]


@pytest.mark.rule("MIS-9")
@pytest.mark.parametrize(
    ("recruited", "burnt", "ticks", "marks", "text"),
    [
        (4, 0, 0, [True, True, True], "A flawless victory: 3 of 3 marks."),
        (4, 0, 400, [True, True, True], "A flawless victory: 3 of 3 marks."),
        (3, 0, 0, [True, False, True], "A sound victory: 2 of 3 marks."),
        (4, 1, 0, [True, True, False], "A sound victory: 2 of 3 marks."),
        (3, 1, 0, [True, False, False], "A costly victory: 1 of 3 marks."),
    ],
)
def test_a_win_is_graded_on_three_marks_and_speed_earns_none(recruited, burnt, ticks, marks, text):
    scene = Scene()
    heroes = [scene.hero((40, 30), still=True) for _ in range(recruited)]
    scene.kill(heroes[0])
    for _ in range(burnt):
        scene.kill(scene.building("house", (20, 20)))
    scene.run(ticks)
    assert results(scene).grade is None
    grade = win(scene).grade
    assert ([mark.earned for mark in grade.marks], grade.earned, grade.text) == (marks, sum(marks), text)
    assert grade.marks[1].text.startswith(f"Heroes lost: 1 of {recruited}.")
    assert grade.marks[2].text.startswith(f"Buildings lost: {burnt}.")


@pytest.mark.rule("MIS-10")
def test_the_results_offer_what_comes_next_and_can_be_saved_as_text():
    def choices(results):
        return [(each.choice, each.level) for each in results.next]

    extra = 'next_level = "demo_2"\nepilogue = { now_open = ["The gate"], planned = ["A bridge"] }'
    won, fallen = win(Scene(extra=extra)), Scene(extra=extra)
    fallen.kill(fallen.castle)
    lost = results(fallen)
    assert choices(won) == [("next_level", "demo_2"), ("same_again", "stage"), ("menu", None)]
    assert choices(lost) == [("same_again", "stage"), ("menu", None), ("map", None)]
    assert (won.epilogue.now_open, won.epilogue.planned, lost.epilogue) == (["The gate"], ["A bridge"], None)

    recap = engine.recap(won)
    assert recap.file_name == "stage-normal-won.txt"
    assert recap.text.startswith("Stage (normal)\nVictory: the objective is met.\nTime played: 0:00\n")
    for part in (
        "Objective\n  [x] Raze every lair.\n",
        "Grade\n  A flawless victory: 3 of 3 marks.\n",
        "  Lairs razed: 1\n",
        f"Income\n  Starting gold: {TREASURY}\n  Total: {TREASURY}\n",
        "Now open\n  The gate\n\nPlanned\n  A bridge\n",
    ):
        assert part in recap.text
    assert "Defeat: the castle has fallen." in engine.recap(lost).text

    story = [fallen.rules.levels[f"demo_{number}"] for number in (1, 2, 3)]
    assert [(level.next_level, bool(level.epilogue)) for level in story] == [
        ("demo_2", False),
        ("demo_3", False),
        (None, True),
    ]
    assert story[2].epilogue.now_open
    assert story[2].epilogue.planned
