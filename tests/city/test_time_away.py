import asyncio
import json
from datetime import timedelta

import pytest

from tallyhold_contracts.partitions import bucket_of
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.times import to_micros
from tests.city.playing import HOME, Game, outcomes, refusal
from tests.city.rule_files import PLAIN
from tests.support.shopping import until_paying
from tests.support.world import START

FIRST_SHIFT = (15_001 * 1872 + 13_799 * 1560) // 3600
"""The starting card is in its best mood for 15,001 of the 28,800 seconds that its stamina lasts."""


async def until_city_pays(game):
    await until_paying(game.world, f"city-{bucket_of(game.player) % 2}")


@pytest.mark.rule("CITY-16")
async def test_time_away_and_looking_write_nothing_and_cash_arrives_when_collected(game):
    log = await game.log()
    await game.advance(hours=1)
    business = await game.city.look()
    assert (business.uncollected, business.earned_total, business.cash_per_hour) == (1872, 1872, 1872)
    await game.advance(days=7)
    await game.city.advice().page()
    assert (await game.city.look()).uncollected == FIRST_SHIFT
    assert (await game.log(), await game.cash()) == (log, 2100)

    assert [(await game.city.collect()).amount for _ in range(2)] == [FIRST_SHIFT, 0]
    assert await game.cash() == 2100 + FIRST_SHIFT
    (collected,) = [entry for entry in await game.log() if entry.type == "CashCollected"]
    assert json.loads(collected.body)["settled"]["cards"] == []


@pytest.mark.rule("CITY-16")
async def test_collecting_every_minute_gives_what_collecting_once_does(new_game):
    game = await new_game({"work_stamina_per_hour": 131, "work_happiness_per_hour": 1.1})
    bob = Game(game.world, "bob")
    await bob.start()
    often = 0
    for _ in range(50):
        await game.advance(minutes=1)
        often += (await game.city.collect()).amount
    await game.advance(days=7)
    shift = (819 * 1872 + 818 * 1560 + 818 * 1248 + 294 * 936) // 3600
    assert often + (await game.city.collect()).amount == (await bob.city.collect()).amount == shift


@pytest.mark.rule("CITY-16")
async def test_upkeep_comes_out_of_earnings_and_never_makes_a_debt(rich_game):
    game = await rich_game(PLAIN)
    await game.put_up("bar")
    await game.advance(days=30)
    assert (await game.city.look()).uncollected == 8 * (800 - 35)

    penthouse = await game.put_up("penthouse", "downtown")
    await game.post(penthouse.id)
    await game.advance(hours=1)
    await game.post(game.street)
    await game.advance(hours=7)  # Upkeep is now 935, and it earns 1,120 for three hours and then 800.
    business = await game.city.look()
    assert (business.uncollected, business.cash_per_hour) == (8 * 765 + 3 * 185, 0)
    await game.city.demolish(penthouse.id)
    await game.advance(hours=1)
    assert await game.cost_of(game.city.collect()) == -(9 * 765 + 3 * 185)


async def test_a_player_who_returns_after_ten_years_gets_the_one_shift_that_was_worked(game):
    await game.world.restart(down_for=timedelta(days=3653))
    assert (await game.city.collect()).amount == FIRST_SHIFT
    assert [card.stamina for card in (await game.city.look()).staff] == [0, 100, 100]


async def test_ten_years_of_cards_that_never_tire_are_paid_to_the_unit(new_game):
    game = await new_game(PLAIN | {"work_stamina_per_hour": 0})
    await game.world.restart(down_for=timedelta(days=3653))
    assert (await game.city.collect()).amount == 800 * 24 * 3653


async def test_a_clock_that_is_set_back_neither_takes_earnings_nor_pays_them_twice(new_game):
    hours = 0
    game = await new_game(PLAIN, sandbox=False, clock=lambda: to_micros(START) + hours * 3_600_000_000)
    paid = []
    for hours in (2, 1, 2, 3):  # noqa: B007
        paid.append((await game.city.collect()).amount)
        await game.world.restart()
    assert paid == [1600, 0, 0, 800]


async def test_collections_at_once_pay_the_time_away_once(new_game, database_url):
    game = await new_game(database_url=database_url)
    await game.advance(days=1)
    collections = await asyncio.gather(*(game.city.collect() for _ in range(5)))
    assert sorted(each.amount for each in collections) == [0, 0, 0, 0, FIRST_SHIFT]
    await game.world.restart(crash=True)
    assert (await game.city.collect()).amount == 0
    assert await game.cash() == 2100 + FIRST_SHIFT


async def test_a_collection_on_each_side_of_a_crash_pays_once(game):
    await game.advance(days=1)
    await game.world.stop_service("ledger")
    alice = game.world.acting_for("alice")
    cut_off = asyncio.create_task(alice.post("/v1/city/collections", headers={"Idempotency-Key": "first"}))
    await until_city_pays(game)
    await game.world.restart(crash=True)
    cut_off.cancel()
    assert (await game.city.collect()).amount == 0
    assert (await game.city.collect(key="first")).amount == FIRST_SHIFT
    assert await game.cash() == 2100 + FIRST_SHIFT


async def test_two_upgrades_that_race_with_cash_for_one_make_one(rich_game):
    game = await rich_game()
    bars = [await game.put_up("bar", district) for district in ("suburb", "industrial")]
    for racing, cash in [(bars, 8_400), (bars[:1] * 2, 20_160)]:
        await game.set_cash(cash)
        upgrades = await asyncio.gather(
            *(game.city.upgrade(bar.id) for bar in racing), return_exceptions=True
        )
        assert outcomes(upgrades) == ["done", "insufficient_funds"]
    levels = [(await game.district(name)).buildings[0].level for name in ("suburb", "industrial")]
    assert sum(levels) == 4


async def test_a_full_wallet_loses_neither_earnings_nor_a_refund_nor_the_starting_gift(game):
    hall = await game.city.build(HOME, "suburb", "pool_hall")
    await game.advance(hours=1)
    bob = Game(game.world, "bob")
    for player in (game, bob):
        await player.set_cash(MAX_AMOUNT)
    for request in (game.city.collect(), game.city.demolish(hall.id), bob.city.start()):
        with refusal("balance_limit"):
            await request
    for player in (game, bob):
        await player.set_cash(0)
    await asyncio.gather(game.city.collect(), game.city.demolish(hall.id), bob.city.start())
    assert (await game.cash(), await bob.cash()) == (1872 - 18 + 900, 2100)


async def test_a_frozen_player_can_look_but_not_collect_and_loses_nothing(game):
    await game.client.players.edit("alice", frozen=True)
    await game.advance(hours=1)
    with refusal("frozen", 403):
        await game.city.collect()
    assert (await game.city.look()).uncollected == 1872
