"""A studio's own sheet as the catalog, described by the `[catalog]` table."""

import pytest

from tallyhold_core.rules import Item, RulesError, read_world
from tallyhold_core.rules.upgrade import as_stored
from tests.support.world import World, every_page

WORLD = """
currencies = ["gold", "gems", "dollars"]
decimals = { dollars = 2 }
rarities = ["common", "uncommon", "rare", "exotic"]
"""
TABLE = """
[catalog]
data = ["Description"]
blank = ["NFS"]
defaults = { tradable = "yes" }
decimal = "point"

[catalog.columns]
id = "Item No"
name = "Title"
rarity = "Grade"
aisle = "Tab"
price = "Buy"
currency = "Pay With"
sell_price = "Sell"
"""
SHEET = """Item No,Title,Description,Grade,Tab,Buy,Pay With,Sell,Weight,Designer notes
1001,Iron Ore,"Heavy, and always wanted",common,,NFS,,2,100,nerf in spring
HealthPotion,Health Potion,Heals 50,uncommon,potions,25,gold,5,200,
dragon-blade,Dragon Blade,Still warm,exotic,weapons,"35,000",gold,5000,900,the raid's prize
mod:season_pass,Season Pass,All of season one,,featured,950,gems,,0,
"""


def read(sheet, *table):
    lines = ["[catalog]", *table] if table else []
    return read_world({"world.toml": WORLD + "\n".join(lines), "catalog.csv": sheet})


def column(name, sheet, *table):
    return [getattr(item, name) for item in read(sheet, *table).catalog.values()]


def problems(sheet, *table):
    with pytest.raises(RulesError) as caught:
        read(sheet, *table)
    return caught.value.problems


@pytest.mark.rule("CAT-1", "CAT-2")
async def test_a_studios_sheet_is_served_with_no_cell_edited():
    files = {"world.toml": WORLD + TABLE, "catalog.csv": SHEET}
    assert read_world(files).skipped_columns == ("Weight", "Designer notes")
    async with World.open(folder=files) as world:
        player = await world.signed_in("ann")
        offers = await every_page(player, "/v1/shop/offers")
        items = await every_page(player, "/v1/catalog")
    assert {offer["item"]: (offer["price"], offer["currency"]) for offer in offers} == {
        "HealthPotion": (25, "gold"),
        "dragon-blade": (35_000, "gold"),
        "mod:season_pass": (950, "gems"),
    }
    ore = Item(id="1001", name="Iron Ore", rarity="common", sell_price=2, sell_currency="gold", tradable=True)
    assert items[0] == ore.model_dump() | {"data": {"Description": "Heavy, and always wanted"}}
    assert all(list(item["data"]) == ["Description"] for item in items)
    assert "nerf" not in str(items + offers)


@pytest.mark.rule("CAT-1")
def test_without_the_table_an_unknown_column_is_refused_with_the_table_to_write():
    unknown, way_out = problems("id,name,Weight\nore,Ore,5")
    assert "line 1: unknown column 'Weight'" in unknown
    assert "add the line [catalog]" in way_out
    assert read("id,name,Weight\nore,Ore,5", "").skipped_columns == ("Weight",)

    for sheet in (SHEET, "Item No,Title,sell_price\nore,Ore,5"):
        assert 'columns = { id = "Item No", name = "Title" }' in problems(sheet)[-1]


@pytest.mark.rule("CAT-1")
def test_the_table_settles_which_column_is_which():
    sheet = ",id,Key,name,price,Effect,x,x\n0,1,ore,Ore,7,Does it all!,,\n"
    assert 'columns = { effect = "" }' in problems(sheet, 'columns = { sell_price = "price" }')[0]
    world = read(sheet, 'columns = { id = "key", name = "key", sell_price = "price", effect = "" }')
    assert list(world.catalog.values()) == [Item(id="ore", name="ore", sell_price=7, sell_currency="gold")]
    assert world.skipped_columns == ("id", "name", "Effect", "x", "x")


@pytest.mark.rule("CAT-1")
@pytest.mark.parametrize(("last", "table"), [("#weight", ()), ("Weight", ("",))])
def test_a_repeated_header_is_skipped_and_a_full_row_is_never_a_split_number(last, table):
    header = f"id,name,sell_price,{last}\n"
    assert column("sell_price", f"{header}anvil,Anvil,200,100\n{header}nail,Nail,1,500\n", *table) == [200, 1]
    assert "'1,500' may be one number or two cells" in problems(f"{header}nail,Nail,1,500,\n", *table)[0]


def test_a_row_that_the_first_release_stored_as_an_item_stays_one():
    assert list(read_world(as_stored({"catalog.csv": "id,name\nid,Name\nname,ID\n"})).catalog) == [
        "id",
        "name",
    ]


@pytest.mark.rule("CAT-2")
def test_data_is_the_cells_text_under_the_name_given():
    sheet = 'id,name,ICON,Notes,sell_price\r\n1,A,007,"One.\r\nTwo, three, four",0\r\n2,B,0,,5\r\n'
    assert column("data", sheet, 'data = ["icon", "Notes", "Sell Price"]', 'blank = ["0"]') == [
        {"icon": "007", "Notes": "One.\nTwo, three, four", "Sell Price": "0"},
        {"icon": "0", "Notes": "", "Sell Price": "5"},
    ]
    assert column("data", sheet, "") == [{}, {}]


