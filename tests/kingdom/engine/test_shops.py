import pytest

from tallyhold_contracts.kingdom_game import PostBounty
from tallyhold_kingdom import events
from tests.kingdom.engine.scenes import Scene

SHOP, NEAR = (40, 30), (44, 33)


def visit(scene, hero, shop):
    scene.until(lambda: hero.activity == "shopping")
    scene.until(lambda: hero.activity != "shopping")
    assert hero.at == shop.door


def first_choice(scene, hero):
    scene.run(1)
    return scene.game.buildings.get(hero.target)


@pytest.mark.rule("KIN-7")
@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_forge_sells_the_next_tiers_on_each_visit_up_to_its_own_level(level):
    scene = Scene()
    forge = scene.building("forge", SHOP, level)
    hero = scene.hero(NEAR, purse=5000)
    for tier in range(1, level + 1):
        visit(scene, hero, forge)
        assert (hero.weapon, hero.armor, hero.attack, hero.defense) == (
            tier,
            tier,
            10 + 3 * tier,
            2 + 2 * tier,
        )
        assert scene.bought()[2 * tier - 2 :] == [("weapon", 100 * tier), ("armor", 100 * tier)]
    scene.run(400)
    assert scene.held(hero.account) == 5000 - {1: 200, 2: 600, 3: 1200}[level]


@pytest.mark.rule("KIN-7")
def test_a_hero_buys_only_as_far_as_their_gold_goes():
    scene = Scene()
    forge, hero = scene.building("forge", SHOP, 3), scene.hero(NEAR, purse=199)
    visit(scene, hero, forge)
    assert (hero.weapon, hero.armor, scene.held(hero.account)) == (1, 0, 99)


@pytest.mark.rule("KIN-8")
def test_a_hero_carries_three_potions_and_drinks_one_below_half_health():
    scene = Scene()
    market, hero = scene.building("market", SHOP), scene.hero(NEAR, purse=1000)
    visit(scene, hero, market)
    assert (scene.bought(), hero.potions) == ([("potion", 100)] * 3, 3)
    scene.wound(hero, 50)
    scene.run(15)
    assert (hero.hp, hero.potions) == (50, 3)
    scene.wound(hero, 1)
    scene.run(15)
    assert (hero.hp, hero.potions) == (89, 2)


@pytest.mark.rule("KIN-9")
@pytest.mark.parametrize(
    ("level", "wares"),
    [(1, []), (2, [("speed_potion", 200)] * 2), (3, [("ring", 500), *[("speed_potion", 200)] * 2])],
)
def test_speed_potions_and_the_ring_need_a_better_market(level, wares):
    scene = Scene()
    scene.building("market", SHOP, level)
    scene.hero(NEAR, purse=5000, potions=3)
    scene.run(300)
    assert scene.bought() == wares


@pytest.mark.rule("KIN-9")
def test_a_speed_potion_lasts_60_ticks():
    scene = Scene()
    hero = scene.hero((20, 10), speed_potions=2)
    scene.order(PostBounty(at=(118, 10), reward=500))
    scene.run(60)
    assert (hero.x, hero.speed_potions) == (20 + 60, 1)
    scene.run(30)
    assert hero.x == 80 + 30 // 3


@pytest.mark.rule("KIN-9")
def test_the_ring_stops_one_fatal_blow():
    scene = Scene()
    hero = scene.hero(NEAR, ring="worn")
    scene.wound(hero, 99)
    scene.kill(hero)
    assert (hero.hp, hero.ring) == (1, "spent")
    scene.kill(hero)
    assert hero.id in scene.game.fallen


@pytest.mark.rule("KIN-10")
@pytest.mark.parametrize("kind", ["market", "forge"])
@pytest.mark.parametrize(("tiles", "errand"), [(7, "shopping"), (8, "questing")])
def test_a_hero_who_stops_within_seven_tiles_shops_before_anything_else(kind, tiles, errand):
    scene = Scene()
    shop, hero = scene.building(kind, SHOP), scene.hero((40 + tiles, 30), purse=100)
    scene.order(PostBounty(at=(80, 30), reward=900))
    scene.run(1)
    assert hero.activity == errand
    if errand == "shopping":
        visit(scene, hero, shop)
        assert scene.held(hero.account) == 0


