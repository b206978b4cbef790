import pytest

from tests.city.playing import HOME, RICH, refusal
from tests.city.rule_files import NO_WAITING, PLAIN, starting_with


@pytest.mark.rule("CITY-2")
async def test_ground_costs_its_price_times_the_districts_and_the_citys_multipliers(rich_game):
    game = await rich_game()
    at_home = {
        "suburb": (400, 8000),
        "industrial": (600, 12000),
        "nightlife": (800, 16000),
        "downtown": (1000, 20000),
    }
    cities = {"los_angeles": 1, "las_vegas": 3, "monaco": 9, "tokyo": 27}
    assert (await game.city.catalog()).model_dump()["slot_prices"] == {
        city: {name: {"street": a * times, "building": b * times} for name, (a, b) in at_home.items()}
        for city, times in cities.items()
    }
    assert await game.cost_of(game.city.buy_slot(HOME, "suburb", "street")) == 400
    paid = [await game.cost_of(game.city.buy_slot("tokyo", district, "building")) for district in at_home]
    assert paid == [216_000, 324_000, 432_000, 540_000]


@pytest.mark.rule("CITY-1")
async def test_each_district_has_so_many_slots_and_no_more(rich_game):
    game = await rich_game()
    slots = {"suburb": (6, 4), "industrial": (4, 6), "nightlife": (2, 8), "downtown": (0, 10)}
    for district, limits in slots.items():
        for kind, limit in zip(("street", "building"), limits, strict=True):
            for _ in range(limit):
                await game.city.buy_slot("monaco", district, kind)
            with refusal("sold_out", limit=limit):
                await game.city.buy_slot("monaco", district, kind)


@pytest.mark.rule("CITY-1")
async def test_districts_open_in_order_in_every_city(new_game):
    game = await new_game(NO_WAITING)
    await game.world.grant("alice", cash=RICH)
    districts = (await game.city.look()).cities[0].districts
    assert [(each.id, each.open) for each in districts] == [
        ("suburb", True),
        ("industrial", False),
        ("nightlife", False),
        ("downtown", False),
    ]
    with refusal("permit_needed", permit="industrial"):
        await game.city.buy_permit("nightlife")
    await game.unlock_everything()
    for district, following in [
        ("suburb", "industrial"),
        ("industrial", "nightlife"),
        ("nightlife", "downtown"),
    ]:
        with refusal("district_closed", district=district):
            await game.city.buy_slot("tokyo", following, "building")
        await game.city.buy_slot("tokyo", district, "building")


@pytest.mark.rule("CITY-1", "CITY-15")
async def test_each_district_gives_its_advantage(rich_game):
    game = await rich_game(PLAIN | {"work_buildings.pool_hall.customers": {"regulars": 1}})
    seen = {}
    for district in ("suburb", "industrial", "nightlife", "downtown"):
        card = await game.post((await game.put_up("pool_hall", district)).id)
        seen[district] = card.cash_per_hour, card.work_seconds_left
    # Regulars spend 600 and drink 200, and a pool hall's footfall is 1.2. A shift is 8 hours.
    assert seen == {
        "suburb": (960, 28_800),
        "industrial": (1248, 28_800),  # 960 × 1.3
        "nightlife": (1200, 33_883),  # (600 + 2 × 200) × 1.2, and 28,800 / 0.85
        "downtown": (1104, 28_800),  # (1.2 × 600 + 200) × 1.2
    }


@pytest.mark.rule("CITY-1")
async def test_a_street_has_its_districts_customers(rich_game):
    kinds = ["regulars", "workers", "partygoers", "celebrities", "business_people", "vips"]
    cards = starting_with(*({"affinity": kind} for kind in kinds))
    game = await rich_game(PLAIN | cards | {"affinity_multiplier": 2, "districts.downtown.street_slots": 1})
    favoured = {}
    for district in ("suburb", "industrial", "nightlife", "downtown"):
        street = await game.city.buy_slot(HOME, district, "street")
        for number, kind in enumerate(kinds):
            if (await game.post(street.id, number)).cash_per_hour > street.cash_per_place:
                favoured.setdefault(district, []).append(kind)
            await game.post(None, number)
    assert favoured == {
        "suburb": ["regulars"],
        "industrial": ["workers"],
        "nightlife": ["partygoers", "celebrities"],
        "downtown": ["business_people", "vips"],
    }


@pytest.mark.rule("CITY-3")
async def test_a_slot_holds_one_card_or_one_building_and_a_type_stands_once_where_it_is_allowed(rich_game):
    game = await rich_game()
    with refusal("place_full", places=1):
        await game.post(game.street, 1)
    bar = await game.city.build(HOME, "suburb", "bar")
    with refusal("no_slot"):
        await game.city.build(HOME, "suburb", "pool_hall")
    slot = await game.city.buy_slot(HOME, "suburb", "building")
    with refusal("not_a_post"):
        await game.post(slot.id)
    with refusal("already_built", building=bar.id):
        await game.city.build(HOME, "suburb", "bar")
    with refusal("not_allowed"):
        await game.city.build(HOME, "suburb", "casino")
    assert (await game.city.build(HOME, "industrial", "bar")).district == "industrial"
    in_suburb = {each.id for each in (await game.city.catalog()).buildings if "suburb" in each.districts}
    assert in_suburb == {"pool_hall", "bar", "break_room", "beauty_salon"}


async def test_what_does_not_exist_or_is_anothers_is_not_found(game):
    bob = type(game)(game.world, "bob")
    with refusal("not_found", 404):
        await bob.city.look()
    await bob.start()
    for request in (
        game.city.buy_slot("atlantis", "suburb", "street"),
        game.city.buy_slot(HOME, "docks", "street"),
        game.city.build(HOME, "suburb", "castle"),
        game.city.buy_permit("piracy"),
        game.city.upgrade("x"),
        game.city.demolish("x"),
        game.city.dismiss(bob.cards[0]),
        game.post(bob.street),
    ):
        with refusal("not_found", 404):
            await request
    assert await game.cash() == 2100