@pytest.mark.rule("CAT-3")
def test_a_0_that_says_no_is_not_made_a_yes_by_a_default():
    table = 'blank = ["0", "-"]', "defaults = { tradable = true }"
    assert column("tradable", "id,name,tradable\na,A,0\nb,B,-\nc,C,1", *table) == [False, True, True]


@pytest.mark.rule("CAT-3")
def test_blank_empties_cells_and_defaults_fill_them():
    sheet = "id,name,price,aisle,tradable\n0,NFS,0,,\na,A,nfs,,no\nb,B,5,,NFS\nc,C,6,toys,\n"
    table = 'blank = ["NFS", "0"]', 'defaults = { aisle = "general", tradable = true, daily_limit = 3 }'
    items = read(sheet, *table).catalog.values()
    assert [
        (each.id, each.name, each.price, each.aisle, each.tradable, each.daily_limit) for each in items
    ] == [
        ("0", "NFS", None, None, True, 3),
        ("a", "A", None, None, False, 3),
        ("b", "B", 5, "general", True, 3),
        ("c", "C", 6, "toys", True, 3),
    ]
    assert "blank = [...] under [catalog]" in problems("id,name,price\na,A,NFS")[0]


@pytest.mark.rule("CAT-3")
def test_decimal_settles_what_a_number_means():
    sheet = 'id,name,sell_price\na,A,"35,000"'
    assert 'if it is 35000, give decimal = "point" under [catalog]' in problems(sheet)[0]
    assert column("sell_price", sheet, 'decimal = "point"') == [35_000]
    assert column("sell_price", sheet, 'decimal = "comma"') == [35]


@pytest.mark.rule("WLD-6")
def test_a_price_has_the_decimals_of_its_own_currency():
    header = "id,name,aisle,price,currency,sell_price,sell_currency\n"
    sheet = header + "a,A,x,12.5,dollars,3,\nb,B,x,12,gems,0.07,dollars\nc,C,x,12,dollars,,"
    assert column("price", sheet) == [1250, 12, 1200]
    assert column("sell_price", sheet) == [3, 7, None]
    too_fine, fraction = problems(header + "a,A,x,0.125,dollars,1.5,")
    assert "price '0.125' has too many decimals, as dollars has 2" in too_fine
    assert fraction.endswith('round it, or write decimals = { "gold" = 1 } in world.toml')


@pytest.mark.rule("WLD-5")
def test_two_assets_that_differ_only_in_case_are_refused():
    assert problems("id,name\nOre,A\nore,B\nGold,C") == [
        "catalog.csv, line 3: id ore differs only in case from Ore on line 2; change one of them",
        "catalog.csv, line 4: id Gold is already a currency in world.toml; choose another",
    ]


@pytest.mark.rule("CAT-4")
@pytest.mark.parametrize(
    ("sheet", "way_out"),
    [
        ("id,name,price\na,A,0.00", 'blank = ["0.00"]'),
        ("id,name,tradable\na,A,Soulbound", 'columns = { tradable = "" }'),
    ],
)
def test_what_a_refusal_says_to_write_gets_past_it(sheet, way_out):
    [problem] = problems(sheet, "")
    assert way_out in problem
    assert column("id", sheet, way_out) == ["a"]


@pytest.mark.rule("CAT-6")
def test_many_faults_are_reported_by_kind():
    rows = [f"a{n},A,x,0" for n in range(1200)] + [f"b{n},B,x,tbd{n}" for n in range(7)] + ["c,,x,1"]
    found = problems("\n".join(["id,name,aisle,price", *rows]))
    lines = [problem.split(":")[0].removeprefix("catalog.csv").removeprefix(", line ") for problem in found]
    assert lines == ["2", "3", "4", "5", "6", "", "1202", "1203", "1204", "1205", "1206", "", "1209"]
    assert "1,200 in all" in found[5]
    assert "has a price of 0" in found[5]
    assert found[11] == "catalog.csv: 7 in all, of which those are the first: price is not a number"


@pytest.mark.rule("CAT-5")
def test_a_catalog_holds_up_to_100_000_items():
    sheet = "id,name\n" + "".join(f"{n},A\n" for n in range(100_001))
    assert problems(sheet) == ["catalog.csv, line 100002: is past the limit of 100,000 items; remove some"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('columns = { prise = "Buy" }', "did you mean price?"),
        ('columns = { Buy = "price" }', 'write price = "Buy"'),
        ('columns = { id = "" }', "id must name a column"),
        (
            'columns = { price = "Cost" }',
            "line 1: the header has no column 'Cost'; it has 'id', 'name', 'Buy'",
        ),
        ('data = ["Icon"]', "the header has no column 'Icon'"),
        ('defaults = { name = "Thing" }', "'name' is not a column that can have a default"),
        ('defaults = { tradable = "maybe" }', "world.toml: catalog.defaults.tradable: 'maybe' is neither"),
        ('decimal = "dot"', "'point' or 'comma'"),
        ('blanks = ["-"]', "did you mean blank?"),
        ("decimals = { gold = 2 }", "decimals is not a key of [catalog]; move it above that line"),
    ],
)
def test_a_wrong_table_is_refused_with_the_cause(table, cause):
    [problem] = problems("id,name,Buy\na,A,5\nb,B,6", table)
    assert cause in problem