@pytest.mark.rule("KIN-10")
def test_a_market_sells_a_draught_then_the_ring_then_healing_then_speed():
    scene = Scene()
    market, hero = scene.building("market", SHOP, 3), scene.hero(NEAR, purse=1100, hp=45)
    visit(scene, hero, market)
    assert [name for name, _ in scene.bought()] == ["draught", "ring", *["potion"] * 3, "speed_potion"]
    assert hero.hp == 85


@pytest.mark.rule("KIN-11")
def test_tiers_the_ring_and_studies_are_bought_once_and_potions_are_refilled():
    scene = Scene()
    for kind, at, level in ("market", SHOP, 3), ("forge", (45, 30), 1), ("library", (50, 30), 2):
        scene.building(kind, at, level)
    hero = scene.hero(NEAR, purse=9000)
    scene.run(800)
    once = [("armor", 100), ("ring", 500), ("study", 150), ("study", 300), ("weapon", 100)]
    assert sorted(scene.bought()) == sorted(once + [("potion", 100)] * 3 + [("speed_potion", 200)] * 2)
    scene.kill(hero)
    hero.potions, hero.speed_potions = 1, 1
    scene.run(800)
    assert scene.bought()[10:] == [("potion", 100), ("potion", 100), ("speed_potion", 200)]


@pytest.mark.rule("KIN-11", "KIN-14")
@pytest.mark.parametrize(("level", "rooms"), [(1, 2), (2, 4)])
def test_an_inn_lodges_as_many_as_it_has_rooms_and_the_rest_go_elsewhere(level, rooms):
    scene = Scene()
    inn, other = scene.building("inn", SHOP, level), scene.building("inn", (70, 30))
    heroes = [scene.hero(NEAR, purse=30, sleep_tick=0) for _ in range(rooms + 1)]
    scene.run(1)
    assert [hero.target for hero in heroes] == [inn.id] * rooms + [other.id]
    scene.run(40)
    assert [hero.inside for hero in heroes] == [inn.id] * rooms + [0]
    assert scene.flow("leisure") == 30 * rooms


@pytest.mark.rule("KIN-12")
def test_the_castle_guilds_and_inns_sell_no_equipment_or_potions():
    scene = Scene()
    scene.raise_level(scene.castle)
    guild = scene.building("warrior_guild", (16, 30), 2)
    scene.building("inn", (16, 36), 2)
    heroes = [scene.hero(at, purse=5000, guild=guild, hp=20) for at in ((16, 33), (16, 39))]
    scene.run(1500)
    assert scene.flow("leisure") > 0
    assert scene.flow("equipment") == scene.flow("provisions") == 0
    assert {(each.weapon, each.armor, each.potions, each.ring) for each in heroes} == {(0, 0, 0, "none")}


@pytest.mark.rule("KIN-13")
@pytest.mark.parametrize(
    ("resting", "purse", "potions", "rations"),
    [(True, 99, 0, 1), (True, 100, 0, 0), (True, 0, 1, 0), (False, 0, 0, 0)],
)
def test_a_ration_goes_to_a_resting_member_with_no_potion_and_no_gold_for_one(
    resting, purse, potions, rations
):
    scene = Scene()
    guild = scene.building("warrior_guild", SHOP)
    hero = scene.hero(guild.door, guild=guild, purse=purse, potions=potions, sleep_tick=0 if resting else 999)
    scene.run(100)
    assert (hero.potions, scene.held(hero.account)) == (potions + rations, purse)


