import pytest

from tests.city.playing import HOME, RICH, refusal
from tests.city.rule_files import NO_WAITING, PLAIN


@pytest.mark.rule("CITY-12")
async def test_districts_buildings_and_systems_are_unlocked_by_permits_and_not_by_the_owners_level(new_game):
    game = await new_game(NO_WAITING | {"owner_experience_per_level": 100_000})
    await game.world.grant("alice", cash=RICH)
    await game.put_up("bar", level=5)
    assert (await game.city.look()).owner_level == 123
    for permit, cost, unlocked in [
        ("training", 5_000, lambda: game.put_up("beauty_salon")),
        ("industrial", 60_000, lambda: game.city.buy_slot(HOME, "industrial", "building")),
        ("wellness", 40_000, lambda: game.put_up("spa", "industrial")),
        ("nightlife", 400_000, lambda: game.city.buy_slot(HOME, "nightlife", "street")),
        ("clinic", 250_000, lambda: game.put_up("clinic", "industrial")),
        ("downtown", 2_000_000, lambda: game.city.buy_slot(HOME, "downtown", "building")),
        ("las_vegas", 6_000_000, lambda: game.city.buy_slot("las_vegas", "suburb", "street")),
    ]:
        with refusal("permit_needed", permit=permit):
            await unlocked()
        assert await game.cost_of(game.city.buy_permit(permit)) == cost
        await unlocked()
    with refusal("already_owned"):
        await game.city.buy_permit("training")
    with refusal("permit_needed", permit="monaco"):
        await game.city.buy_permit("tokyo")


@pytest.mark.rule("CITY-12", "CITY-13")
async def test_a_permit_can_need_a_total_that_only_earnings_raise_and_nothing_lowers(new_game):
    game = await new_game(PLAIN | {"permits.industrial.earned": 1600})
    await game.world.grant("alice", cash=RICH)
    await game.city.demolish((await game.put_up("bar", level=3)).id)
    with refusal("not_earned", earned_total=0, needed=1600):
        await game.city.buy_permit("industrial")
    await game.advance(hours=1)
    assert (await game.city.collect()).amount == 800
    await game.advance(hours=1, seconds=-1)
    with refusal("not_earned", earned_total=1599):
        await game.city.buy_permit("industrial")
    await game.advance(seconds=1)
    await game.city.buy_permit("industrial")
    await game.set_cash(0)
    business = await game.city.look()
    assert (business.earned_total, business.uncollected, business.permits) == (1600, 800, ["industrial"])


async def test_a_permit_that_cannot_be_paid_for_is_not_given(game):
    with refusal("insufficient_funds", balance=2100, needed=5000):
        await game.city.buy_permit("training")
    assert (await game.city.look()).permits == []
