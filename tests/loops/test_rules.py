"""Which rules the check for money loops refuses."""

import pytest

from tallyhold.rules_report import summary
from tallyhold.wiring import check_rules
from tallyhold_control.rulebook import Rulebook
from tallyhold_core.rules import RulesError
from tests.exchanges.smithy import toml
from tests.support.world import ok

pytestmark = pytest.mark.rule("EXC-6")

CATALOG = """\
id,name,rarity,aisle,price,sell_price,daily_limit,unique
ore,Ore,,goods,100,,,
rationed,Rationed,,goods,1,,1,
bar,Bar,,,,,,
nail,Nail,common,,,2,,
pelt,Pelt,common,,,6,,
gem,Gem,rare,,,100,,
badge,Badge,,,,,,yes
"""
FREE = "gives = { gold = 1 }\n"


def game(shop="", **exchanges):
    world = 'currencies = ["gold", "gems"]'
    return {
        "world.toml": world,
        "catalog.csv": CATALOG,
        "shop.toml": shop,
        "exchanges.toml": toml(**exchanges),
    }


def loop_in(**rules):
    try:
        check_rules(game(**rules))
    except RulesError as error:
        (problem,) = error.problems
        assert "a loop makes" in problem
        return problem
    return None


def swap(cost, gives):
    return f"cost = {{ {cost} }}\ngives = {{ {gives} }}"


def test_a_free_exchange_is_a_loop_of_one_step():
    assert "exchanges.toml: a loop makes 1 gold from nothing: 1 x tap (nothing -> 1 gold);" in loop_in(
        tap=FREE
    )


@pytest.mark.parametrize(
    "bound", ['limit = { count = 9, per = "day" }', "stock = 0", "takes_seconds = 1", 'made_by = "server"']
)
def test_what_has_a_bound_is_left_out(bound):
    assert not loop_in(tap=FREE + bound)


def test_five_steps_that_gain_a_fraction_each_time_are_given_in_whole_numbers():
    def ring(gold):
        return loop_in(
            a=swap("gold = 100", "gems = 3"),
            b=swap("gems = 2", "ore = 1"),
            c=swap("ore = 3", "bar = 1"),
            d=swap("bar = 1", "badge = 1"),
            e=swap("badge = 1", f"gold = {gold}"),
        )

    assert not ring(200)
    assert ring(201).startswith(
        "exchanges.toml: a loop makes 1 gold from nothing: 2 x a (200 gold -> 6 gems),"
        " then 3 x b (6 gems -> 3 ore), then 1 x c (3 ore -> 1 bar), then 1 x d (1 bar -> 1 badge),"
        " then 1 x e (1 badge -> 201 gold);"
    )


@pytest.mark.parametrize(
    ("shop", "lowest"),
    [
        ("", 100),
        ("idle_multiplier = 0.9", 90),
        ("idle_multiplier = 0.9\nsale_items = 1\nsale_multiplier = 0.5", 45),
    ],
)
def test_the_shop_counts_at_its_lowest_price(shop, lowest):
    assert not loop_in(shop=shop, melt=swap("ore = 1", f"gold = {lowest}"))
    problem = loop_in(shop=shop, melt=swap("ore = 1", f"gold = {lowest + 1}"))
    assert f"buying ore at its lowest ({lowest} gold -> 1 ore)" in problem


def test_a_ware_with_a_daily_limit_makes_no_loop():
    assert not loop_in(melt=swap("rationed = 1", "gold = 50"))


@pytest.mark.parametrize(
    ("more", "mean"),
    [
        ("", 28),  # Three in four are worth 2 or 6, and one in four 100.
        ("draws = 3", 84),
        # With pity a gem takes 1 + 3/4 draws, so four in seven are gems.
        ('draws = 7\npity = { rarity = "rare", draws = 2 }', 4 * 100 + 3 * 4),
    ],
)
def test_draws_count_at_their_mean(more, mean):
    drops = f'drops = [{{ rarity = "common", weight = 3 }}, {{ rarity = "rare", weight = 1 }}]\n{more}'
    assert not loop_in(chest=f"cost = {{ gold = {mean} }}\n{drops}")
    assert "selling gem" in loop_in(chest=f"cost = {{ gold = {mean - 1} }}\n{drops}")


def test_a_chest_counts_as_it_is_for_one_who_owns_its_unique_items():
    drops = 'drops = [{ asset = "badge", weight = 99 }, { asset = "gem", weight = 1 }]'
    assert "chest with its unique items owned" in loop_in(chest=f"cost = {{ gold = 99 }}\n{drops}")


async def test_a_stored_version_with_a_loop_still_starts(make_world, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(Rulebook, "refuse_loops", lambda *_: None)
        world = await make_world(folder=game(tap=FREE))
    await world.shut_down()
    await world.start_up(folder=game(tap=FREE))
    assert ok(await world.acting_for("ada").post("/v1/exchanges/tap"))["granted"] == {"gold": 1}


@pytest.mark.parametrize(
    ("terms", "is_warned_of"),
    [
        ("rush = { gold = 4 }", True),
        ("rush = { gold = 5 }", False),
        ("rush = { gems = 1 }", False),
        ("rush = { gold = 4 }\nstock = 9", False),
        ("", False),
    ],
)
def test_a_wait_that_is_rushed_for_less_than_it_gains_passes_with_a_warning(terms, is_warned_of):
    files = game(brew=f"{swap('gold = 10', 'gold = 15')}\ntakes_seconds = 600\n{terms}")
    report = "\n".join(summary(files, check_rules(files)))
    warning = (
        "Warning: exchanges.toml: a loop makes 1 gold from nothing: 1 x brew, rushed (14 gold -> 15 gold)"
    )
    assert (warning in report, "Warning" in report) == (is_warned_of, is_warned_of)
