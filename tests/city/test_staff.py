import asyncio

import pytest

from tallyhold_contracts.city import Posting
from tests.city.playing import HOME, Game, outcomes, refusal
from tests.city.rule_files import PLAIN, starting_with


@pytest.mark.rule("CITY-14")
async def test_a_new_player_gets_cash_and_cards_once_with_one_card_at_work(world):
    game = Game(world)
    starts = await asyncio.gather(*(game.city.start() for _ in range(3)), return_exceptions=True)
    assert outcomes(starts) == ["already_started", "already_started", "done"]
    await world.restart(crash=True)
    with refusal("already_started"):
        await game.city.start()
    business = await game.city.look()
    assert business in starts
    assert await game.cash() == 2100
    assert [
        (card.charm, card.cunning, card.composure, card.banter, card.traits, card.affinity, card.activity)
        for card in business.staff
    ] == [
        (20, 20, 20, 30, [], "regulars", "working"),
        (30, 20, 20, 20, ["cheerful"], "partygoers", "off_duty"),
        (20, 30, 20, 20, ["surly"], "workers", "off_duty"),
    ]
    assert {(card.stamina, card.happiness, card.experience) for card in business.staff} == {(100, 1, 0)}


@pytest.mark.rule("CITY-14")
async def test_each_hire_costs_more_up_to_the_most_cards_and_the_last_card_stays(rich_game):
    game = await rich_game({"hiring.most_cards": 5})
    assert [await game.cost_of(game.city.hire()) for _ in range(2)] == [843, 944]  # 600 × 1.12³, and 1.12⁴
    with refusal("limit_reached", limit=5):
        await game.city.hire()
    first, *others = (await game.city.look()).staff
    for card in others[-2:]:
        assert all(10 <= stat <= 40 for stat in (card.charm, card.cunning, card.composure, card.banter))
        assert len(set(card.traits)) == 2
    for card in others:
        await game.city.dismiss(card.id)
    with refusal("last_card"):
        await game.city.dismiss(first.id)
    assert (await game.city.look()).hire_cost == 672


@pytest.mark.rule("CITY-14")
async def test_a_card_posted_to_two_places_at_once_works_in_one(new_game):
    game = await new_game(PLAIN)
    streets = [(await game.city.buy_slot(HOME, "suburb", "street")).id for _ in range(2)]
    await asyncio.gather(*(game.post(street) for street in streets))
    assert (await game.card()).place in streets
    await game.advance(hours=1)
    assert (await game.city.collect()).amount == 800
    with refusal("invalid", 422):
        await game.city.post_cards([Posting(id=game.cards[0], place=street) for street in streets])


async def test_two_cards_posted_to_the_last_place_at_once_do_not_both_get_it(game):
    await game.post(None)
    posts = await asyncio.gather(game.post(game.street, 1), game.post(game.street, 2), return_exceptions=True)
    assert outcomes(posts) == ["done", "place_full"]


async def test_a_change_of_shift_can_swap_cards_and_is_all_or_none(game):
    first, second, third = game.cards
    swap = [Posting(id=second, place=game.street), Posting(id=first, place=None)]
    with refusal("place_full"):
        await game.city.post_cards([*swap, Posting(id=third, place=game.street)])
    assert [card.place for card in (await game.city.look()).staff] == [game.street, None, None]
    await game.city.post_cards(swap)
    assert [card.place for card in (await game.city.look()).staff] == [None, game.street, None]


@pytest.mark.rule("CITY-15")
async def test_a_card_earns_less_as_its_mood_falls_and_stops_with_its_stamina(new_game):
    game = await new_game({"work_happiness_per_hour": 0.12})
    seen = []
    for _ in range(5):
        card = await game.card()
        seen.append((card.stamina, card.happiness, card.cash_per_hour, card.activity))
        await game.advance(hours=2, minutes=30)
    # Regulars pay 800, × 1.3 for 30 banter, × 1.5 for the affinity: 1,560 before the mood.
    assert seen == [
        (100, 1, 1872, "working"),
        (68.75, 0.7, 1560, "working"),
        (37.5, 0.4, 1248, "working"),
        (6.25, 0.1, 936, "working"),
        (0, 0.04, 0, "exhausted"),
    ]
    assert (await game.city.collect()).amount == (
        7501 * 1872 + 7500 * 1560 + 7500 * 1248 + 6299 * 936
    ) // 3600


