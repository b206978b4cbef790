"""The overview, an entity's details, the registers and the layers."""

from typing import get_args

import pytest

from tallyhold_contracts.kingdom_game import CancelBounty, PostBounty, SetTill, Upgrade
from tallyhold_contracts.kingdom_views import REGISTER_FILTERS, Mood
from tallyhold_contracts.refusals import Invalid
from tallyhold_kingdom import engine, units
from tests.kingdom.engine.fog import told
from tests.kingdom.engine.scenes import CASTLE, CASTLE_DOOR, NEVER, TREASURY, Scene

HERE = (40, 30)


def details(scene, entity):
    return engine.details(scene.game, str(getattr(entity, "id", entity)))


def ids(refs):
    return [int(each.id) for each in refs]


def off_rounds(scene, building):
    scene.order(SetTill(building=str(building.id), mode="off_rounds"))
    return building


def flags(scene):
    return {it.kind: it.subject and int(it.subject.id) for it in engine.overview(scene.game).flags}


@pytest.mark.rule("VIEW-1")
def test_the_gold_summary_splits_the_gold_by_where_it_is():
    scene = Scene(keep=["collector"])
    scene.hero(HERE, purse=17, still=True)
    scene.building("trading_post", (60, 30), till=13)
    scene.building("inn", (20, 20), till=11)
    scene.give(scene.only("collectors").account, 5)
    scene.order(PostBounty(at=(90, 9), reward=7))
    assert engine.gold_summary(scene.game).owed_by_caravans == 0
    scene.until(lambda: scene.only("caravans").unloaded)
    assert dict(engine.map_view(scene.game).gold) == {
        "treasury": TREASURY - 150 - 7,
        "tills": 24,
        "collectors": 5,
        "bounties": 7,
        "heroes": 17,
        "owed_by_caravans": 30,
    }


@pytest.mark.rule("VIEW-2")
def test_the_overview_shows_the_flows_the_caravans_the_shops_and_the_latest_news():
    scene = Scene(keep=["collector"])
    forge, inn = scene.building("forge", (20, 30), till=30), scene.building("inn", (20, 40))
    scene.building("trading_post", (60, 10))
    hero = scene.hero(forge.door, purse=45)
    scene.kill(scene.monster((21, 33)), by=hero)
    scene.until(lambda: scene.facts("caravan_paid") and scene.flow("taxes"))
    scene.kill(scene.only("caravans"))
    for x in range(6):
        scene.kill(scene.building("house", (80 + x, 50)))
    view = engine.overview(scene.game)
    assert (view.income["starting_gold"], view.income["taxes"]) == (TREASURY, 30 + 20)
    assert {flow: gold for flow, gold in view.spending.items() if gold} == {"recruitment": 150}
    assert view.heroes_earned == {"rewards": 0, "loot": 55, "chests": 0, "plunder": 0}
    assert view.heroes_spent == {"equipment": 100, "provisions": 0, "study": 0, "leisure": 0}
    assert (view.caravan_trips, view.caravans_lost) == (1, 1)
    assert [(it.shop.at, it.revenue, it.visits) for it in view.shops] == [(forge.at, 100, 1), (inn.at, 0, 0)]
    assert [entry.at for entry in view.latest] == [(x, 50) for x in (85, 84, 83, 82, 81)]


@pytest.mark.rule("VIEW-2")
def test_the_overview_flags_each_thing_that_wants_attention():
    scene = Scene(keep=["collector"])
    market, post = scene.building("market", (30, 30), till=599), scene.building("trading_post", (60, 10))
    hero, monster = scene.hero(HERE, purse=99, still=True), scene.monster((39, 30), still=True)
    scene.set_gold("treasury", 599)
    assert flags(scene) == {}

    scene.give("treasury", 1)
    scene.give(market.till, 1)
    scene.give(hero.account, 1)
    units.place(scene.game, monster, 38, 30)
    scene.kill(scene.only("collectors"))
    scene.kill(scene.only("caravans"))
    assert flags(scene) == {
        "castle_upgradable": scene.castle.id,
        "no_collector": None,
        "caravan_lost": post.id,
        "shop_threatened": market.id,
        "till_full": market.id,
        "goods_wanted": None,
    }
    assert engine.overview(scene.game).flags[-1].text.endswith("need a forge: armor, weapon.")
    scene.building("forge", (20, 20))
    assert "goods_wanted" not in flags(scene)


