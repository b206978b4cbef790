import pytest

from tallyhold_auction.rules import load_rules
from tallyhold_core.rules import RulesError
from tests.auction.trading import bid, cancel, found, listed, look, offer, purchase
from tests.support.shopping import body, catalog, outcome, wallet


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[unit_prices.coin]", "is not a currency in world.toml"),
        ("[unit_prices.coins]\nrare = [9, 1]", "the lowest price must come first"),
        ("[unit_prices.coins]\nrar = [1, 9]", "unit_prices.coins.rar"),
        ("tax_tiers = []", "the first tier must have listings = 0"),
        ("tax_tiers = [{listings = 0, percent = 5}, {listings = 0, percent = 8}]", "more listings than"),
        ("tax_tiers = [{listings = 0, percent = 101}]", "tax_tiers[1].percent"),
        ("durations_hours = []", "durations_hours"),
        ("allow_guests = 1", "must be true or false"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_cause(text, problem):
    with pytest.raises(RulesError) as refusal:
        load_rules({"auction.toml": text})
    assert str(refusal.value).startswith("auction.toml")
    assert problem in str(refusal.value)


def test_a_world_without_shards_needs_no_auction_file():
    files = {"world.toml": 'currencies = ["coins"]', "catalog.csv": catalog(twine={"tradable": "yes"})}
    assert load_rules(files).currencies == ("coins",)


async def test_open_listings_keep_their_terms_under_new_rules(world):
    fixed, contested = [await listed(world, "alice", starting_bid=10, total_price=400) for _ in range(2)]
    await world.grant("bob", coins=700)
    rules = (
        "tax_tiers = [{listings = 0, percent = 50}]\nopen_listings = 1\n[unit_prices.coins]\ncommon = [1, 2]"
    )
    await world.apply_rules({"auction.toml": rules})
    assert outcome(await offer(world, "alice", total_price=2)) == (409, "limit_reached")
    assert outcome(await offer(world, "bob", total_price=3)) == (422, "invalid")
    assert outcome(await offer(world, "bob", total_price=2, currency="shards")) == (422, "invalid")
    assert body(await purchase(world, "bob", fixed), 201)["tax"] == 20
    assert outcome(await bid(world, "bob", contested, 300)) == 201
    await world.advance(hours=24)
    assert await wallet(world, "alice") == {"coins": 380 + 285}


async def test_listings_of_a_retired_item_run_their_course_and_no_new_one_is_taken(world):
    bought, cancelled, expired = [await listed(world, "alice") for _ in range(3)]
    await world.grant("bob", coins=100)
    await world.apply_rules({"catalog.csv": catalog(twine={"tradable": "yes"})})
    assert len(await found(world, q="wolf", rarity="common")) == 3
    assert (outcome(await purchase(world, "bob", bought)), outcome(await cancel(world, cancelled))) == (
        201,
        200,
    )
    assert outcome(await offer(world, "alice")) == (409, "not_tradable")
    await world.advance(hours=24)
    assert (await look(world, expired))["status"] == "expired"
    assert await wallet(world, "alice") == {"coins": 95, "wolf_pelt": 2}


async def test_a_renamed_item_is_found_by_either_name(world):
    listing = await listed(world, "alice")
    await world.apply_rules({"catalog.csv": catalog(wolf_pelt={"name": "Grey Fur", "tradable": "yes"})})
    assert await found(world, q="fur") == await found(world, q="wolf") == [listing["id"]]