@pytest.mark.rule("CITY-15")
@pytest.mark.parametrize(
    ("role", "stat"),
    [("host", "charm"), ("bartender", "banter"), ("croupier", "cunning"), ("performer", "composure")],
)
async def test_each_stat_pays_with_the_customers_who_like_it(rich_game, role, stat):
    fans = {"charm": "partygoers", "banter": "regulars", "cunning": "business_people", "composure": "workers"}
    bills = {"partygoers": 1050, "regulars": 800, "business_people": 1600, "workers": 900}
    crowd = {"districts.suburb.customers": dict.fromkeys(bills, 1), "stat_bonus": 0.01}
    game = await rich_game(PLAIN | crowd | starting_with({"role": role, "stats": 0}))
    assert getattr(await game.card(), stat) == 10
    assert (await game.card()).cash_per_hour == (4350 + bills[fans[stat]] / 10) / 4


@pytest.mark.rule("CITY-15")
async def test_an_affinity_multiplies_only_what_its_own_customers_pay(rich_game):
    cards = starting_with({"affinity": "regulars"}, {"affinity": "workers"}, {"affinity": "vips"})
    game = await rich_game(PLAIN | cards | {"affinity_multiplier": 1.5})
    hall = await game.put_up("pool_hall", level=2)
    # At a footfall of 1.2, three regulars to each worker pay 720 and 270.
    assert [(await game.post(hall.id, number)).cash_per_hour for number in range(3)] == [1350, 1125, 990]


async def test_experience_raises_earnings_and_the_gym_lengthens_a_shift(rich_game):
    game = await rich_game(PLAIN)
    for name in ("academy", "gym", "spa"):
        await game.post((await game.put_up(name, "downtown")).id)
        await game.advance(hours=10)
    card = await game.post(game.street)
    assert (card.experience, card.cash_per_hour) == (100, 880)
    assert (card.stamina, card.work_seconds_left) == (120, 34_560)


async def test_a_city_multiplies_what_is_earned_in_it(rich_game):
    game = await rich_game(PLAIN)
    streets = [
        await game.city.buy_slot(city, "suburb", "street") for city in ("las_vegas", "monaco", "tokyo")
    ]
    assert [(await game.post(street.id)).cash_per_hour for street in streets] == [1200, 1800, 2800]


TRAITS = {
    "magnetic": {"wage": 920},
    "surly": {"wage": 680},
    "mixologist": {"wage": 900},
    "clumsy": {"wage": 700},
    "tireless": {"tired": 40},
    "frail": {"tired": 62.5},
    "cheerful": {"saddened": 0.12},
    "moody": {"saddened": 0.36},
    "sound_sleeper": {"rested": 18.75},
    "restless": {"rested": 12},
    "quick_study": {"learned": 3},
    "forgetful": {"learned": 1},
}


async def test_the_catalog_has_no_trait_that_is_not_tested(game):
    assert {trait.id for trait in (await game.city.catalog()).traits} == TRAITS.keys()


@pytest.mark.parametrize("trait", TRAITS)
async def test_a_trait_changes_one_thing(rich_game, trait):
    game = await rich_game(PLAIN | starting_with({"traits": [trait]}))
    await game.advance(hours=4)
    worked = await game.card()
    await game.post((await game.put_up("break_room")).id)
    await game.advance(minutes=10)
    await game.post((await game.put_up("beauty_salon")).id)
    await game.advance(hours=1)
    card = await game.card()
    assert {
        "wage": worked.cash_per_hour,
        "tired": 100 - worked.stamina,
        "saddened": 1 - worked.happiness,
        "rested": card.stamina - worked.stamina,
        "learned": card.charm - 20,
    } == pytest.approx(
        {"wage": 800, "tired": 50, "saddened": 0.24, "rested": 15, "learned": 2} | TRAITS[trait]
    )