@pytest.mark.rule("VIEW-3")
def test_the_overview_names_idle_gold():
    scene = Scene()
    tills = [
        scene.building("inn", (20 + 5 * n, 10), till=gold) for n, gold in enumerate([39, 40, 0, 90, 300])
    ]
    for till in tills[3:]:
        off_rounds(scene, till)
    _, larger, taken = (scene.order(PostBounty(at=(90, 9), reward=reward)) for reward in (10, 20, 30))
    scene.hero(HERE, still=True, target=int(taken), morale=100)
    scene.run(2 * 60 * 5 - 1)
    scene.order(PostBounty(at=(90, 9), reward=40))
    assert engine.overview(scene.game).idle.untaken_bounty is None
    scene.run(1)
    idle = engine.overview(scene.game).idle
    assert (idle.fullest_off_rounds.subject.at, idle.fullest_off_rounds.gold) == (tills[4].at, 300)
    assert [(it.subject.id, it.gold) for it in idle.under_threshold] == [(str(tills[0].id), 39)]
    assert (idle.untaken_bounty.subject.id, idle.untaken_bounty.gold) == (larger, 20)


@pytest.mark.rule("VIEW-4")
def test_a_shops_details_give_its_till_distance_and_custom():
    scene = Scene()
    forge, customers = scene.building("forge", HERE), []
    for number in range(7):
        # Each has 4 tiles to walk, at 3 ticks a tile.
        customers.append(hero := scene.hero((40, 36), purse=100))
        scene.run(1)
        assert ids(details(scene, forge).shop.on_the_way) == [hero.id]
        scene.until(lambda number=number: len(scene.bought()) > number)
        hero.wake_tick = NEVER
    for pause in 49, 50, 0:
        scene.wound(forge, 1)
        scene.run(pause)
    shown = details(scene, forge)
    assert (shown.name, shown.building.till, shown.building.castle_distance) == ("Forge", 7 * 20, 30)
    shop = shown.shop
    assert (shop.revenue, shop.visits, shop.mean_travel_ticks, shop.attacks) == (700, 7, 12, 2)
    assert [(int(it.hero.id), it.hero.name, it.spent, it.goods) for it in shop.last_customers] == [
        (hero.id, hero.name, 100, ["weapon"]) for hero in customers[:0:-1]
    ]


@pytest.mark.rule("VIEW-4")
def test_the_castle_and_offices_say_where_their_collectors_are_and_a_bone_guard_whom_it_follows():
    scene = Scene(keep=["collector"])
    collector, office = scene.only("collectors"), scene.building("tax_office", (100, 50))
    inn = scene.building("inn", (30, 30), till=430)
    scene.until(lambda: not collector.inside)
    assert details(scene, collector).carrier.heading_for.at == inn.at
    scene.until(lambda: scene.held(collector.account))
    castle = details(scene, scene.castle)
    assert (castle.castle.gold_waiting, castle.castle.gold_on_its_way) == (30, 400)
    [out], [resting] = castle.carriers, details(scene, office).carriers
    assert (out.carrier.at, out.activity, out.indoors, out.carries) == (collector.at, "returning", False, 400)
    assert details(scene, collector).carrier == out
    assert (resting.carrier.at, resting.activity, resting.indoors) == (office.door, "resting", True)
    assert details(scene, resting.carrier.id).carrier == resting

    necromancer = scene.hero((60, 10), "necromancer")
    scene.run(1)
    follows = details(scene, scene.only("guards")).unit.follows
    assert (follows.id, follows.name, follows.at) == (str(necromancer.id), necromancer.name, necromancer.at)


