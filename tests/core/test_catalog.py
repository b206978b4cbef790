import pytest

from tallyhold.wiring import check_rules, default_rules
from tallyhold_core.rules import Item, RulesError, read_world

SAMPLE = default_rules()
DEFAULT = SAMPLE["catalog.csv"]
HEADER = DEFAULT.splitlines()[0]


def row(**cells):
    cells = {"id": "thing", "name": "Thing", **cells}
    return ",".join(str(cells.get(column, "")) for column in HEADER.split(","))


def catalog(*rows):
    return read_world(SAMPLE | {"catalog.csv": "\n".join([HEADER, *rows])}).catalog


def problems(*rows):
    with pytest.raises(RulesError) as caught:
        catalog(*rows)
    return caught.value.problems


def test_a_header_needs_only_the_columns_that_are_used():
    items = read_world({"catalog.csv": "Our wares\nName;ID;Aisle;Price\nHat;hat;cosmetic;5\nKey;key"}).catalog
    assert list(items.values()) == [
        Item(id="hat", name="Hat", aisle="cosmetic", price=5, currency="coins"),
        Item(id="key", name="Key"),
    ]
    with pytest.raises(RulesError, match=r"line 1: the header lacks these columns: name$"):
        read_world({"catalog.csv": "id,price\nhat,5"})


def test_the_default_catalog_is_read_in_file_order():
    items = read_world(SAMPLE).catalog
    assert list(items) == [line.split(",")[0] for line in DEFAULT.splitlines()[1:]]
    assert items["wolf_pelt"] == Item(
        id="wolf_pelt", name="Wolf Pelt", rarity="common", sell_price=12, sell_currency="coins", tradable=True
    )
    assert items["merchant_seal"] == Item(
        id="merchant_seal",
        name="Merchant's Seal",
        aisle="special",
        price=500,
        currency="coins",
        effect="auction_tax",
        amount=-3,
        minutes=120,
    )
    assert items["title_magnate"].unique
    assert items["heist_reset"].daily_limit == 1
    assert items["armor_2"].slot == "armor"


def test_the_catalog_as_a_spreadsheet_saves_it_loads_as_the_clean_file_does():
    body = DEFAULT.removeprefix(HEADER).replace(",", ";").replace("\n", "\r\n;;;\r\n")
    for clean, typed in [("yes", "TRUE"), ("epic", "Epic"), ("coins", "COINS"), ("200000", "200.000,00")]:
        body = body.replace(f";{clean};", f";{typed};")
    body = body.replace("Rusty Nail", "Rusty\u00a0Nail")
    saved = "\ufeffSpring catalog;;\r\n" + HEADER.upper().replace("_", " ").replace(",", " ; ") + body
    assert list(read_world(SAMPLE | {"catalog.csv": saved}).catalog.items()) == list(
        read_world(SAMPLE).catalog.items()
    )


def test_an_item_in_an_aisle_always_has_a_currency():
    items = catalog(row(id="a", aisle="cosmetic", price=5), row(id="b", aisle="shards", price=5), row(id="c"))
    assert [item.currency for item in items.values()] == ["coins", "shards", None]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"id": ""}, "id is empty"),
        ({"id": "Big Sword"}, "id 'Big Sword' must be 1 to 64 of A-Z"),
        ({"id": "a" * 65}, "must be 1 to 64 of A-Z"),
        ({"id": "gold"}, "id gold is already a currency"),
        ({"id": "iron_good_2"}, "id iron_good_2 is already a guild good"),
        ({"name": ""}, "name is empty"),
        ({"name": "a\0b"}, "control character"),
        ({"name": "a\x1b[0m"}, "control character"),
        ({"name": "a\ud800"}, "control character"),
        ({"name": "a" * 201}, "must have 1 to 200 characters"),
        ({"rarity": "legendry"}, "rarity 'legendry' is unknown; did you mean legendary?"),
        ({"aisle": "t" * 65, "price": 1}, "must have at most 64 characters"),
        ({"slot": "left:hand"}, "slot 'left:hand' must be 1 to 64 of a-z"),
        ({"currency": "euros"}, "currency 'euros' is unknown"),
        ({"tradable": "maybe"}, "tradable 'maybe' is neither yes nor no"),
        (
            {"aisle": "special", "price": 0},
            "has a price of 0, and nothing is given away; if that means",
        ),
        ({"aisle": "special"}, "neither a price nor a sell_price"),
        ({"rarity": "rare", "price": 1}, "has a price but no aisle, so it would not be for sale"),
        ({"slot": "armor"}, "has no effect, so its slot"),
        ({"minutes": 5}, "has no effect, so its minutes"),
        ({"amount": 5}, "has no effect, so its amount"),
        ({"effect": "luck", "minutes": 5}, "has a lasting effect but no amount"),
        ({"effect": "luck", "amount": 1, "minutes": 5, "slot": "armor"}, "has both a slot and minutes"),
        ({"effect": "luck", "amount": 1, "minutes": 10**12}, "minutes '1000000000000' is too large"),
        ({"sell_price": -1}, "sell_price '-1' is negative"),
        ({"price": 2**53}, "price '9007199254740992' is too large"),
        ({"aisle": "special", "price": "1.500"}, "price '1.500' is ambiguous"),
        ({"sell_price": "1,500"}, "'1,500' may be one number or two cells"),
        ({"daily_limit": 0}, "could mean none or no limit"),
    ],
)
def test_an_item_that_makes_no_sense_is_refused_with_its_line(cells, cause):
    [problem] = problems(row(id="fine"), row(**cells))
    assert problem.startswith("catalog.csv, line 3: ")
    assert cause in problem


def test_every_problem_is_reported_at_once():
    assert problems(row(), row(id="b", price="x", unique="?"), "", row()) == [
        "catalog.csv, line 3: unique '?' is neither yes nor no; mend it, "
        'or skip the column with columns = { unique = "" } under [catalog] in world.toml',
        "catalog.csv, line 3: price 'x' is not a number; write plain digits, such as 1500, "
        "or if it means none, list it in blank = [...] under [catalog] in world.toml",
        "catalog.csv, line 5: id thing is already on line 2",
    ]


def test_the_shards_aisle_needs_a_world_with_shards():
    text = f"{HEADER}\n{row(aisle='shards', price=5)}"
    with pytest.raises(RulesError, match="line 2: thing is paid in shards, which is not a currency"):
        read_world(SAMPLE | {"world.toml": 'currencies = ["coins"]', "catalog.csv": text})


def test_the_shards_aisle_takes_no_other_currency():
    text = f"{HEADER}\n{row(aisle='shards', price=5, currency='coins')}"
    with pytest.raises(
        RulesError, match="thing is in the shards aisle, so its currency must be shards, not coins"
    ):
        check_rules(SAMPLE | {"catalog.csv": text})
