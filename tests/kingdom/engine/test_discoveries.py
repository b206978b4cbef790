import pytest

from tallyhold_kingdom import engine, fog, units
from tests.kingdom.engine.fog import told
from tests.kingdom.engine.scenes import TREASURY, Scene, results

THERE = (80, 30)
OBSTACLES = {
    "convoy": 'besiegers = ["goblin", "bandit"]',
    "cache": 'guardian = "troll"',
    "hoard": 'lair = "wolf_den"',
}
SIX_MINUTES = 6 * 60 * 5


def hiding(kind, **options):
    extra = f'discoveries = [{{ kind = "{kind}", at = {list(THERE)}, {OBSTACLES[kind]} }}]'
    return Scene(fog=True, extra=extra, **options)


def find(scene):
    fog.reveal(scene.game, *THERE, 20)
    scene.run(1)
    return scene


def goal(scene):
    [only] = engine.map_view(scene.game).optional_goals
    return only


def enemies(scene):
    return [(scene.game.monsters | scene.game.lairs)[int(target)] for target in goal(scene).targets]


def carts(scene):
    return [(it.kind, it.at) for it in engine.map_view(scene.game).entities if it.category == "discovery"]


@pytest.mark.rule("MIS-5")
@pytest.mark.parametrize("kind", OBSTACLES)
def test_a_discovery_is_mentioned_nowhere_until_seen_and_no_win_needs_it(kind):
    scene, bare = hiding(kind), Scene(fog=True)
    for each in scene, bare:
        each.run(20)
    assert told(scene.game) == told(bare.game)
    assert engine.briefing(scene.rules, "stage") == engine.briefing(bare.rules, "stage")

    watch = engine.Watch(scene.game)
    find(scene)
    [entry] = [it for it in engine.chronicle_view(scene.game).entries if it.kind == "discovery"]
    assert (entry.at, entry.subject.kind, goal(scene).subject) == (THERE, kind, entry.subject)
    assert watch.changes().optional_goals == [goal(scene)]

    scene.kill(next(iter(scene.game.lairs.values())))
    scene.run(1)
    assert (results(scene).status, results(scene).discoveries) == ("won", [goal(scene)])
    assert goal(scene).status == "open"


def test_a_guardian_of_the_kind_to_slay_is_not_needed_either():
    extra = f"""monsters = [{{ kind = "troll", at = [100, 50] }}]
        discoveries = [{{ kind = "cache", at = {list(THERE)}, guardian = "troll" }}]"""
    scene = Scene(extra=extra, victory='{ slay = ["troll"] }')
    asked = scene.only("monsters")
    scene.run(1)
    scene.kill(asked)
    scene.run(1)
    assert (results(scene).status, len(scene.game.monsters)) == ("won", 1)


@pytest.mark.rule("MIS-6")
@pytest.mark.parametrize(
    ("lifted", "arrives_after", "prize"),
    [(True, SIX_MINUTES, 300), (True, SIX_MINUTES + 1, 0), (False, SIX_MINUTES, 0)],
)
def test_a_convoy_pays_the_treasury_if_its_besiegers_are_dead_and_a_hero_is_there_in_time(
    lifted, arrives_after, prize
):
    scene = find(hiding("convoy"))
    hero = scene.hero((20, 50), guild=scene.building("warrior_guild", (20, 10)), still=True)
    besiegers = enemies(scene)
    assert [each.kind for each in besiegers] == ["goblin", "bandit"]
    for besieger in besiegers[: 2 if lifted else 1]:
        scene.kill(besieger)
    before = scene.treasury
    assert carts(scene) == [("convoy", THERE)]
    scene.run(arrives_after - 1)
    units.place(scene.game, hero, *THERE)
    scene.run(1)
    assert (scene.treasury - before, goal(scene).status) == (prize, "won" if prize else "lost")
    assert carts(scene) == []


def test_an_idle_hero_near_by_walks_to_a_convoy_whose_siege_is_lifted():
    scene = find(hiding("convoy"))
    for besieger in enemies(scene):
        scene.kill(besieger)
    scene.hero((62, 30))
    scene.until(lambda: goal(scene).status == "won", most_ticks=60)


@pytest.mark.rule("MIS-6")
@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_a_caches_guardian_is_twice_as_tough_has_a_bounty_and_leaves_a_chest_for_heroes(difficulty):
    scene = find(hiding("cache", difficulty=difficulty))
    [guardian], bounty = enemies(scene), scene.only("bounties")
    assert (guardian.hp, guardian.max_hp) == (2 * 240, 2 * 240)
    assert (bounty.kind, bounty.target, scene.held(bounty.account)) == ("kill", guardian.id, 150)
    assert not scene.game.chests
    scene.kill(guardian)
    scene.run(1)
    hero = scene.hero(THERE, trait="lucky")
    scene.until(lambda: not scene.game.chests)
    assert (scene.held(hero.account), goal(scene).status) == (400, "won")


def test_the_crown_posts_no_more_on_a_guardian_than_it_has():
    scene = hiding("cache")
    scene.set_gold("treasury", 7)
    find(scene)
    assert (scene.treasury, scene.held(scene.only("bounties").account)) == (0, 7)


@pytest.mark.rule("MIS-6")
def test_a_hoards_lair_never_raids_and_leaves_a_chest_when_razed():
    scene = find(hiding("hoard"))
    [lair] = enemies(scene)
    scene.run(3000)
    assert (lair.kind, scene.facts("raid_gathering"), scene.game.chests) == ("wolf_den", [], {})
    scene.kill(lair)
    scene.run(1)
    assert (scene.held(scene.only("chests").account), scene.treasury) == (500, TREASURY)
