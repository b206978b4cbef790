import pytest

from tallyhold_contracts.kingdom_game import Demolish, SetPolicy, SetTax, SetTill
from tallyhold_kingdom import engine, units
from tests.kingdom.engine.scenes import CASTLE_DOOR, TREASURY, Scene


@pytest.fixture
def scene():
    return Scene(keep=["collector"])


def set_till(scene, till, mode):
    scene.order(SetTill(building=str(till.id), mode=mode))


def collector_of(scene, home):
    [collector] = [each for each in scene.game.collectors.values() if each.home == home.id]
    return collector


@pytest.mark.rule("KIN-20")
def test_the_crowns_share_waits_in_the_till_of_the_shop_the_guild_or_the_market():
    scene = Scene()
    guild, market = scene.building("warrior_guild", (30, 10)), scene.building("market", (100, 50), 2)
    forge = scene.building("forge", (30, 20))
    hero = scene.hero((30, 23), guild=guild, purse=100)
    treasury = scene.treasury
    scene.kill(scene.monster((31, 23), "goblin"), by=hero)
    scene.run(150)
    assert [scene.held(each.till) for each in (forge, guild, market)] == [20, 55 // 5, 2 * 60]
    assert scene.treasury == treasury


@pytest.mark.rule("KIN-20")
def test_overflow_and_a_destroyed_till_are_booked_as_lost():
    scene = Scene()
    market = scene.building("market", (30, 30), till=590)
    scene.run(75)
    assert (scene.held(market.till), scene.flow("lost")) == (600, 20)
    scene.kill(market)
    assert (scene.held(market.till), scene.flow("lost")) == (0, 620)


@pytest.mark.rule("KIN-21")
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_castle_keeps_a_collector_per_level_and_each_takes_the_fullest_free_till(scene, level):
    for _ in range(level - 1):
        scene.raise_level(scene.castle)
    tills = {
        held: scene.building("forge", (30, y), till=held)
        for y, held in [(10, 50), (20, 300), (30, 90), (40, 60)]
    }
    scene.run(5)
    assert [each.target for each in scene.game.collectors.values()] == [
        tills[held].id for held in (300, 90, 60)[:level]
    ]


@pytest.mark.rule("KIN-21")
def test_a_collector_stands_a_moment_takes_400_and_only_at_home_is_it_treasury_gold(scene):
    forge, collector = scene.building("forge", (30, 30), till=439), scene.only("collectors")
    scene.until(lambda: collector.activity == "collecting")
    assert max(abs(collector.x - 30), abs(collector.y - 30)) == 2
    assert scene.until(lambda: scene.held(collector.account)) == 5
    assert (scene.held(collector.account), scene.held(forge.till)) == (400, 39)
    scene.until(lambda: scene.treasury != TREASURY)
    assert (collector.at, scene.treasury, scene.flow("taxes")) == (CASTLE_DOOR, TREASURY + 400, 400)
    scene.run(200)
    assert scene.held(forge.till) == 39
    scene.give(forge.till, 1)
    scene.until(lambda: scene.treasury == TREASURY + 440)


@pytest.mark.rule("KIN-22", "KIN-23")
def test_a_collector_flees_without_a_blow_and_stays_in_for_a_while(scene):
    scene.building("forge", (40, 33), till=100)
    collector = scene.only("collectors")
    scene.until(lambda: collector.x == 20)
    monster = scene.monster((21, collector.y), still=True)
    scene.until(lambda: collector.inside, most_ticks=35)
    assert monster.hp == monster.max_hp
    scene.kill(monster)
    assert 50 <= scene.until(lambda: not collector.inside) <= 55


@pytest.mark.rule("KIN-22")
def test_a_till_with_a_monster_beside_it_is_left_for_later(scene):
    beset, safe = scene.building("forge", (40, 10), till=500), scene.building("forge", (20, 40), till=50)
    monster = scene.monster((42, 10), still=True)
    scene.run(300)
    assert (scene.held(beset.till), scene.held(safe.till)) == (500, 0)
    assert scene.only("collectors").inside
    scene.kill(monster)
    scene.until(lambda: scene.held(beset.till) == 100)


@pytest.mark.rule("KIN-22")
def test_a_killed_collector_drops_the_load_in_a_chest_and_is_replaced_after_300_ticks(scene):
    scene.building("forge", (40, 30), till=250)
    collector = scene.only("collectors")
    scene.until(lambda: scene.held(collector.account))
    scene.monster(collector.at, "dire_wolf")
    scene.until(lambda: not scene.game.collectors)
    chest = scene.only("chests")
    assert (chest.at, scene.held(chest.account), scene.held(collector.account)) == (collector.at, 250, 0)
    scene.kill(scene.only("monsters"))
    assert scene.until(lambda: scene.game.collectors) == 300
    assert scene.treasury == TREASURY


@pytest.mark.rule("KIN-23")
def test_an_idle_collector_is_off_the_map_and_out_of_reach_and_comes_out_by_the_front_door(scene):
    collector = scene.only("collectors")
    troll = scene.monster(CASTLE_DOOR, "troll")
    scene.run(100)
    assert collector.hp == collector.max_hp
    assert collector.id not in scene.shown()
    scene.kill(troll)
    scene.building("forge", (10, 10), till=100)
    scene.until(lambda: collector.id in scene.shown())
    assert max(abs(collector.x - 10), abs(collector.y - 33)) <= 1


@pytest.mark.rule("KIN-24")
def test_each_tax_office_costs_more_than_the_last():
    scene = Scene()
    prices = []
    for number in range(25):
        before = scene.treasury
        scene.site("tax_office", (16 + 4 * number, 10))
        prices.append(before - scene.treasury)
    assert prices == [280 + 140 * number for number in range(25)]


@pytest.mark.rule("KIN-24")
def test_an_offices_collector_lives_and_delivers_there_and_is_replaced_after_60_seconds():
    scene = Scene()
    office = scene.building("tax_office", (80, 30))
    collector = scene.only("collectors")
    assert collector.inside == office.id
    scene.building("forge", (90, 30), till=100)
    scene.until(lambda: scene.treasury == TREASURY + 100)
    assert (collector.at, collector.inside, scene.held(office.till)) == (office.door, office.id, 0)
    scene.kill(collector)
    assert scene.until(lambda: scene.game.collectors) == 60 * 5
    assert scene.only("collectors").inside == office.id


def test_the_collector_of_a_demolished_office_brings_the_load_to_the_castle_and_retires():
    scene = Scene()
    office = scene.building("tax_office", (40, 30))
    scene.building("forge", (50, 30), till=100)
    scene.until(lambda: scene.flow("collection"))
    scene.order(Demolish(building=str(office.id)))
    scene.until(lambda: not scene.game.collectors)
    assert scene.treasury == TREASURY + 100


@pytest.mark.rule("KIN-25")
def test_the_trip_goes_to_whoever_has_waited_longest_and_a_newcomer_goes_first(scene):
    forge, first = scene.building("forge", (25, 30)), scene.building("tax_office", (30, 20))

    def who_goes():
        scene.give(forge.till, 50)
        scene.run(5)
        [out] = [each for each in scene.game.collectors.values() if not each.inside]
        scene.until(lambda: out.inside)
        return out.home

    assert [who_goes() for _ in range(3)] == [scene.castle.id, first.id, scene.castle.id]
    second = scene.building("tax_office", (30, 40))
    assert [who_goes() for _ in range(3)] == [second.id, first.id, scene.castle.id]


@pytest.mark.rule("KIN-25")
@pytest.mark.parametrize(
    ("till_x", "office_x", "castle_goes"), [(50, 60, True), (51, 60, False), (51, 91, False), (51, 92, True)]
)
def test_the_castle_sends_nobody_to_a_distant_till_with_an_office_nearby(
    scene, till_x, office_x, castle_goes
):
    scene.kill(collector_of(scene, scene.building("tax_office", (office_x, 30))))
    scene.building("forge", (till_x, 30), till=100)
    scene.run(20)
    assert (not collector_of(scene, scene.castle).inside) == castle_goes


@pytest.mark.rule("KIN-26")
def test_a_till_off_the_rounds_fills_and_overflows(scene):
    market = scene.building("market", (20, 30), till=500)
    set_till(scene, market, "off_rounds")
    scene.run(75 * 5)
    assert (scene.held(market.till), scene.flow("lost"), scene.treasury) == (600, 50, TREASURY)
    set_till(scene, market, "on_rounds")
    scene.until(lambda: scene.treasury > TREASURY)


@pytest.mark.rule("KIN-26")
def test_the_next_free_collector_empties_a_chosen_till_first_however_little_it_holds(scene):
    full, poor = scene.building("forge", (20, 20), till=600), scene.building("forge", (30, 40), till=1)
    scene.run(5)
    set_till(scene, poor, "first")
    scene.until(lambda: len(scene.facts("till_emptied")) == 3)
    emptied = [(fact.subject, fact.amount) for fact in scene.facts("till_emptied")]
    assert emptied == [(full.id, 400), (poor.id, 1), (full.id, 200)]


@pytest.mark.rule("KIN-27")
def test_a_policy_sets_both_the_threshold_and_the_flee_distance(scene):
    def settings():
        crown = engine.map_view(scene.game).crown
        return crown.threshold, crown.flee_distance

    assert settings() == (40, 6)
    for policy, pair in {"cautious": (150, 9), "greedy": (20, 4), "regular": (40, 6)}.items():
        scene.order(SetPolicy(policy=policy))
        assert settings() == pair
    scene.order(SetTax(threshold=150))
    scene.order(SetTax(flee_distance=4))
    assert settings() == (150, 4)


@pytest.mark.rule("KIN-27")
@pytest.mark.parametrize("threshold", [20, 40, 150])
def test_only_a_till_that_holds_the_threshold_is_collected(scene, threshold):
    scene.order(SetTax(threshold=threshold))
    scene.building("forge", (20, 20), till=threshold - 1)
    scene.building("forge", (20, 40), till=threshold)
    scene.run(300)
    assert scene.flow("taxes") == threshold


@pytest.mark.rule("KIN-27")
@pytest.mark.parametrize("tiles", [9, 6, 4])
@pytest.mark.parametrize("table", ["collectors", "caravans", "workers"])
def test_collectors_caravans_and_the_crew_flee_at_the_distance_set(table, tiles):
    scene = Scene(keep=[table[:-1]])
    scene.order(SetTax(flee_distance=tiles))
    scene.wound(scene.building("trading_post", (70, 30), till=100), 10)
    carrier = next(iter(getattr(scene.game, table).values()))
    scene.until(lambda: carrier.x == 40)
    monster = scene.monster((0, 0), still=True)
    for gap, flees in (tiles + 1, False), (tiles, True):
        scene.until(lambda: carrier.wake_tick == scene.game.tick + 1)
        units.place(scene.game, monster, carrier.x, carrier.y + gap)
        scene.run(1)
        assert (carrier.activity in ("fleeing", "sheltering")) == flees


@pytest.mark.rule("KIN-27")
def test_cautious_carriers_die_less_often_and_bring_in_less():
    deaths, income = {"cautious": 0, "greedy": 0}, {"cautious": 0, "greedy": 0}
    for policy in deaths:
        for seed in range(16):
            scene = Scene(keep=["collector"], seed=seed)
            scene.raise_level(scene.castle)
            for unit in [*scene.game.guards.values(), *scene.game.workers.values()]:
                units.remove(scene.game, unit)
            scene.order(SetPolicy(policy=policy))
            for at in (22, 22), (30, 40), (44, 30):
                scene.building("market", at)
            scene.building("trading_post", (60, 30))
            for at in (34, 19), (48, 44):
                scene.lair(at, "wolf_den")
            scene.run(2500)
            deaths[policy] += len(scene.facts("death"))
            income[policy] += scene.flow("taxes") + scene.flow("trade")
    assert deaths["cautious"] < deaths["greedy"]
    assert 0 < income["cautious"] < income["greedy"]


def test_nothing_reaches_a_castle_that_is_walled_in_until_a_wall_comes_down(scene):
    scene.building("forge", (30, 30), till=500)
    scene.until(lambda: scene.flow("collection"))
    walls = scene.wall_in(scene.castle.at, 5)
    scene.run(400)
    assert (scene.treasury, scene.held(scene.only("collectors").account)) == (TREASURY, 400)
    scene.order(Demolish(building=str(walls[5].id)))
    scene.until(lambda: scene.treasury == TREASURY + 500)
