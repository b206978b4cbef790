import contextlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyhold_city.rules import load_rules
from tallyhold_contracts import city as commands
from tallyhold_contracts.refusals import Refusal
from tests.city.bare import BareCity
from tests.city.playing import HOME
from tests.city.rule_files import city_rules, starting_with

TYPES = {
    "bar": "work_buildings",
    "casino": "work_buildings",
    "penthouse": "rest_buildings",
    "card_room": "training_buildings",
    "clinic": "clinics",
}
# Rates that divide nothing evenly, and upkeep that a tiring staff falls below.
AWKWARD = {
    "work_stamina_per_hour": 17.000003,
    "work_happiness_per_hour": 0.170003,
    "upkeep_share": 0.020001,
    "districts.suburb.building_slots": 5,
    "start.building_slots": 5,
    **{f"{table}.{name}.districts": ["suburb"] for name, table in TYPES.items()},
    **{f"{table}.{name}.permit": None for name, table in TYPES.items() if name != "bar"},
    **starting_with(
        {"traits": ["surly", "tireless"]}, {"traits": ["moody"]}, {"traits": ["frail", "quick_study"]}, {}
    ),
}
EDITIONS = [
    load_rules(city_rules(AWKWARD | changes))
    for changes in (
        {},
        {
            "work_stamina_per_hour": 3.3,
            "upkeep_share": 0.001,
            "refund_share": 1,
            "work_buildings.bar.cost": 99_999,
        },
        {
            "work_buildings.casino": None,
            "training_buildings.card_room.caps": [25] * 10,
            "traits.restless": None,
        },
    )
]

moves = st.tuples(
    st.sampled_from(["post"] * 5 + ["upgrade", "demolish", "build", "operate", "publish"]),
    st.integers(0, 59),
    st.integers(0, 59),
)
stretches = st.integers(0, 40_000) | st.integers(0, 10 * 365 * 86_400)


def started():
    city = BareCity(EDITIONS[0])
    cards = city.send(commands.StartCity()).staff
    built = [city.send(commands.Build(city=HOME, district="suburb", type=name)) for name in TYPES]
    for card, building in zip(cards, built[:4], strict=True):
        city.send(commands.PostCard(id=card.id, place=building.id))
    return city


def make(city, move):
    action, first, second = move
    business = city.look()
    card, buildings = business.staff[first % 4], business.cities[0].districts[0].buildings
    place = buildings[second % len(buildings)].id if buildings else "none"
    clinic = next((each.id for each in buildings if each.type == "clinic"), "none")
    if action == "publish":
        return city.publish(EDITIONS[first % 3])
    command = {
        "post": commands.PostCard(id=card.id, place=place),
        "upgrade": commands.UpgradeBuilding(id=place),
        "demolish": commands.DemolishBuilding(id=place),
        "build": commands.Build(city=HOME, district="suburb", type=[*TYPES][second % 5]),
        "operate": commands.Operate(id=card.id, clinic=clinic, trait=[*card.traits, "none"][0]),
    }[action]
    with contextlib.suppress(Refusal):
        city.send(command)
    return None


def drop_in(city, kind):
    """Visits that should change nothing. The last logs every working card anew."""
    if kind == "collect":
        city.send(commands.Collect())
    elif kind == "repost":
        for card in city.look().staff:
            if card.activity in ("working", "exhausted", "training"):
                city.send(commands.PostCard(id=card.id, place=None))
                city.send(commands.PostCard(id=card.id, place=card.place))
    city.look()


@pytest.mark.rule("CITY-16")
@settings(max_examples=60)
@given(st.lists(st.tuples(moves, stretches), min_size=1, max_size=8), st.data())
@pytest.mark.long
def test_any_cutting_of_time_into_visits_gives_the_same_cash_stamina_and_training(play, data):
    away, present = started(), started()
    for move, seconds in play:
        make(away, move)
        make(present, move)
        away.wait(seconds)
        cuts = data.draw(st.lists(st.floats(0, min(seconds, 30_000)) | st.floats(0, seconds), max_size=5))
        for before, cut in pairwise([0, *sorted(cuts)]):
            present.wait(cut - before)
            drop_in(present, data.draw(st.sampled_from(["look", "collect", "repost"])))
        present.now = away.now
    for city in (away, present):
        city.send(commands.Collect())
    assert (present.cash, present.look()) == (away.cash, away.look())


def test_a_stretch_is_paid_the_sum_of_what_each_of_its_seconds_showed():
    hurried = {"work_stamina_per_hour": 1700.03, "work_happiness_per_hour": 17.03, "upkeep_share": 0.014}
    city = started()
    city.publish(load_rules(city_rules(AWKWARD | hurried)))
    shown = []
    for _ in range(300):
        business = city.look()
        shown.append(max(0, sum(card.cash_per_hour for card in business.staff) - business.upkeep_per_hour))
        city.wait(1)
    assert len(set(shown)) > 5
    assert shown[-1] == 0
    assert city.look().earned_total == int(sum(shown) / 3600)


@pytest.mark.rule("CITY-13")
@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["build", "upgrade", "demolish", "publish"]), st.integers(0, 2), st.integers(0, 4)
        ),
        max_size=40,
    )
)
def test_no_order_of_building_upgrading_and_demolishing_makes_cash_or_raises_the_total(play):
    city = BareCity(EDITIONS[0])
    city.send(commands.StartCity())
    for move in play:
        make(city, move)
        business = city.look()
        refunds = sum(building.refund for building in business.cities[0].districts[0].buildings)
        assert city.cash + refunds <= 2100
        assert (business.earned_total, business.uncollected) == (0, 0)
