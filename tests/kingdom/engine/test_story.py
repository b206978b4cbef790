"""The three missions that ship, their briefings and the difficulties."""

import pytest

from tallyhold_kingdom import engine
from tests.kingdom.engine.scenes import TREASURY, Scene

RULES = engine.load_rules({})
STORY = [RULES.levels[f"demo_{number}"] for number in (1, 2, 3)]
CAST = {"slime", "giant_rat", "goblin", "goblin_archer", "dire_wolf", "bandit", "orc_brute", "troll"}


@pytest.mark.rule("MIS-2")
def test_a_briefing_tells_the_story_what_wins_and_loses_what_can_be_built_a_tip_and_the_difficulties():
    scene = Scene(
        victory="{ castle_level = 2, within_ticks = 3025 }",
        extra='''story = """Two\n  lines."""
            tip = "Dig."
            plans = [
                { name = "Save", treasury = 9, caravan_trips = 2 }, { name = "Burn", raze_lairs = true }
            ]''',
    )
    told = engine.briefing(scene.rules, "stage")
    assert (told.story, told.tip, told.wins) == ("Two lines.", "Dig.", ["Raise the castle to level 2."])
    assert [(plan.name, plan.conditions) for plan in told.plans] == [
        ("Save", ["Have 9 gold in the treasury.", "Bring 2 caravan trips home."]),
        ("Burn", ["Raze every lair."]),
    ]
    assert told.loses == ["The castle falls.", "Time runs out, at 10:05."]
    assert told.buildings == [offer.building_type for offer in engine.map_view(scene.game).crown.buildings]
    assert told.difficulties["easy"].text == (
        "Raiders in each raid: 1 fewer. Size of waves: 75%. Starting gold: 125%. Loot: 120%."
    )
    assert told.difficulties["hard"].text.startswith("Raiders in each raid: 2 more. Size of waves: 125%.")
    assert all(level.story and level.tip for level in STORY)


@pytest.mark.rule("MIS-3")
@pytest.mark.parametrize(
    ("difficulty", "raid", "wave", "gold_percent"),
    [("easy", 2, 3, 125), ("normal", 3, 4, 100), ("hard", 5, 5, 85)],
)
def test_difficulty_changes_raids_waves_and_gold_and_never_enemy_health(difficulty, raid, wave, gold_percent):
    scene = Scene(
        difficulty=difficulty, extra='script = [{ tick = 1, event = "restless_dead", at = [90, 50] }]'
    )
    assert scene.treasury == TREASURY * gold_percent // 100
    lair = scene.lair((90, 10), "goblin_camp", first_raid_tick=1)
    scene.run(1)
    marching = [(it.kind, it.hp) for it in scene.game.monsters.values() if it.activity == "raiding"]
    assert (marching[:wave], len(marching)) == ([("skeleton", 32)] * wave, wave + raid)
    assert set(marching[wave:]) <= {("goblin", 36), ("goblin_archer", 26)}
    assert lair.hp == 1400


@pytest.mark.rule("MIS-4")
def test_only_a_levels_cast_roams_it_and_the_story_keeps_to_eight_kinds_and_draws_no_troop():
    scene = Scene(extra='roaming = { cast = ["troll", "slime"], every_ticks = 2, most = 20 }')
    scene.run(40)
    assert {monster.kind for monster in scene.game.monsters.values()} == {"troll", "slime"}

    settings, used = RULES.settings, set()
    for level in STORY:
        assert level.roaming.cast
        assert not [event for event in level.random_events.events if settings.events[event].troop]
        lairs = [each.kind for each in level.lairs] + [each.lair for each in level.discoveries if each.lair]
        used.update(
            level.roaming.cast,
            (each.kind for each in level.monsters),
            (each.guardian for each in level.discoveries if each.guardian),
            *(each.besiegers for each in level.discoveries),
            *(settings.lairs[kind].monsters for kind in lairs),
            *(settings.events[each.event].troop for each in level.script),
        )
    used.update(*(tactic.summons for tactic in settings.monsters["grindfang"].tactics))
    assert used == CAST | {"grindfang"}


@pytest.mark.rule("MIS-1", "MIS-5")
def test_the_story_missions_differ_hide_four_discoveries_and_end_with_grindfang():
    briefings = [engine.briefing(RULES, f"demo_{number}") for number in (1, 2, 3)]
    assert len({level.tiles for level in STORY}) == len({tuple(each.wins) for each in briefings}) == 3
    assert [len(level.discoveries) for level in STORY] == [1, 1, 2]
    assert briefings[2].wins == ["Slay Chief Grindfang."]
