import pytest

from tallyhold_kingdom import engine
from tallyhold_kingdom.ground import distance
from tests.kingdom.engine.scenes import CASTLE, HEIGHT, TREASURY, Scene


def raiders(scene):
    return [monster for monster in scene.game.monsters.values() if monster.activity == "raiding"]


@pytest.mark.rule("KIN-4")
def test_monsters_roam_about_their_lair():
    scene = Scene()
    scene.lair((70, 30), "wolf_den")
    trodden = set()
    for _ in range(800):
        scene.run(1)
        trodden |= {monster.at for monster in scene.game.monsters.values()}
    assert len(scene.game.monsters) == 3
    assert len(trodden) > 40
    assert max(distance(at, (70, 30)) for at in trodden) <= 10


@pytest.mark.rule("KIN-4")
@pytest.mark.parametrize(("difficulty", "size"), [("easy", 2), ("normal", 3), ("hard", 5)])
def test_a_lair_gathers_a_raid_announces_it_and_sends_it_at_the_castle(difficulty, size):
    scene = Scene(difficulty=difficulty)
    lair = scene.lair((70, 30), "goblin_camp", first_raid_tick=200)
    scene.run(199)
    assert [(fact.tick, fact.at) for fact in scene.facts("raid_gathering")] == [(50, lair.at)]
    assert not raiders(scene)
    scene.run(1)
    assert (len(raiders(scene)), len(scene.facts("raid_leaving"))) == (size, 1)
    scene.until(lambda: scene.castle.hp < 1200)


@pytest.mark.rule("KIN-4")
def test_a_bandit_steals_from_the_treasury_and_whoever_kills_it_has_the_plunder():
    scene = Scene()
    lucky, unlucky = (scene.monster((x, 30), "bandit", raiding=True) for x in (30, 50))
    scene.until(lambda: unlucky.stolen)
    assert (scene.treasury, scene.flow("theft")) == (TREASURY - 240, 240)
    scene.kill(unlucky, by=scene.hero(unlucky.at, still=True))
    scene.until(lambda: lucky.id not in scene.game.monsters)
    assert scene.flow("plunder") == 120


def test_a_bandit_takes_no_more_than_there_is():
    scene = Scene()
    scene.building("warrior_guild", (60, 10))
    scene.set_gold("treasury", 7)
    scene.monster((20, 30), "bandit", raiding=True)
    scene.run(100)
    assert (scene.treasury, scene.flow("theft")) == (0, 7)


@pytest.mark.rule("KIN-4")
def test_a_named_boss_changes_tactics_as_it_weakens():
    scene = Scene()
    boss = scene.monster((70, 30), "grindfang")
    seen = []
    for damage in 270, 1, 315:
        scene.wound(boss, damage)
        scene.run(1)
        seen.append((len(scene.game.monsters), boss.attack, boss.activity))
    assert boss.name == "Chief Grindfang"
    assert seen == [(1, 22, "roaming"), (4, 22, "roaming"), (4, 30, "raiding")]
    assert [fact.detail for fact in scene.facts("boss_tactic")] == ["war_cry", "frenzy"]


@pytest.mark.rule("KIN-4")
def test_random_events_bring_windfalls_or_a_troop():
    lucky = Scene(extra='random_events = { events = ["good_harvest"] }')
    lucky.until(lambda: lucky.facts("event"))
    assert (lucky.treasury, lucky.flow("windfalls")) == (TREASURY + 150, 150)
    haunted = Scene(extra='random_events = { events = ["restless_dead"] }')
    haunted.until(lambda: haunted.facts("event"))
    assert [monster.kind for monster in raiders(haunted)] == ["skeleton"] * 4
    haunted.run(15)
    assert len({monster.at for monster in raiders(haunted)}) == 4


def test_a_raider_walks_round_water_and_never_through_it():
    river = {(40, y): "~" for y in range(HEIGHT - 3)}
    scene = Scene(tiles=river)
    raider = scene.monster((50, 30), raiding=True)
    while scene.castle.hp == 1200 and scene.game.tick < 500:
        before = raider.at
        scene.run(1)
        assert raider.at not in river
        assert distance(before, raider.at) <= 1
    assert scene.castle.hp < 1200


@pytest.mark.parametrize("kind", ["troll", "bandit"])
def test_raiders_break_a_wall_only_when_there_is_no_way_round(kind):
    for closed in False, True:
        scene = Scene()
        walls = scene.wall_in(CASTLE, 8)
        if not closed:
            scene.kill(walls.pop(8))
        scene.monster((40, 30), kind, raiding=True)
        scene.until(lambda scene=scene: scene.castle.hp < 1200 or scene.flow("theft"))
        assert any(wall.hp <= 0 for wall in walls) == closed


def test_the_game_is_lost_with_the_castle_and_then_stands_still():
    scene = Scene(keep=["collector", "worker"])
    for _ in range(6):
        scene.monster((20, 30), "troll", raiding=True)
    scene.until(lambda: engine.outcome(scene.game))
    ended = engine.state_hash(scene.game)
    scene.run(10)
    assert engine.state_hash(scene.game) == ended
    outcome = engine.map_view(engine.load(scene.rules, engine.save(scene.game))).outcome
    assert (outcome.status, outcome.reason) == ("lost", "castle_fell")


@pytest.mark.parametrize(("razed", "reason"), [(True, "objective_met"), (False, "out_of_time")])
def test_an_objective_met_on_the_last_tick_wins(razed, reason):
    scene = Scene(victory="{ raze_lairs = true, within_ticks = 10 }")
    scene.run(9)
    if razed:
        scene.kill(scene.only("lairs"))
    scene.run(5)
    assert (engine.outcome(scene.game).reason, scene.game.tick) == (reason, 10)
