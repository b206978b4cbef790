import pytest

from tallyhold.wiring import check_rules
from tallyhold_core.rules import RulesError
from tests.support.sample import sample_with
from tests.support.shopping import catalog, cosmetic


def problems(files):
    try:
        check_rules(sample_with(files))
    except RulesError as error:
        return error.problems
    return []


@pytest.mark.rule("SHOP-14")
@pytest.mark.parametrize(
    ("aisle", "settings", "lowest_safe_price"),
    [
        ("cosmetic", "", 185),  # 185 × 0.9 × 0.6 = 99.9, which rounds to 100; 184 gives 99.36.
        ("equipment", "", 111),  # 111 × 0.9 = 99.9; 110 gives 99.
        ("special", "", 128),  # 128 × 1.44 × 0.9 × 0.6 = 99.53; 127 gives 98.76.
        ("cosmetic", "idle_multiplier = 0.5", 196),  # 196 × 0.85 × 0.6 = 99.96; 195 gives 99.45.
        ("cosmetic", "sale_multiplier = 0.2", 553),  # 553 × 0.9 × 0.2 = 99.54; 552 gives 99.36.
        ("cosmetic", "lowest_multiplier = 1", 166),  # 166 × 0.6 = 99.6; 165 gives 99.
        ("cosmetic", "sale_items = 0", 111),
    ],
)
def test_rules_that_sell_an_item_for_less_than_it_fetches_are_refused(aisle, settings, lowest_safe_price):
    def priced(price):
        hat = {"aisle": aisle, "price": price, "sell_price": 100}
        return {"shop.toml": settings, "catalog.csv": catalog(cape=cosmetic(1), hat=hat)}

    assert problems(priced(lowest_safe_price)) == []
    [problem] = problems(priced(lowest_safe_price - 1))
    assert problem.startswith("catalog.csv: hat could be bought for 99 coins")
    assert "sold back for 100" in problem


def test_a_low_sell_price_factor_names_every_item_that_it_makes_profitable():
    named = [problem.split()[1] for problem in problems({"shop.toml": "sell_price_factor = 1"})]
    assert named == ["coin_boost", "xp_boost", "thief_charm", "fox_mask"]


def test_a_price_in_shards_is_not_compared_with_a_sell_price_in_coins():
    assert problems({"catalog.csv": catalog(halo={"aisle": "shards", "price": 5, "sell_price": 100})}) == []


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("lowest_multiplier = 0.84", "must be from 0.85 to 1"),
        ("highest_multiplier = 1.51", "must be from 1 to 1.50"),
        ("sale_multiplier = 60", "must be from 0 to 1"),
        ("sell_price_factor = -3", "must be from 0 to"),
        ("markup_percent = { pets = 5 }", "the choices are special"),
        ("demand_hours = 169", "168"),
        ("limit_hours = 0", "1"),
        ("idle_hours = 9999999999999999", "876000"),
        ("demand_tiers = [{units = 9, multiplier = 1.2}, {units = 5, multiplier = 1.1}]", "more units"),
        ("sale_item = 3", "sale_items"),
    ],
)
def test_a_bad_setting_is_refused_with_its_file_field_and_cause(setting, cause):
    [problem] = problems({"shop.toml": setting})
    assert problem.startswith(f"shop.toml: {setting.split()[0]}")
    assert cause in problem
