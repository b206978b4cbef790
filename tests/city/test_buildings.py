from fractions import Fraction

import pytest

from tests.city.playing import HOME, refusal
from tests.city.rule_files import PLAIN, starting_with

WORK = {
    "pool_hall": (1800, "2 3 4 5 6 7 8 9 10 12", 0),
    "bar": (3500, "2 2 3 3 4 5 5 6 7 8", 4),
    "nightclub": (15000, "3 3 4 4 5 6 7 8 9 10", 6),
    "casino": (30000, "2 2 3 3 4 5 5 6 7 8", 5),
    "mansion": (75000, "2 2 3 3 4 5 5 6 7 8", 10),
    "rooftop_lounge": (70000, "2 2 3 3 4 5 5 6 7 8", 8),
}
REST = {
    "break_room": (1200, "3 4 5 6 7 8 9 10 12 14", 1.5, 0.01),
    "winter_garden": (4000, "3 4 5 6 7 8 9 10 12 14", 1.9, 0.019),
    "spa": (12000, "2 3 4 5 6 7 8 9 10 12", 2.3, 0.0275),
    "private_cinema": (42000, "2 2 3 3 4 5 5 6 7 8", 2.7, 0.039),
    "panoramic_suite": (35000, "1 1 2 2 3 3 4 4 5 6", 3, 0.041),
    "penthouse": (90000, "1 1 2 2 2 3 3 3 4 4", 4, 0.0625),
}
IMPROVEMENT = {
    "beauty_salon": (3000, "1 2 2 3 3 4 4 5 5 6"),
    "gym": (6000, "1 2 2 3 3 4 4 5 5 6"),
    "card_room": (10000, "1 2 2 3 3 4 4 5 5 6"),
    "photo_studio": (55000, "1 2 2 3 3 4 4 5 5 6"),
    "academy": (20000, "2 3 4 5 6 7 8 9 10 12"),
    "clinic": (45000, "1 1 2 2 3 3 4 4 5 6"),
}
GROWTH = [
    "1",
    "2.4",
    "5.76",
    "13.824",
    "33.1776",
    "53.08416",
    "84.934656",
    "135.8954496",
    "217.43271936",
    "347.892350976",
]
SPENT_IN_AN_HOUR = {"work_stamina_per_hour": 100, "work_happiness_per_hour": 100}


@pytest.mark.rule("CITY-4", "CITY-5", "CITY-8", "CITY-10")
async def test_the_catalog_has_the_cost_and_places_of_every_level_of_all_18_buildings(game):
    listed = {each.id: (each.level_costs, each.places) for each in (await game.city.catalog()).buildings}
    assert listed == {
        name: (
            [int(cost * Fraction(growth) + Fraction(1, 2)) for growth in GROWTH],
            [*map(int, places.split())],
        )
        for name, (cost, places, *_) in (WORK | REST | IMPROVEMENT).items()
    }


@pytest.mark.rule("CITY-10", "CITY-11")
async def test_renovations_cost_more_but_add_no_upkeep_refund_or_experience(rich_game):
    game = await rich_game()
    levels, bar = [], None
    for _ in range(10):
        before = await game.cash()
        bar = await (game.city.upgrade(bar.id) if bar else game.city.build(HOME, "suburb", "bar"))
        experience = (await game.city.look()).owner_experience
        levels.append((before - await game.cash(), bar.upkeep_per_hour, bar.refund, experience))
    assert levels == [
        (3_500, 35, 1_750, 10),
        (8_400, 70, 5_950, 30),
        (20_160, 105, 16_030, 60),
        (48_384, 140, 40_222, 100),
        (116_122, 175, 98_283, 150),
        *((cost, 175, 98_283, 150) for cost in (185_795, 297_271, 475_634, 761_015, 1_217_623)),
    ]
    assert (await game.city.look()).owner_level == 2
    with refusal("highest_level"):
        await game.city.upgrade(bar.id)
    assert await game.cost_of(game.city.demolish(bar.id)) == -98_283


@pytest.mark.rule("CITY-10")
async def test_a_cost_that_ends_in_a_half_is_rounded_up(new_game):
    game = await new_game({"work_buildings.bar.cost": 1, "level_growth": 2.5})
    (bar,) = [each for each in (await game.city.catalog()).buildings if each.id == "bar"]
    assert bar.level_costs[:6] == [1, 3, 6, 16, 39, 63]  # 2.5, 6.25, 15.625, 39.0625, 62.5


@pytest.mark.rule("CITY-4")
async def test_a_work_building_has_its_own_footfall_and_customers_and_a_bonus_from_level_one(rich_game):
    game = await rich_game(PLAIN)
    # Footfall × the average of its own customers. Downtown, regulars pay 920, workers 1,040,
    # partygoers 1,170, celebrities 1,940, business people 1,860 and VIPs 2,780.
    base = {
        "pool_hall": 1.2 * 950,
        "bar": 1.5 * 1012.5,
        "nightclub": 1.8 * 1362.5,
        "casino": 2.2 * 1855,
        "mansion": 2.4 * 2444,
        "rooftop_lounge": 2.6 * 2076,
    }
    for name, (_, _, percent) in WORK.items():
        building = await game.put_up(name, "downtown")
        for level in range(1, 11):
            building = await game.city.upgrade(building.id) if level > 1 else building
            wage = (await game.post(building.id)).cash_per_hour
            assert wage == pytest.approx(base[name] * (1 + percent * level / 100), abs=1e-5), (name, level)


