"""The bots play the game that they are given, and the report speaks of that game alone."""

import json
import re

import pytest

from tallyhold_shop.bots.wares import MOST_WARES
from tests.simulator.simulating import NO_HUNTER, Page, simulate, warnings_in, written

GOLD = 'currencies = ["gold", "gems"]\nrarities = ["plain", "fine"]\n'
CATALOG = """\
id,name,rarity,aisle,price,currency,sell_price,tradable
potion,Potion,fine,potions,30,,10,yes
ore,Ore,plain,,,,2,yes
pass,Pass,,featured,20,gems,,
"""
DOLLARS = 'currencies = ["dollars"]\ndecimals = { dollars = 2 }\nrarities = []\n'
SNACKS = "id,name,aisle,price,sell_price,tradable\ngum,Gum,snacks,12.50,0.25,yes\n"
KEEN = """
[kinds.keen]
share = 1
visits = 8
quests = { quest = 40_000 }
loot = 24
shop_percent = 100
list_percent = 50
trade_percent = 100
fights = 2
city_visits = 1
"""
WORDS = {
    "shop": "shop",
    "auction": "auction",
    "others": r"reward|league|guild|\bwar\b|battlefield|\bcity|kingdom|coin|shard",
}


def game(folder, world, catalog):
    written(folder / "world.toml", world)
    return written(folder / "catalog.csv", catalog).parent


def seen_in(path):
    return re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", Page(path).source)


@pytest.mark.rule("WLD-2", "WLD-3")
@pytest.mark.parametrize("systems", [[], ["shop"], ["auction"]], ids=str)
def test_a_report_names_no_system_that_is_off_and_has_no_empty_panel(tmp_path, systems):
    rules = game(tmp_path / "game", f"{GOLD}systems = {json.dumps(systems)}", CATALOG)
    report = simulate(players=12, days=2, rules=rules, out=tmp_path / "report.html")
    page = seen_in(tmp_path / "report.html")
    figures = json.dumps(report).replace("median_coins_by_kind", "")
    for system, words in WORDS.items():
        for text in (page, figures):
            assert bool(re.search(words, text.replace(str(rules), ""), re.IGNORECASE)) == (system in systems)
    assert "None in this run" not in page
    assert "Who holds the gold" in page


@pytest.mark.rule("WLD-3")
def test_the_default_players_are_paid_at_the_games_scale_in_the_currencies_that_its_shop_asks(tmp_path):
    """A price of 30 is a hundredth of the usual 3,000. The pass takes ten days' allowance."""
    (run,) = simulate(players=12, days=2, rules=game(tmp_path / "game", GOLD, CATALOG))["runs"]
    assert (run["main_currency"], run["pay_scale"], run["allowances"]) == ("gold", 0.01, {"gems": 2})
    assert 0 < run["handed_out"]["daily_quest"] < 12 * 2 * 3.5 * 1.5
    assert run["handed_out"]["loot"] > 0
    assert list(run["currencies"]["gems"]["entered"]) == ["allowance"]


@pytest.mark.rule("WLD-6")
def test_a_game_with_decimals_and_no_rarities_is_played_and_told_in_the_decimal_form(tmp_path):
    """The population's 40,000 are cents. It would fight and build, if those systems were on."""
    population = written(tmp_path / "keen.toml", KEEN)
    rules = game(tmp_path / "game", DOLLARS, SNACKS)
    (run,) = simulate(players=4, rules=rules, population=population, out=tmp_path / "report.html")["runs"]
    dollars, gum = run["currencies"]["dollars"], run["shop"]["gum"]
    assert 4 * 200 < dollars["entered"]["quest"][0] < 4 * 600
    assert (gum["base_price"], gum["prices"], run["auction"]["gum"]["sell_price"]) == (12.5, [12.5], 0.25)
    assert dollars["left"]["shop_purchase"] == [12.5 * gum["bought"]]
    assert dollars["entered"]["shop_sale"][0] % 0.25 == 0
    assert "12.50 dollars" in seen_in(tmp_path / "report.html")


def test_new_prices_are_compared_at_the_same_pay_and_another_game_at_its_own(tmp_path):
    first = game(tmp_path / "first", GOLD, CATALOG)
    dearer = game(tmp_path / "dearer", GOLD, CATALOG.replace(",30,", ",3000,"))
    report = simulate(rules=first, compare=dearer)
    assert [run["pay_scale"] for run in report["runs"]] == [0.01, 0.01]
    assert [(each["before"], each["after"]) for each in report["changes"]] == [("30", "3000")]

    other = game(tmp_path / "other", DOLLARS, SNACKS)
    report = simulate(players=6, rules=first, compare=other, out=tmp_path / "report.html")
    assert [run["pay_scale"] for run in report["runs"]] == [0.01, 1]
    assert "A counts in gold and B in dollars" in seen_in(tmp_path / "report.html")


def test_the_hunter_follows_the_currency_that_the_shop_pays_in(tmp_path):
    catalog = "id,name,aisle,price,sell_price,sell_currency\npearl,Pearl,sea,50,3,gems\n"
    (findings,) = simulate(rules=game(tmp_path / "game", GOLD, catalog))["findings"]
    assert warnings_in(findings)[0] == (
        "`pearl` turns gold into gems: the shop sells it for 50 gold and buys it back for 3 gems."
    )


def test_bots_list_on_the_terms_that_the_auction_house_allows(tmp_path):
    rules = game(tmp_path / "game", GOLD, CATALOG)
    written(rules / "auction.toml", "durations_hours = [12]\nunit_prices.gold.plain = [4, 4]")
    (run,) = simulate(players=4, rules=rules, population=written(tmp_path / "keen.toml", KEEN))["runs"]
    assert run["auction"]["ore"]["volume"] == [4 * run["auction"]["ore"]["units"][0]]


def test_a_population_that_names_what_the_game_lacks_is_warned_of(tmp_path):
    population = written(tmp_path / "p.toml", "loot_weights = { plian = 1 }\nallowances = { gemz = 1 }")
    (findings,) = simulate(rules=game(tmp_path / "game", GOLD, CATALOG), population=population)["findings"]
    assert any("names `plian` and `gemz`, which this game lacks" in each for each in warnings_in(findings))


def test_of_a_long_catalog_the_bots_look_at_some_wares_of_each_aisle(tmp_path):
    """It is long enough to be read on a thread, which virtual time must wait for."""
    rows = "".join(f"i{n},{'Long ' * 35}{n},{'wide' if n else 'narrow'},{n + 1}\n" for n in range(3000))
    rules = game(tmp_path / "game", GOLD, f"id,name,aisle,price\n{rows}")
    (run,) = simulate(rules=rules, population=written(tmp_path / "p.toml", NO_HUNTER))["runs"]
    assert (len(run["shop"]), run["wares_left_out"]) == (MOST_WARES, 3000 - MOST_WARES)
    assert run["shop"]["i0"]["aisle"] == "narrow"