@pytest.mark.rule("VIEW-5")
def test_an_expedition_gives_its_readiness_its_supplies_and_its_skills_as_they_are_now():
    scene = Scene()
    market, shut = scene.building("market", (20, 10)), scene.building("market", (100, 10))
    inn, full = scene.building("inn", (20, 50)), scene.building("inn", (30, 50))
    guild = scene.building("cleric_guild", (30, 10))
    scene.wall_in(shut.at, 4)
    for _ in range(2):
        scene.hero((30, 55), still=True, target=full.id)
    lair = scene.lair((100, 40), "rat_nest")
    lair.spawn_tick = NEVER
    bounty = scene.order(PostBounty(target=str(lair.id), reward=900))

    def expedition():
        return details(scene, bounty).expedition

    def members():
        return [(it.state, it.readiness, it.potions, it.heals, it.shields) for it in expedition().members]

    assert (expedition().departed, expedition().readiness, members()) == (False, None, [])
    cleric = scene.hero(HERE, "cleric", guild=guild, level=3, potions=1)
    warrior = scene.hero(HERE)
    scene.run(1)
    assert members() == [("on_the_way", "good", 1, ["heal"], ["shield"]), ("on_the_way", "watch", 0, [], [])]
    assert (expedition().departed, expedition().readiness, expedition().quarry.at) == (True, "watch", lair.at)
    assert (ids(expedition().potion_shops), ids(expedition().rest)) == ([market.id], [inn.id, guild.id])
    assert details(scene, lair).bounty.id == bounty

    scene.kill(cleric)
    assert ids(it.hero for it in expedition().members) == [warrior.id]
    scene.wound(warrior, 75)
    assert (expedition().members[0].health_percent, expedition().readiness) == (25, "trouble")
    scene.until(lambda: warrior.recovering)
    assert (expedition().departed, members()) == (False, [("recovering", "trouble", 0, [], [])])
    scene.until(lambda: not warrior.recovering)
    assert members() == []
    scene.order(CancelBounty(bounty=bounty))
    assert details(scene, lair).bounty is None


@pytest.mark.rule("VIEW-6")
def test_the_four_registers_can_be_searched_and_filtered_and_list_nothing_of_the_enemy():
    scene = Scene(keep=["worker"])
    full = scene.building("cleric_guild", (30, 10), till=5)
    roomy, inn = scene.building("warrior_guild", (60, 50)), off_rounds(scene, scene.building("inn", (20, 50)))
    bounty = int(scene.order(PostBounty(at=(90, 9), reward=1)))
    idle = scene.hero(HERE, "cleric", guild=full, still=True, name="Aldith")
    busy = scene.hero(HERE, "cleric", guild=full, still=True, activity="questing", target=bounty)
    stray = scene.hero(HERE, still=True, activity="camping", hp=49, unhappy_since=0)
    scene.monster((64, 50), still=True), scene.lair((100, 10))
    scene.wound(roomy, 1)
    site = scene.site("forge", (20, 20))
    scene.order(Upgrade(building=str(inn.id)))
    scene.run(1)

    expected = {
        "heroes": [[idle, busy, stray], [idle], [busy], [stray], [stray], [stray]],
        "guilds": [[full, roomy], [roomy], [full], [roomy]],
        "works": [[roomy, site, inn], [site], [inn], [roomy], [roomy]],
        "income": [[full, roomy, inn], [full], [inn], [roomy]],
    }
    before = engine.state_hash(scene.game)
    for name, lists in expected.items():
        for only, entities in zip((None, *REGISTER_FILTERS[name]), lists, strict=True):
            lines = engine.register(scene.game, name, only=only)
            assert [(int(it.subject.id), it.subject.at) for it in lines] == [
                (it.id, it.at) for it in entities
            ]
    [found] = engine.register(scene.game, "heroes", "CLERIC ald")
    assert (found.subject.name, found.text) == ("Aldith", "Level 1 cleric, 75/75 HP, idle")
    assert engine.register(scene.game, "income", "goblin") == []
    assert engine.state_hash(scene.game) == before
    with pytest.raises(Invalid, match="The guilds register has no filter hurt"):
        engine.register(scene.game, "guilds", only="hurt")


def shapes(scene, name, kind):
    return [it for it in engine.layer(scene.game, name).shapes if it.shape == kind]


