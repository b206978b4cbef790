import pytest

from tests.city.playing import HOME


async def advice(game, **query):
    return [step async for step in game.city.advice(**query)]


def figures(step):
    return (
        step.action,
        step.type,
        step.cost,
        step.places_gained,
        step.cash_per_hour_gained,
        step.payback_seconds,
    )


@pytest.mark.rule("CITY-17")
async def test_each_next_step_shows_its_cost_its_places_and_the_time_to_pay_it_back(game):
    # An average recruit earns 1.2 times what customers pay: 800 on the street, 990 in a pool hall, and
    # 1,331.25 before the level's bonus in a bar.
    assert [figures(step) for step in await advice(game, limit=3)] == [
        ("street", None, 400, 1, 960, 1500),
        ("build", "pool_hall", 1800, 2, 2 * 1188 - 18, 2749),
        ("build", "bar", 3500, 2, 3287.8, 3833),
        ("build", "break_room", 1200, 3, -12, None),
    ]
    hall = await game.city.build(HOME, "suburb", "pool_hall")
    steps = await advice(game)
    assert [figures(step) for step in steps] == [
        ("street", None, 400, 1, 960, 1500),
        ("build", "bar", 8000 + 3500, 2, 3287.8, 12_593),
        ("upgrade", "pool_hall", 4320, 1, 1188 - 18, 13_293),
        ("build", "break_room", 8000 + 1200, 3, -12, None),
    ]
    assert [(step.needs_slot, step.building) for step in steps[1:3]] == [(True, None), (False, hall.id)]


async def test_every_step_can_be_taken_at_its_cost_until_none_is_left(rich_game):
    small = {f"cities.{name}": None for name in ("las_vegas", "monaco", "tokyo")}
    small |= {
        f"districts.{name}.building_slots": 1 for name in ("suburb", "industrial", "nightlife", "downtown")
    }
    game, taken = await rich_game(small), 0
    while steps := (await game.city.advice(limit=1).page()).items:
        step, before = steps[0], await game.cash()
        if step.needs_slot:
            await game.city.buy_slot(step.city, step.district, "building" if step.type else "street")
        if step.type:
            await (
                game.city.upgrade(step.building)
                if step.building
                else game.city.build(HOME, step.district, step.type)
            )
        assert before - await game.cash() == step.cost
        taken += 1
    assert taken == (5 + 4 + 2) + 4 * 10
