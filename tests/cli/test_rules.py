import re

import pytest

from tallyhold.wiring import default_rules
from tests.cli.program import output, refusal


@pytest.fixture
def catalog(tmp_path):
    for name, text in default_rules().items():
        (tmp_path / name).write_text(text)
    return tmp_path / "catalog.csv"


def test_init_writes_the_defaults_and_keeps_an_edited_file(tmp_path):
    (tmp_path / "Shop.toml").write_text("# mine\n")
    assert "Shop.toml (edited)" in output("rules", "init", tmp_path)
    expected = {name: text for name, text in default_rules().items() if name != "shop.toml"}
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == expected | {
        "Shop.toml": "# mine\n"
    }


def test_check_prints_the_catalog_whole_and_as_text(catalog):
    name = "[bold]Sword[/x] :smile: " + "long " * 30 + "end"
    catalog.write_text(catalog.read_text().replace("Iron Dagger", name))
    printed = output("rules", "check", catalog.parent, env={"COLUMNS": "40"})
    (row,) = re.findall(r"^weapon_1 .*", printed, re.MULTILINE)
    assert " ".join(row.split()) == f"weapon_1 {name} equipment 200 coins 1000 coins weapon theft_chance 2"


@pytest.mark.rule("CAT-1")
def test_check_lists_the_skipped_columns_and_shows_a_sheets_codes_as_text(tmp_path):
    (tmp_path / "world.toml").write_text('[catalog]\ndata = ["Lore"]')
    (tmp_path / "catalog.csv").write_text("id,name,Lore,Weight,\x1b[2J\nore,Ore,\x1b[31mred,1,")
    printed = output("rules", "check", tmp_path)
    assert r"Skipped columns: Weight, \x1b[2J" in printed
    assert r"\x1b[31mred" in printed


def test_check_names_the_file_the_line_and_the_cause(catalog):
    catalog.write_text(catalog.read_text().replace("common,,5,", "common,,five,"))
    assert "catalog.csv, line 2: sell_price 'five'" in refusal("rules", "check", catalog.parent)


def test_check_refuses_an_item_that_sells_for_more_than_it_costs(catalog):
    catalog.write_text(catalog.read_text().replace("Dagger,,equipment,200,", "Dagger,,equipment,2000,"))
    assert "weapon_1" in refusal("rules", "check", catalog.parent)
