import pytest

from tallyhold_contracts.kingdom_game import PostBounty, Recruit, Revive
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import engine, units
from tallyhold_kingdom.ground import distance
from tests.kingdom.engine.scenes import NEVER, TREASURY, Scene

HERE = (40, 30)


def hostile(scene, hero):
    """Leaves nothing to chance."""
    morale = scene.game.rules.morale.model_copy(update={"hostile_percent": 100})
    scene.game.rules = scene.game.rules.model_copy(update={"morale": morale})
    hero.morale = 0
    scene.until(lambda: scene.game.monsters)
    return scene.only("monsters")


@pytest.mark.rule("KIN-3")
def test_heroes_of_five_classes_are_recruited_at_their_guilds_and_have_traits():
    scene = Scene()
    prices = {"warrior": 150, "ranger": 130, "cleric": 170, "wizard": 220, "necromancer": 240}
    for number, kind in enumerate(prices):
        guild = scene.building(f"{kind}_guild", (20 + 5 * number, 20))
        hero = scene.game.heroes[int(scene.order(Recruit(building=str(guild.id))))]
        assert (hero.kind, hero.at, hero.home) == (kind, guild.door, guild.id)
    assert scene.treasury == TREASURY - sum(prices.values())
    traits = {hero.trait for hero in scene.game.heroes.values()}
    assert len(traits) > 1
    assert traits <= {"brave", "wary", "grasping", "lucky", "loyal", "sullen"}


@pytest.mark.rule("KIN-3")
def test_a_hero_explores_and_loots_unbidden():
    scene = Scene(fog=True, extra="chests = [{ at = [26, 30], gold = 80 }]")
    hero = scene.hero((14, 34), "ranger")
    before = "".join(engine.map_view(scene.game).tiles).count("?")
    scene.until(lambda: scene.held(hero.account) == 80)
    scene.run(300)
    assert "".join(engine.map_view(scene.game).tiles).count("?") < before - 500


@pytest.mark.rule("KIN-3")
def test_a_hero_fights_takes_the_loot_gains_a_level_and_shops():
    scene = Scene()
    hero = scene.hero(HERE)
    for x in 44, 48, 52:
        scene.monster((x, 30), "goblin", still=True)
    scene.until(lambda: not scene.game.monsters)
    assert (hero.kills, scene.held(hero.account)) == (3, 3 * 55)
    assert (hero.level, hero.max_hp, hero.attack) == (2, 112, 11)
    scene.building("forge", (70, 30))
    scene.until(lambda: hero.weapon == 1)


@pytest.mark.rule("KIN-3")
@pytest.mark.parametrize(("level", "healed"), [(4, 0), (5, 20)])
def test_a_ranger_learns_to_heal_at_level_5(level, healed):
    scene = Scene()
    scene.hero(HERE, "ranger", level=level)
    friend = scene.hero((42, 30), hp=60, still=True)
    scene.run(1)
    assert friend.hp == 60 + healed


@pytest.mark.rule("KIN-3")
@pytest.mark.parametrize(("level", "absorbed"), [(3, 0), (4, 20)])
def test_a_warrior_learns_to_shield_at_level_4(level, absorbed):
    scene = Scene()
    hero = scene.hero(HERE, level=level)
    scene.monster((41, 30), "troll", still=True)
    scene.run(15)
    scene.wound(hero, 30)
    assert hero.hp == 70 + absorbed


@pytest.mark.rule("KIN-3")
def test_a_tired_hero_sleeps_at_the_guild_and_then_mends_a_wall():
    scene = Scene()
    guild, wall = scene.building("warrior_guild", HERE), scene.building("wall", (45, 30))
    hero = scene.hero((50, 30), guild=guild)
    assert 1200 <= scene.until(lambda: hero.inside == guild.id) <= 1400
    scene.wound(wall, 50)
    assert scene.until(lambda: not hero.inside) == 80
    scene.until(lambda: wall.hp == 200, most_ticks=100)


@pytest.mark.rule("KIN-3")
def test_unhappy_heroes_think_of_leaving_and_some_who_go_turn_hostile():
    scene = Scene()
    heroes = [scene.hero(HERE, morale=20, still=True) for _ in range(13)]
    scene.run(150)
    assert len(scene.facts("hero_unhappy")) == 13
    heroes[0].morale = 100
    scene.run(599)
    assert len(scene.game.heroes) == 13
    scene.run(1)
    assert list(scene.game.heroes) == [heroes[0].id]
    turned = {monster.name for monster in scene.game.monsters.values()}
    left = {fact.detail for fact in scene.facts("hero_left")}
    assert turned
    assert left
    assert turned | left == {hero.name for hero in heroes[1:]}


