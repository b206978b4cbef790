from datetime import timedelta

import pytest

from tallyhold_city.rules import load_rules
from tallyhold_core.rules import RulesError
from tests.city.playing import HOME, Game, refusal
from tests.city.rule_files import NO_WAITING, PLAIN, city_rules, starting_with


def regulars_paying(spend):
    return PLAIN | {"customers.regulars.spend": spend, "customers.regulars.drinks": 0}


async def test_time_under_each_version_is_settled_by_that_version_and_no_idle_city_is_touched(new_game):
    game = await new_game(regulars_paying(100))
    for changes in (regulars_paying(1000), regulars_paying(10) | {"work_stamina_per_hour": 25}):
        await game.advance(hours=2)
        await game.world.apply_rules(city_rules(changes))
    await game.world.apply_rules(city_rules(changes) | {"shop.toml": "sale_items = 1"})
    assert sorted(entry.type for entry in await game.log()) == ["CityStarted", *["EditionBegan"] * 2 * 3]
    await game.world.restart()
    await game.advance(hours=1)
    assert (await game.city.collect()).amount == 2 * 100 + 2 * 1000 + 10
    await game.advance(days=1)
    assert (await game.city.collect()).amount == 10


async def test_a_version_published_while_the_service_is_down_holds_from_its_own_time(new_game):
    game = await new_game(regulars_paying(100))
    await game.advance(hours=1)
    await game.world.stop_service("city")
    await game.world.apply_rules(city_rules(regulars_paying(1000)))
    await game.world.restart(down_for=timedelta(hours=2))
    assert (await game.city.collect()).amount == 100 + 2 * 1000


async def test_a_building_type_that_is_removed_closes_until_it_returns_and_is_still_refunded(rich_game):
    game = await rich_game(PLAIN)
    hall = await game.put_up("pool_hall")
    await game.post(hall.id)
    await game.advance(hours=1)
    removed = city_rules(PLAIN | {"work_buildings.pool_hall": None})
    await game.world.apply_rules(removed)
    await game.advance(hours=1)
    (closed,) = (await game.district("suburb")).buildings
    assert (closed.purpose, closed.places, closed.upkeep_per_hour, closed.upgrade_cost) == (None, 0, 0, None)
    assert (await game.card()).activity == "off_duty"
    assert "pool_hall" not in [step.type async for step in game.city.advice()]
    with refusal("building_closed"):
        await game.city.upgrade(hall.id)
    with refusal("not_a_post"):
        await game.post(hall.id, 1)

    await game.world.apply_rules(city_rules(PLAIN))
    await game.advance(hours=1)
    await game.world.apply_rules(removed)
    assert (await game.city.collect()).amount == 2 * (990 - 18)
    assert (await game.city.demolish(hall.id)).refund == 900


async def test_a_city_a_trait_and_a_permit_that_are_removed_break_nothing(rich_game):
    cards = starting_with({}, {"traits": ["clumsy"], "affinity": "vips"})
    game = await rich_game(PLAIN | cards)
    street = await game.city.buy_slot("tokyo", "suburb", "street")
    await game.city.buy_slot("tokyo", "suburb", "building")
    bar = await game.city.build("tokyo", "suburb", "bar")
    await game.post(street.id)
    assert (await game.post(game.street, 1)).cash_per_hour == 700
    await game.world.apply_rules(
        city_rules(PLAIN | {"cities.tokyo": None, "permits.tokyo": None, "traits.clumsy": None})
    )
    await game.advance(hours=1)

    assert (await game.city.collect()).amount == 800
    assert not (await game.district("suburb", "tokyo")).open
    assert "tokyo" not in [step.city async for step in game.city.advice()]
    assert (await game.post(None)).activity == "off_duty"
    assert (await game.city.demolish(bar.id)).refund == 1750


async def test_cards_stay_where_new_rules_leave_too_few_places(rich_game):
    game = await rich_game(PLAIN | starting_with({}, {}, {}))
    hall = await game.put_up("pool_hall")
    for number in (0, 1):
        await game.post(hall.id, number)
    await game.world.apply_rules(
        city_rules(PLAIN | NO_WAITING | {"work_buildings.pool_hall.places": [1] * 10})
    )
    assert (await game.city.look()).cash_per_hour == 2 * 990 - 18
    with refusal("place_full", places=1):
        await game.post(hall.id, 2)


async def test_a_refund_is_a_share_of_what_was_paid_and_not_of_the_new_price(game):
    hall = await game.city.build(HOME, "suburb", "pool_hall")
    await game.world.apply_rules(city_rules({"work_buildings.pool_hall.cost": 1_000_000}))
    assert (await game.city.demolish(hall.id)).refund == 900


async def test_a_game_without_cash_has_no_city(make_world):
    world = await make_world(rules={"world.toml": 'currencies = ["coins", "shards", "diamonds", "gold"]'})
    with refusal("no_cash_currency"):
        await Game(world).start()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"refund_share": 1.01}, "refund_share = 1.01: must be from 0 to 1"),
        ({"stat_bonus": 0.0000001}, "must have at most 6 decimal places"),
        (
            {"work_buildings.bar.places": [1, 2]},
            "work_buildings.bar.places: must have a number for each of the 10",
        ),
        ({"work_buildings.bar.places": [2] + [1] * 9}, "must not fall from one level to the next"),
        (
            {"work_buildings.bar.districts": ["subrub"]},
            "work_buildings.bar.districts: subrub is not in districts",
        ),
        (
            {"work_buildings.bar.customers": {"ghosts": 1}},
            "work_buildings.bar.customers: ghosts is not in customers",
        ),
        ({"permits.luxury": None}, "work_buildings.mansion.permit: luxury is not in permits"),
        ({"permits.industrial.needs": ["downtown"]}, "could be bought first"),
        ({"traits.surly": None}, "start.cards[3].traits: surly is not in traits"),
        ({"start.street_slots": 7}, "start: gives more slots than the first district, suburb, has"),
        ({"cities.los_angeles.permit": "tokyo"}, "must need no permit"),
        ({"hiring.lowest_stat": 31}, "hiring.lowest_stat: must not be above highest_stat"),
        ({"moods": []}, "the first must have happiness = 0"),
        ({"cities.New York": {"cost": 1, "earnings": 1}}, "must be 1 to 64 of a-z"),
        ({"upkeep_shar": 1}, "upkeep_shar: unknown field"),
    ],
)
def test_rules_that_cannot_work_are_refused_with_the_field_and_the_cause(changes, message):
    with pytest.raises(RulesError) as caught:
        load_rules(city_rules(changes))
    assert str(caught.value).startswith("city.toml")
    assert message in str(caught.value)
