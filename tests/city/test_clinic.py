from datetime import timedelta

import pytest

from tallyhold_city.rules import load_rules
from tallyhold_contracts.city import Build, Operate, StartCity, UpgradeBuilding
from tests.city.bare import BareCity
from tests.city.playing import HOME, refusal
from tests.city.rule_files import city_rules, starting_with

GOOD = {"magnetic", "mixologist", "tireless", "cheerful", "sound_sleeper", "quick_study"}
OTHER_BAD = {"clumsy", "frail", "moody", "restless", "forgetful"}
SURLY = {"traits": ["surly"]}


@pytest.mark.rule("CITY-9")
async def test_the_fee_and_the_recovery_fall_in_even_steps_to_level_five(rich_game):
    game = await rich_game(starting_with(*[SURLY] * 10))
    clinic, terms = await game.put_up("clinic", "downtown"), []
    for number, card in enumerate(game.cards):
        clinic = await game.city.upgrade(clinic.id) if number else clinic
        fee = await game.cost_of(game.city.operate(card, clinic=clinic.id, trait="surly"))
        terms.append((fee, ((await game.card(number)).recovers_at - game.world.now) / timedelta(hours=1)))
        await game.advance(hours=8)
    assert terms == [(25_000, 8), (20_000, 7), (15_000, 6), (10_000, 5), *[(5_000, 4)] * 6]


@pytest.mark.rule("CITY-9")
@pytest.mark.parametrize(
    ("level", "odds"), [(1, 0.60), (2, 0.65), (3, 0.70), (4, 0.75), (5, 0.80), (10, 0.80)]
)
def test_the_odds_rise_to_level_five_and_the_trait_is_replaced_either_way(monkeypatch, level, odds):
    anywhere = {"clinics.clinic.permit": None, "clinics.clinic.districts": ["suburb"]}
    rules = load_rules(city_rules(anywhere | starting_with(SURLY)))
    for roll, pool in [(odds - 0.0001, GOOD), (odds + 0.0001, OTHER_BAD)]:
        monkeypatch.setattr("random.Random.random", lambda _, roll=roll: roll)
        city = BareCity(rules)
        card = city.send(StartCity()).staff[0].id
        clinic = city.send(Build(city=HOME, district="suburb", type="clinic")).id
        for _ in range(level - 1):
            city.send(UpgradeBuilding(id=clinic))
        operation = city.send(Operate(id=card, clinic=clinic, trait="surly"))
        assert operation.succeeded == (pool is GOOD)
        assert operation.gained in pool
        assert city.look().staff[0].traits == [operation.gained]


@pytest.mark.rule("CITY-9")
async def test_only_a_bad_trait_that_the_card_has_is_operated_on_and_only_in_a_clinic(rich_game):
    game = await rich_game(starting_with({"traits": ["surly", "magnetic"]}))
    clinic, bar = await game.put_up("clinic", "downtown"), await game.put_up("bar")
    for trait in ("magnetic", "frail", "unheard_of"):
        with refusal("no_such_flaw"):
            await game.city.operate(game.cards[0], clinic=clinic.id, trait=trait)
    with refusal("not_a_clinic"):
        await game.city.operate(game.cards[0], clinic=bar.id, trait="surly")
    with refusal("not_a_post"):
        await game.post(clinic.id)


async def test_no_operation_is_made_if_a_failure_would_have_no_trait_to_give(rich_game):
    game = await rich_game(starting_with({"traits": ["surly", *sorted(OTHER_BAD)]}))
    clinic = await game.put_up("clinic", "downtown")
    with refusal("no_other_trait"):
        await game.city.operate(game.cards[0], clinic=clinic.id, trait="surly")


async def test_a_patient_keeps_the_bed_and_the_clinic_standing_until_recovered(rich_game):
    game = await rich_game(starting_with({"traits": ["surly", "frail"]}, SURLY))
    clinic = await game.put_up("clinic", "downtown")
    await game.city.operate(game.cards[0], clinic=clinic.id, trait="surly")
    await game.advance(hours=8, seconds=-1)
    for request in (
        game.post(game.street),
        game.city.dismiss(game.cards[0]),
        game.city.demolish(clinic.id),
        game.city.operate(game.cards[0], clinic=clinic.id, trait="frail"),
    ):
        with refusal("recovering", card=game.cards[0]):
            await request
    with refusal("place_full"):
        await game.city.operate(game.cards[1], clinic=clinic.id, trait="surly")

    await game.advance(seconds=1)
    card = await game.card()
    assert (card.activity, card.place, card.recovers_at) == ("off_duty", None, None)
    assert (await game.city.demolish(clinic.id)).off_duty == []
    assert (await game.card()).place is None
    assert (await game.city.look()).earned_total == 0


async def test_refused_and_repeated_requests_draw_no_other_card_and_no_other_outcome(rich_game):
    async def play(refusals):
        game = await rich_game(starting_with(*[SURLY] * 4))
        clinic, drawn = await game.put_up("clinic", "downtown", level=7), []
        for card in game.cards:
            await game.set_cash(0)
            for _ in range(refusals):
                for request in (game.city.hire(), game.city.operate(card, clinic=clinic.id, trait="surly")):
                    with refusal("insufficient_funds"):
                        await request
                await game.advance(seconds=7)
            await game.set_cash(10**6)
            hired = await game.city.hire(key=card)
            operation = await game.city.operate(card, clinic=clinic.id, trait="surly", key=card)
            assert await game.city.hire(key=card) == hired
            assert await game.city.operate(card, clinic=clinic.id, trait="surly", key=card) == operation
            drawn.append((hired.model_dump_json(exclude={"id"}), operation.gained))
        return drawn

    drawn = await play(refusals=0)
    assert await play(refusals=2) == drawn
    assert len({hired for hired, _ in drawn}) == 4