@pytest.mark.rule("CITY-5", "CITY-6")
@pytest.mark.parametrize("name", REST)
async def test_each_level_adds_a_tenth_to_rest_but_happiness_stops_at_level_five(rich_game, name):
    game = await rich_game(SPENT_IN_AN_HOUR)
    building, (_, _, stamina, happiness) = await game.put_up(name, "downtown"), REST[name]
    more_stamina = [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9]
    more_happiness = [1, 1.1, 1.2, 1.3, 1.4, 1.4, 1.4, 1.4, 1.4, 1.4]
    for level in range(1, 11):
        building = await game.city.upgrade(building.id) if level > 1 else building
        await game.post(game.street)
        await game.advance(hours=1)
        await game.post(building.id)
        await game.advance(minutes=1)
        card = await game.card()
        expected = stamina * more_stamina[level - 1], happiness * more_happiness[level - 1]
        assert (card.stamina, card.happiness) == pytest.approx(expected, abs=1e-12)
    await game.advance(days=1)
    card = await game.card()
    assert (card.stamina, card.happiness, card.activity) == (100, 1, "resting")


@pytest.mark.rule("CITY-7")
@pytest.mark.parametrize(
    ("name", "minutes", "wage", "hours"),
    [
        ("panoramic_suite", 25, 1000, 2),
        ("panoramic_suite", 24, 800, 0),
        ("penthouse", 15, 1120, 3),
        ("penthouse", 14, 800, 0),
        ("spa", 60, 800, 0),
    ],
)
async def test_a_card_back_from_a_suite_earns_more_than_a_fresh_one_for_a_while(
    rich_game, name, minutes, wage, hours
):
    game = await rich_game(PLAIN | {"upkeep_share": 0})
    assert (await game.card()).cash_per_hour == 800
    await game.post((await game.put_up(name, "downtown")).id)
    await game.advance(minutes=minutes)
    assert (await game.post(game.street)).cash_per_hour == wage
    await game.advance(hours=5)
    assert (await game.card()).cash_per_hour == 800
    assert (await game.city.collect()).amount == wage * hours + 800 * (5 - hours)


@pytest.mark.rule("CITY-7")
@pytest.mark.parametrize(("name", "times"), [("panoramic_suite", 1.25), ("penthouse", 1.4)])
async def test_the_gloomiest_card_that_gets_the_bonus_earns_more_than_a_fresh_one(rich_game, name, times):
    game = await rich_game({"work_happiness_per_hour": 1} | starting_with({"traits": ["restless"]}))
    bed = await game.put_up(name, "downtown")
    for minutes in (15, 25):
        await game.advance(hours=9)
        assert (await game.card()).happiness == 0
        await game.post(bed.id)
        await game.advance(minutes=minutes)
        card = await game.post(game.street)
        assert card.bonus_until or minutes == 15
        assert not card.bonus_until or card.cash_per_hour == pytest.approx(1872 * times)


@pytest.mark.rule("CITY-8")
@pytest.mark.parametrize(
    ("name", "choice", "changed", "after_two_hours", "caps"),
    [
        ("beauty_salon", None, "charm", 24, (50, 55)),
        ("gym", None, "max_stamina", 104, (120, 130)),
        ("card_room", "cunning", "cunning", 23, (80, 80)),
        ("card_room", "composure", "composure", 23, (80, 80)),
        ("card_room", "banter", "banter", 33, (80, 80)),
        ("photo_studio", None, "banter", 38, (80, 85)),
        ("academy", None, "experience", 20, (500, 500)),
    ],
)
async def test_training_raises_one_thing_to_the_levels_cap_and_earns_nothing(
    rich_game, name, choice, changed, after_two_hours, caps
):
    game = await rich_game()
    building = await game.put_up(name, "downtown")
    before = await game.post(building.id, trains=choice)
    await game.advance(hours=2)
    assert await game.card() == before.model_copy(update={changed: after_two_hours})
    for cap in caps:
        await game.advance(days=30)
        assert getattr(await game.card(), changed) == cap
        await game.city.upgrade(building.id)
        assert getattr(await game.card(), changed) == cap
    assert (await game.city.look()).earned_total == 0


@pytest.mark.rule("CITY-8")
async def test_a_higher_level_trains_more_cards_and_never_lowers_a_stat(rich_game):
    game = await rich_game(starting_with({}, {"stats": 90}))
    salon = await game.put_up("beauty_salon")
    await game.post(salon.id)
    with refusal("place_full", places=1):
        await game.post(salon.id, 1)
    await game.city.upgrade(salon.id)
    with refusal("not_taught", trains=["charm"]):
        await game.post(salon.id, 1, trains="banter")
    await game.post(salon.id, 1)
    await game.advance(days=9)
    assert [card.charm for card in (await game.city.look()).staff] == [55, 90]


async def test_an_upgrade_changes_earnings_only_from_then_on(rich_game):
    game = await rich_game(PLAIN | {"upkeep_share": 0, "work_buildings.bar.customers": {"regulars": 1}})
    bar = await game.put_up("bar")
    await game.post(bar.id)
    await game.advance(hours=1)
    await game.city.upgrade(bar.id)
    await game.advance(hours=1)
    assert (await game.city.collect()).amount == 1248 + 1296


async def test_demolishing_sends_staff_off_duty_keeps_their_earnings_and_frees_the_slot(rich_game):
    game = await rich_game(PLAIN)
    hall = await game.put_up("pool_hall")
    await game.post(hall.id)
    await game.advance(hours=2)
    gone = await game.city.demolish(hall.id)
    assert (gone.refund, gone.off_duty) == (900, game.cards[:1])
    await game.advance(hours=1)
    card = await game.card()
    assert (card.place, card.activity, card.stamina) == (None, "off_duty", 100 - 25 + 15)
    assert (await game.city.collect()).amount == 2 * (990 - 18)
    with refusal("not_found", 404):
        await game.city.demolish(hall.id)
    assert (await game.city.build(HOME, "suburb", "pool_hall")).level == 1
