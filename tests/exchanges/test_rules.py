"""Bad rules are refused with the file, the key and the way out, and good ones are explained."""

import pytest

from tallyhold import wiring
from tallyhold_core.rules import RulesError
from tallyhold_exchanges.facts import explain
from tallyhold_exchanges.rules import load_rules
from tests.exchanges.smithy import BUNDLE, CHEST, FORGE, game

DRAWN = "cost = { gems = 1 }\ndrops = "


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        (
            BUNDLE.replace("gems", "gem"),
            ".cost: 'gem' is not in catalog.csv or world.toml; did you mean gems",
        ),
        (BUNDLE + "requires = { exp = 1 }", ".requires: 'exp' is not in"),
        (FORGE.replace("gems", "gem"), ".rush: 'gem' is not in"),
        (BUNDLE.replace("ore", "oar"), ".gives.oar: oar is in neither catalog.csv nor world.toml; add it"),
        (
            BUNDLE.replace("ore", "crown"),
            ".gives.crown: crown is unique, so a player can own only one; give 1",
        ),
        (BUNDLE.replace("10", "0"), ".cost.gems = 0: must be greater than or equal to 1"),
        ("cost = { gems = 1 }", ": gives nothing: it needs gives, drops or both"),
        (DRAWN + "[]", ".drops: has no weight; it needs a row with a weight above 0"),
        (DRAWN + '[{ asset = "oar", weight = 1 }]', ".drops[1].asset: oar is in neither"),
        (DRAWN + '[{ rarity = "fin", weight = 1 }]', ".drops[1].rarity: 'fin' is not a rarity in world.toml"),
        (DRAWN + '[{ asset = "crown", weight = 1 }]\ndraws = 2', ".draws: its drops are all unique"),
        (DRAWN + '[{ asset = "ore", weight = 1 }]\npity = { rarity = "fine", draws = 2 }', ".pity: no row"),
        (BUNDLE + "draws = 2", ": has draws or pity, which need drops"),
        (BUNDLE + "starts_at = 2030-01-05T00:00:00", ".starts_at: has no time zone; end it with Z"),
        (BUNDLE + "ends_at = 2030-01-05", ".ends_at: must be a date and a time without quotes, such as"),
        (BUNDLE + "ends_at = 0001-01-01T00:00:00+02:00", ".ends_at: must be in the years"),
        (
            BUNDLE + "starts_at = 2030-01-05T00:00:00Z\nends_at = 2030-01-05T01:00:00+02:00",
            ": has an ends_at that is not after its starts_at; swap them",
        ),
        (BUNDLE + 'limit = { count = 1, per = "month" }', ".limit.per = 'month': must be 'day', 'week' or"),
        (BUNDLE + "stock = -1", ".stock = -1: must be greater than or equal to 0"),
        (BUNDLE + "rush = { gems = 1 }", ": has a rush, and no wait to end; add takes_seconds"),
        (BUNDLE + "for = { tag = ['a'] }", ".for.tag: unknown field; did you mean tags"),
        (
            BUNDLE.replace("ore = 2", "sword = 1001"),
            ".gives: with its cost and drops, that is over 1,000 copies",
        ),
    ],
)
def test_bad_rules_are_refused(terms, message):
    with pytest.raises(RulesError) as error:
        wiring.check_rules(game(bad=terms))

    (problem,) = error.value.problems
    assert problem.startswith(f"exchanges.toml: exchanges.bad{message}")


@pytest.mark.rule("WLD-8")
def test_rules_check_says_what_each_exchange_will_do():
    chest = CHEST + 'ends_at = 2030-01-05T02:00:00+02:00\nlimit = { count = 3, per = "day" }\nstock = 1000'
    prize = 'gives = { egg = 1 }\nmade_by = "server"\nrequires = { xp = 5 }\nfor = { tags = ["a", "b"] }'

    facts = explain(load_rules(game(forge=FORGE, chest=chest, prize=prize)))

    assert [fact.text.removeprefix("exchanges: ") for fact in facts] == [
        "forge: 5 ore and 20 gold for 1 pearl; takes 600 seconds, or 5 gems to rush",
        "chest: 1 gems for 1 drawn of: 1 plain; 1 pearl; 1 egg; until 2030-01-05 00:00:00 UTC;"
        " 3 for each player a day; a stock of 1,000",
        "only your server makes prize: nothing for 1 egg; requires 5 xp; for players tagged a or b",
        "a player has at most 3 under way",
    ]