@pytest.mark.rule("KIN-13")
def test_rations_are_600_ticks_apart():
    scene = Scene()
    guild = scene.building("warrior_guild", SHOP)
    hero = scene.hero(guild.door, guild=guild, sleep_tick=0)
    scene.until(lambda: hero.potions)
    hero.potions, hero.rest_until = 0, 9999
    assert scene.until(lambda: hero.potions) == 600


@pytest.mark.rule("KIN-14")
def test_a_hero_weighs_only_shops_that_can_be_reached_and_offer_something_new():
    scene = Scene()
    scene.wall_in(scene.building("forge", (50, 30), 3).at, 3)
    scene.building("forge", (40, 20), 1)
    scene.building("library", (40, 42), 3)
    useful = scene.building("market", (70, 30))
    scene.building("market", (80, 30))
    assert first_choice(scene, scene.hero(SHOP, purse=249, weapon=1, armor=1, studies=1)) is useful


@pytest.mark.rule("KIN-14")
@pytest.mark.parametrize(
    ("monster_tiles", "other_tiles", "near_wins"), [(9, 11, True), (8, 49, False), (8, 51, True)]
)
def test_a_monster_within_eight_tiles_adds_forty_to_the_distance(monster_tiles, other_tiles, near_wins):
    scene = Scene()
    near, other = scene.building("forge", (30, 30)), scene.building("forge", (40 + other_tiles, 30))
    scene.monster((30 - monster_tiles, 30), still=True)
    assert first_choice(scene, scene.hero(SHOP, purse=100)) is (near if near_wins else other)


@pytest.mark.rule("KIN-15")
@pytest.mark.parametrize(
    ("mishap", "speed_potions", "purse"),
    [
        (lambda scene, shop: scene.kill(shop), 0, 500),
        (lambda scene, shop: scene.wall_in(shop.at, 3), 0, 500),
        (lambda scene, shop: scene.raise_level(shop), 2, 0),
        (lambda scene, shop: None, 0, 400),
    ],
    ids=["destroyed", "walled in", "upgraded", "unchanged"],
)
def test_whatever_happens_during_the_walk_the_hero_has_the_goods_or_the_gold(mishap, speed_potions, purse):
    scene = Scene()
    market, hero = scene.building("market", SHOP), scene.hero((60, 30), purse=500, potions=2)
    scene.run(20)
    assert (hero.activity, scene.held(hero.account), scene.held(market.shop)) == ("shopping", 500, 0)
    mishap(scene, market)
    scene.until(lambda: hero.activity != "shopping")
    assert (hero.speed_potions, scene.held(hero.account)) == (speed_potions, purse)
    assert hero.potions == (2 if purse == 500 else 3)


@pytest.mark.rule("KIN-19")
@pytest.mark.parametrize(("event", "share"), [(None, 40), ("tax_rise", 60), ("black_market", 0)])
def test_the_crown_takes_its_share_of_what_a_hero_pays(event, share):
    scene = Scene()
    if event:
        events.begin(scene.game, event)
    forge = scene.building("forge", SHOP)
    visit(scene, scene.hero(NEAR, purse=200), forge)
    assert (scene.flow("equipment"), scene.held(forge.till), scene.held(forge.shop)) == (
        200,
        share,
        200 - share,
    )


@pytest.mark.rule("KIN-19")
@pytest.mark.parametrize(
    "level",
    [
        'script = [{ tick = 60, event = "tax_rise" }]',
        'random_events = { events = ["tax_rise"], every_ticks = 1000 }',
    ],
)
def test_a_tax_event_comes_by_script_or_by_chance_and_ends(level):
    scene = Scene(extra=level)
    forge = scene.building("forge", SHOP)
    scene.until(lambda: scene.facts("event"))
    visit(scene, scene.hero(NEAR, purse=100), forge)
    scene.until(lambda: scene.facts("event_ended"))
    assert scene.game.tick == scene.facts("event")[0].tick + 450
    visit(scene, scene.hero(NEAR, purse=100), forge)
    assert scene.held(forge.till) == 30 + 20
