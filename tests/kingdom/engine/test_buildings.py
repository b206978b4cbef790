import pytest

from tallyhold_contracts.kingdom_game import CancelWork, Demolish, Upgrade
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import engine
from tests.kingdom.engine.scenes import TREASURY, Scene

KINDS = (
    "warrior_guild", "market", "forge", "inn", "temple", "library", "house", "wall", "guard_tower",
    "tax_office", "trading_post", "arcane_spire",
)  # fmt: skip


@pytest.fixture
def scene():
    return Scene(keep=["worker"])


def upgrade(scene, building):
    scene.order(Upgrade(building=str(building.id)))


@pytest.mark.rule("KIN-2")
def test_the_crew_raises_the_castle_to_level_3_and_builds_every_kind(scene):
    for level in 2, 3:
        upgrade(scene, scene.castle)
        scene.until(lambda level=level: scene.castle.level == level)
    with pytest.raises(Refusal, match="top level"):
        upgrade(scene, scene.castle)
    sites = [scene.site(kind, (18 + 4 * number, 30)) for number, kind in enumerate(KINDS)]
    assert {site.level for site in sites} == {0}
    scene.until(lambda: all(site.level == 1 and site.hp == site.max_hp for site in sites))


@pytest.mark.rule("KIN-2")
def test_building_upgrading_and_repairing_wait_in_one_queue(scene):
    forge, inn = scene.building("forge", (40, 30)), scene.building("inn", (16, 30))
    market = scene.site("market", (50, 30))
    upgrade(scene, forge)
    scene.wound(inn, 100)
    queue = [(work.building, work.task) for work in engine.map_view(scene.game).crown.works]
    assert queue == [(str(market.id), "building"), (str(forge.id), "upgrading"), (str(inn.id), "repairing")]
    scene.until(lambda: not scene.game.works)
    done = [(fact.kind, fact.subject) for fact in scene.game.facts]
    assert done == [("built", market.id), ("upgraded", forge.id), ("repaired", inn.id)]
    assert (market.level, forge.level, inn.hp) == (1, 2, 250)


@pytest.mark.rule("KIN-2")
def test_cancelling_refunds_three_quarters_and_demolishing_three_tenths(scene):
    cancelled = scene.site("temple", (20, 20))
    scene.order(CancelWork(building=str(cancelled.id)))
    assert (scene.treasury, cancelled.id in scene.shown()) == (TREASURY - 400 + 300, False)
    inn = scene.site("inn", (20, 20))
    scene.until(lambda: inn.level)
    upgrade(scene, inn)
    scene.order(CancelWork(building=str(inn.id)))
    assert (scene.treasury, inn.level) == (TREASURY - 100 - 150 - 200 + 150, 1)
    scene.order(Demolish(building=str(inn.id)))
    assert (scene.treasury, inn.id in scene.shown()) == (TREASURY - 300 + 45, False)


@pytest.mark.rule("KIN-2")
def test_villagers_live_in_their_house_and_fall_with_it(scene):
    house, other = scene.building("house", (30, 30)), scene.building("house", (50, 30))
    first = next(iter(scene.game.villagers.values()))
    scene.until(lambda: not first.inside)
    scene.until(lambda: first.inside == house.id)
    scene.kill(house)
    scene.run(700)
    assert [villager.home for villager in scene.game.villagers.values()] == [other.id] * 2


def test_the_crew_passes_over_work_that_is_cut_off_or_unsafe(scene):
    scene.wall_in((30, 20), 4)
    scene.monster((33, 45), still=True)
    sites = [scene.site("inn", at) for at in ((30, 20), (30, 45), (20, 32))]
    scene.until(lambda: sites[2].level)
    assert [work.stopped for work in engine.map_view(scene.game).crown.works] == [True, True]


def test_whoever_stands_on_a_new_site_steps_off_it(scene):
    hero, monster = scene.hero((30, 30), still=True), scene.monster((31, 31), still=True)
    scene.site("market", (30, 30))
    assert [max(abs(each.x - 30), abs(each.y - 30)) for each in (hero, monster)] == [2, 2]


def test_a_tower_shoots_what_comes_within_its_sight():
    scene = Scene()
    scene.building("guard_tower", (40, 30))
    scene.kill(scene.only("guards"))
    near, far = scene.monster((48, 30), still=True), scene.monster((40, 39), still=True)
    scene.run(12)
    assert (near.hp, far.hp) == (36 - 2 * (8 - 1), 36)


@pytest.mark.rule("KIN-33")
def test_a_kingdom_without_a_guild_is_topped_up_to_the_cheapest_at_most_every_five_minutes():
    scene = Scene()
    guild = scene.building("warrior_guild", (20, 20))
    scene.set_gold("treasury", 10)
    scene.run(50)
    assert scene.treasury == 10
    scene.kill(guild)
    scene.until(lambda: scene.treasury != 10, most_ticks=5)
    assert scene.treasury == 250
    scene.site("inn", (20, 20))
    assert scene.until(lambda: scene.treasury != 100) == 5 * 60 * 5
    assert scene.treasury == 250
    scene.give("treasury", 1)
    scene.run(1600)
    assert scene.treasury == 251