@pytest.mark.rule("KIN-3")
def test_the_temple_revives_the_fallen_for_a_fee():
    scene = Scene()
    hero = scene.hero(HERE, level=3, weapon=2)
    scene.kill(hero)
    [listed] = engine.map_view(scene.game).crown.fallen
    assert (listed.id, listed.name, listed.at) == (str(hero.id), hero.name, HERE)
    with pytest.raises(Refusal, match="temple"):
        scene.order(Revive(hero=str(hero.id)))
    temple, before = scene.building("temple", (20, 20)), scene.treasury
    scene.order(Revive(hero=str(hero.id)))
    assert before - scene.treasury == scene.flow("resurrection") == 100 + 3 * 40
    assert (scene.only("heroes"), hero.at, hero.hp, hero.level, hero.weapon) == (hero, temple.door, 100, 3, 2)
    assert not scene.game.fallen


@pytest.mark.rule("KIN-16")
@pytest.mark.parametrize("has_guild", [True, False])
def test_a_hero_who_retreated_recovers_before_dangerous_work(has_guild):
    scene = Scene()
    hero = scene.hero(HERE, hp=29, guild=scene.building("warrior_guild", (20, 30)) if has_guild else None)
    monster = scene.monster((45, 30), still=True)
    scene.order(PostBounty(target=str(monster.id), reward=5000))
    scene.until(lambda: hero.foe or hero.activity in ("questing", "hunting") or scene.facts("yes"))
    assert len(scene.facts("retreat")) == 1
    assert hero.hp >= 90
    assert monster.hp >= 36 - 9


@pytest.mark.rule("KIN-17")
@pytest.mark.parametrize(("purse", "damage"), [(0, 10), (100, 13)])
@pytest.mark.parametrize("table", ["caravans", "collectors", "workers"])
def test_a_hostile_heros_weapon_counts_against_the_crowns_carriers(table, purse, damage):
    scene = Scene(keep=["collector", "worker"])
    scene.building("forge", HERE)
    hero = scene.hero((40, 33), purse=purse)
    scene.run(20)
    hero.wake_tick = NEVER
    renegade = hostile(scene, hero)
    scene.building("trading_post", (70, 30))
    victim = next(iter(getattr(scene.game, table).values()))
    victim.wake_tick = NEVER
    units.come_out(scene.game, victim)
    units.place(scene.game, victim, *renegade.at)
    scene.until(lambda: victim.hp < victim.max_hp, most_ticks=10)
    assert victim.max_hp - victim.hp == damage


@pytest.mark.rule("KIN-18")
def test_a_bone_guard_trails_its_necromancer_and_rejoins_them_after_a_fight():
    scene = Scene()
    necromancer = scene.hero(HERE, "necromancer")
    scene.order(PostBounty(at=(80, 30), reward=500))
    scene.run(100)
    guard = scene.only("guards")
    assert (guard.kind, guard.home) == ("bone_guard", necromancer.id)
    assert necromancer.x > 70
    assert distance(guard.at, necromancer.at) <= 4
    necromancer.wake_tick = NEVER
    scene.monster((necromancer.x, 38), "slime", still=True)
    scene.until(lambda: not scene.game.monsters)
    assert distance(guard.at, necromancer.at) >= 7
    scene.run(20)
    assert max(abs(guard.x - necromancer.x), abs(guard.y - necromancer.y)) == 2
    scene.kill(necromancer)
    scene.until(lambda: not scene.game.guards, most_ticks=5)


@pytest.mark.rule("KIN-18")
def test_a_buildings_guard_circles_it_and_is_not_lured_away():
    scene = Scene()
    scene.building("guard_tower", HERE)
    scene.monster((51, 30), still=True)
    guard, trodden = scene.only("guards"), set()
    for _ in range(150):
        scene.run(1)
        trodden.add((guard.x - 40, guard.y - 30))
    assert {(2, 2), (2, -2), (-2, -2), (-2, 2)} <= trodden
    assert max(max(abs(dx), abs(dy)) for dx, dy in trodden) == 2
