import pytest

from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import engine
from tests.kingdom.engine.scenes import CASTLE_DOOR, HEIGHT, TREASURY, Scene

# Its door is level with the castle's, 50 tiles away.
POST = (60, 31)
ROAD = {(x, 33): "=" for x in range(10, 61)}


def trading(at=POST, **options):
    scene = Scene(**options)
    return scene, scene.building("trading_post", at), scene.only("caravans")


def refusal_of(scene, at):
    with pytest.raises(Refusal) as refusal:
        scene.site("trading_post", at)
    return refusal.value.code


@pytest.mark.rule("KIN-28")
def test_a_trading_post_needs_a_level_2_castle_and_distant_ground_that_can_be_reached():
    scene = Scene(tiles={(100, y): "~" for y in range(1, HEIGHT)} | {(x, 1): "~" for x in range(100, 120)})
    assert refusal_of(scene, (55, 30)) == "castle_level_too_low"
    scene.raise_level(scene.castle)
    assert refusal_of(scene, (54, 30)) == "too_close"
    assert refusal_of(scene, (110, 30)) == "unreachable"
    prices = []
    for at in [(55 + 4 * column, y) for y in (30, 40) for column in range(10)]:
        before = scene.treasury
        scene.site("trading_post", at)
        prices.append(before - scene.treasury)
    assert prices == [250 + 150 * number for number in range(20)]


@pytest.mark.rule("KIN-29")
@pytest.mark.parametrize(("tiles", "ticks"), [({}, 100), (ROAD, 50)], ids=["grass", "road"])
def test_a_caravan_takes_two_ticks_a_tile_or_one_on_a_road(tiles, ticks):
    scene, post, caravan = trading(tiles=tiles)
    for stop in scene.castle, post:
        scene.until(lambda: not caravan.inside)
        assert scene.until(lambda: caravan.inside) == ticks
        assert (caravan.inside, caravan.at) == (stop.id, stop.door)


@pytest.mark.rule("KIN-29")
# 50.01, 46.96 and 101.98 tiles from the castle.
@pytest.mark.parametrize(("at", "fare"), [(POST, 30), ((52, 51), 28), ((110, 10), 61)])
def test_a_trip_pays_for_the_straight_distance_into_the_posts_till_on_its_return(at, fare):
    scene, post, caravan = trading(at)
    scene.until(lambda: caravan.at == CASTLE_DOOR and caravan.inside)
    assert engine.gold_summary(scene.game).owed_by_caravans == fare
    scene.until(lambda: scene.held(post.till))
    assert (scene.held(post.till), caravan.inside, scene.treasury) == (fare, post.id, TREASURY)
    assert engine.gold_summary(scene.game).owed_by_caravans == 0


def test_a_collector_brings_a_posts_gold_home_as_trade():
    scene, _, _ = trading(keep=["collector"])
    scene.until(lambda: scene.treasury > TREASURY)
    assert (scene.flow("trade"), scene.flow("taxes")) == (scene.treasury - TREASURY, 0)


def test_a_caravan_goes_out_of_its_way_for_a_road():
    detour = {(x, 38): "=" for x in range(10, 61)}
    scene, _, caravan = trading(tiles=detour)
    scene.until(lambda: caravan.x == 35)
    assert caravan.y == 38


@pytest.mark.rule("KIN-30")
@pytest.mark.parametrize(("seen_at_x", "at_post"), [(45, True), (25, False)])
def test_a_caravan_shelters_at_the_closer_end_until_the_way_is_clear(seen_at_x, at_post):
    scene, post, caravan = trading(tiles=ROAD)
    scene.until(lambda: caravan.x == seen_at_x)
    monster = scene.monster((seen_at_x, 38), still=True)
    scene.until(lambda: caravan.inside)
    scene.run(300)
    assert caravan.inside == (post.id if at_post else scene.castle.id)
    assert scene.held(post.till) == 0
    scene.kill(monster)
    assert scene.until(lambda: not caravan.inside) <= 5
    scene.until(lambda: scene.held(post.till) == 30)


@pytest.mark.rule("KIN-30")
def test_a_caravan_under_attack_raises_an_alert_and_a_lost_one_is_replaced_after_400_ticks():
    scene, post, caravan = trading()
    scene.until(lambda: caravan.unloaded and caravan.x == 30)
    where = caravan.at
    monster = scene.monster((31, caravan.y), "goblin")
    scene.run(1)
    [alert] = scene.facts("caravan_attacked")
    assert (caravan.hp, alert.at, alert.subject) == (60 - 8, where, caravan.id)
    scene.kill(monster)
    scene.kill(caravan)
    assert scene.until(lambda: scene.game.caravans) == 400
    assert scene.held(post.till) == 0


def test_a_caravan_whose_post_is_walled_in_waits_at_the_castle_and_is_paid_once_it_opens():
    scene, post, caravan = trading()
    scene.until(lambda: caravan.unloaded and caravan.x == 30)
    walls = scene.wall_in(post.at, 3)
    scene.run(500)
    assert (caravan.inside, scene.held(post.till)) == (scene.castle.id, 0)
    scene.kill(walls[3])
    scene.until(lambda: scene.held(post.till) == 30)