@pytest.mark.rule("VIEW-7")
def test_the_supply_works_threats_and_spells_layers():
    scene = Scene(keep=["worker"])
    kinds = {"market": (60, 50), "forge": (72, 50), "inn": (30, 10), "temple": (40, 10), "library": (50, 10)}
    built = {kind: scene.building(kind, at) for kind, at in kinds.items()}
    scene.monster((62, 53), still=True)
    assert {
        it.subject.kind: (it.points, it.radius, it.rating) for it in shapes(scene, "supply", "circle")
    } == {
        kind: ([at], 8, {"market": "trouble", "forge": "watch"}.get(kind, "good"))
        for kind, at in kinds.items()
    }

    scene.wound(built["market"], 1)
    scene.site("house", (20, 30)), scene.site("house", (24, 30))
    calm, gathering = scene.lair((100, 10)), scene.lair((100, 30), first_raid_tick=100)
    scene.run(1)
    assert [(it.label, it.points, it.rating) for it in shapes(scene, "works", "marker")] == [
        ("1", [(60, 50)], "trouble"),
        ("2", [(20, 30)], "good"),
        ("3", [(24, 30)], "watch"),
    ]
    assert [(it.points, it.rating) for it in shapes(scene, "threats", "marker")][1:] == [
        ([calm.at], "watch"),
        ([gathering.at], "trouble"),
    ]
    assert [it.points for it in shapes(scene, "threats", "line")] == [[gathering.at, CASTLE]]
    assert (details(scene, calm).lair.raid_tick, details(scene, gathering).lair.raid_tick) == (None, 100)

    for x in 46, 30, 63:
        scene.building("arcane_spire", (x, 30))
    circles = [(it.points[0], it.radius) for it in shapes(scene, "spells", "circle")]
    assert circles == [(CASTLE, 20), ((46, 30), 16), ((30, 30), 16)]
    assert [it.points for it in shapes(scene, "spells", "line")] == [[(30, 30), (46, 30)], [CASTLE, (30, 30)]]
    assert [(it.points, it.rating) for it in shapes(scene, "spells", "marker")] == [([(63, 30)], "trouble")]


@pytest.mark.rule("VIEW-7")
def test_the_gold_layer_has_tills_collectors_paths_and_caravan_routes():
    scene = Scene(keep=["collector"])
    inn, post = scene.building("inn", (30, 33), till=50), scene.building("trading_post", (60, 10))
    off_rounds(scene, scene.building("forge", (40, 50), till=600))
    off_rounds(scene, post)
    collector = scene.only("collectors")
    scene.until(lambda: collector.path)
    tills = [(it.label, it.rating) for it in shapes(scene, "gold", "marker")]
    assert tills == [("50", "good"), ("0", "watch"), ("600", "trouble")]
    walk, route = shapes(scene, "gold", "path")
    assert (walk.points[0], walk.points[-1][0], walk.rating) == (collector.at, inn.x - 2, "good")
    assert (route.points[0], route.points[-1], route.rating) == (post.door, CASTLE_DOOR, "good")
    scene.monster(route.points[20], still=True)
    assert shapes(scene, "gold", "path")[1].rating == "watch"
    scene.kill(scene.only("caravans"))
    assert shapes(scene, "gold", "path")[1].rating == "trouble"


MOODS = [
    ("ready", {}),
    ("fighting", {"foe": 2}),
    ("questing", {"activity": "questing"}),
    ("resting", {"activity": "resting", "hp": 5, "recovering": True}),
    ("mending", {"activity": "mending"}),
    ("needy", {"sleep_tick": 0}),
    ("needy", {"hp": 45, "potions": 0}),
    ("desperate", {"hp": 5, "foe": 2}),
    ("desperate", {"recovering": True, "activity": "seeking_rest"}),
]


@pytest.mark.rule("VIEW-10")
def test_a_hero_speaks_in_the_style_of_their_class_in_each_of_seven_moods():
    scene, speakers = Scene(), {}
    classes = ["warrior", "ranger", "cleric", "wizard", "necromancer"]
    for kind in classes:
        for mood, fields in MOODS:
            hero = details(scene, scene.hero(HERE, kind, **fields)).hero
            assert hero.mood == mood
            speakers.setdefault(hero.line, set()).add((kind, mood))
    assert all(line and len(each) == 1 for line, each in speakers.items())
    assert set().union(*speakers.values()) == {(kind, mood) for kind in classes for mood in get_args(Mood)}


def test_every_view_can_be_had_after_the_castle_has_fallen():
    scene = Scene(keep=["collector", "worker", "guard"])
    scene.building("trading_post", (60, 10)), scene.building("arcane_spire", (20, 30))
    scene.order(PostBounty(at=(90, 9), reward=500))
    scene.hero(HERE)
    scene.run(5)
    scene.kill(scene.castle)
    views = told(scene.game, range(scene.game.next_crown_id))
    assert [shape.rating for shape in views["layer spells"].shapes] == ["trouble"]
    assert views["chronicle"].entries[0].text == "Destroyed: castle."
