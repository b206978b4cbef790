import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyhold_core.cells import CellError, Notation, as_text, one_of, whole_number, yes_or_no
from tallyhold_core.problems import Problems
from tallyhold_core.spreadsheet import read_rows

COLUMNS = ("id", "name", "sell_price")
ROWS = [("nail", "Rusty Nail", "5"), ("pelt", "Pelt", "12")]


def read(text):
    problems = Problems("sheet.csv")
    return list(read_rows(text, COLUMNS, problems)), problems.messages()


FORMS = {
    "clean": "id,name,sell_price\nnail,Rusty Nail,5\npelt,Pelt,12\n",
    "byte-order mark, CRLF": "\ufeffid,name,sell_price\r\nnail,Rusty Nail,5\r\npelt,Pelt,12\r\n",
    "CR, no last line end": "id,name,sell_price\rnail,Rusty Nail,5\rpelt,Pelt,12",
    "semicolons": "id;name;sell_price\nnail;Rusty Nail;5\npelt;Pelt;12\n",
    "tabs": "id\tname\tsell_price\nnail\tRusty Nail\t5\npelt\tPelt\t12\n",
    "sep line": "sep=;\r\nid;name;sell_price\r\nnail;Rusty Nail;5\r\npelt;Pelt;12\r\n",
    "sep line of its own choice": "sep=|\nid|name|sell_price\nnail|Rusty Nail|5\npelt|Pelt|12\n",
    "padded and quoted": ' ID , Name , Sell Price \n nail , "Rusty Nail" , 5\n"pelt","Pelt","12"\n',
    "reordered": "sellPrice,id,name\n5,nail,Rusty Nail\n12,pelt,Pelt\n",
    "empty rows, columns": "\n,id,name,sell_price,,\n,,,\n,nail,Rusty Nail,5,,\n  \n,pelt,Pelt,12,,\n\n",
    "trailing commas": "id,name,sell_price\nnail,Rusty Nail,5,\npelt,Pelt,12,\n",
    "titles": "Our items, March 3, 2026\nName;Spring\n\nid;name;sell_price\nnail;Rusty Nail;5\npelt;Pelt;12",
    "prose": 'id,name,sell_price,notes\nnail,Rusty Nail,5,"Old.\nBent, red, dull, cheap"\npelt,Pelt,12\n',
    "joined": "id,name,sell_price\nnail,Rusty Nail,5\n\ufeffID,Name,Sell Price\npelt,Pelt,12\n",
    "notes": 'id,name,sell_price,Remarks,#owner\nnail,Rusty Nail,5,"too\ncheap, no?",art\npelt,Pelt,12\n',
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_reads_the_same_however_it_was_saved(form):
    rows, problems = read(FORMS[form])
    assert problems == []
    assert [tuple(row.cells[column] for column in COLUMNS) for row in rows] == ROWS


def test_a_row_has_the_line_on_which_an_editor_shows_it():
    rows, _ = read('Title\r\n\r\nid,name,sell_price\r\na,"two\r\nlines",1\r\n\r\nb,"x, y",2\r\n')
    assert [(row.line, row.cells["name"]) for row in rows] == [(4, "two\r\nlines"), (7, "x, y")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "sheet.csv: no header found; the first line should be id,name,sell_price"),
        ("nail,Nail,5\n", "sheet.csv: no header found"),
        ("id,name\n", "line 1: the header lacks these columns: sell_price"),
        ("id,name,sel_price\n", "did you mean sell_price?"),
        ("id,name,sell_price,colour\n", "line 1: unknown column 'colour'"),
        ("id,name,sell_price,Name\n", "line 1: there are two columns named name"),
        ("id,name,sell_price\na,Nail, rusty,5\n", "line 2: '5' is in a column with no header"),
        ("id,name,sell_price\na,Nail,1,500\n", "line 2: '1,500' may be one number or two cells"),
        ("id,name,sell_price,notes\na,Nail,1,500,\n", "line 2: '1,500' may be one number or two cells"),
        ("id,name,sell_price,notes,#x\na,Nail,1,500\n", "line 2: '1,500' may be one number or two cells"),
        ('id,name,sell_price,notes\na,A,1,"\nb,B,2,"\n', "line 2: a note seems to have swallowed"),
        ("id,name,sell_price\nname,id,sell_price\n", "line 2: repeats the header of line 1 in another order"),
        ('id,name,sell_price,notes\na,A,1,"open\nb,B,2,\n', "line 2: a note seems to have swallowed"),
        ("axe,Axe,7\nid,name,sell_price\n", "line 1: looks like data, but is above the header on line 2"),
        pytest.param('id,name,sell_price\na,"' + "x\n" * 70_000, "line 2: a cell is over", id="open quote"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused_with_the_cause(text, expected):
    rows, problems = read(text)
    assert rows == []
    assert expected in "\n".join(problems)


def test_the_list_of_problems_is_bounded_and_counts_the_rest():
    problems = Problems("sheet.csv")
    for number in range(80):
        problems.add(number, f"fault {number}")
    assert len(problems.messages()) == 51
    assert problems.messages()[-1] == "sheet.csv: and 30 more problems"


@pytest.mark.parametrize(
    ("number", "cells"),
    [
        (1500, ["1500", "+1500", "01500", "1500.0", "1500,00", "1500.000", "1,500.00", "1.500,00", "'1500"]),
        (
            1500,
            ["1 500", "1\u00a0500", "1\u202f500", "1'500", "1\u2019500", "1_500", "\uff11\uff15\uff10\uff10"],
        ),
        (1_000_000, ["1,000,000", "1.000.000", "10,00,000", "1 000 000,0"]),
        (1500, ["1.5E3", "1,5E+03", "1.500e3", "15e2", "150000E-2"]),
        (123_456_789_012, ["1.23456789012E+11", "1.23456789012E11"]),
        (0, ["0", "-0", "0.000"]),
        (-3, ["-3", "\u22123", "'-3", "-3.0"]),
        (9_007_199_254_740_991, ["9007199254740991", "9007199254740991.0"]),
    ],
)
def test_a_whole_number_is_read_in_any_notation_with_one_meaning(number, cells):
    assert [whole_number(cell, minimum=-5) for cell in cells] == [number] * len(cells)


@pytest.mark.parametrize(
    ("cause", "cells"),
    [
        ("ambiguous.*such as 1500$", ["1.500", "1,500"]),
        ("ambiguous.*such as 45000$", ["45.000", "45,000"]),
        ("scientific notation", ["1.23E+15", "1,23E+15", "1.23457E+11"]),
        ("not a whole number", ["1.5", "0,500", "1500.01", "1,500.5", "1.2345E3", "1e-999"]),
        (
            "not a number",
            ["NaN", "inf", "#REF!", "$5", "5%", "1,00,0", "1.000.00", "1 5", "--5", "-", "1e9999"],
        ),
        ("negative", ["-5"]),
        ("too large", ["9007199254740992", "1e999"]),
        ("too long", ["9" * 5000]),
    ],
)
def test_any_other_number_is_refused_with_the_cause(cause, cells):
    for cell in cells:
        with pytest.raises(CellError, match=cause):
            whole_number(cell)


@pytest.mark.rule("CAT-3", "IMP-1", "IMP-2")
@pytest.mark.parametrize(
    ("mark", "cell", "cents"),
    [
        ("point", "35,000", 3_500_000),
        ("point", "35.000", 3500),
        ("comma", "35,000", 3500),
        ("comma", "35.000", 3_500_000),
        ("comma", "1.234,5", 123_450),
        (None, "12,5", 1250),
        (None, "9.9999855E5", 99_999_855),
        (None, "90071992547409.91", 2**53 - 1),
        (None, "1.0000000000000000000000000000000001", Decimal("100.00000000000000000000000000000001")),
    ],
)
def test_a_number_with_decimals_is_read_exactly(mark, cell, cents):
    units = Notation(mark).units(cell, decimals=2)
    assert (units, type(units)) == (cents, type(cents))


@pytest.mark.parametrize(
    ("mark", "cells"), [("point", ["12,5", "1.000.000", "1,5E3"]), ("comma", ["12.5", "1,000,000"])]
)
def test_a_number_that_goes_against_the_stated_mark_is_refused(mark, cells):
    for cell in cells:
        with pytest.raises(CellError, match=f"is not written with a decimal {mark}.*--decimal"):
            Notation(mark, "--decimal {}").units(cell)


def test_yes_and_no_are_read_as_people_write_them():
    assert all(map(yes_or_no, ["yes", "Y", "TRUE", "x", "1"]))
    assert not any(map(yes_or_no, ["no", "N", "FALSE", "0", ""]))
    with pytest.raises(CellError, match="neither yes nor no"):
        yes_or_no("maybe")


def test_an_option_is_read_in_any_case_and_a_near_miss_gets_a_suggestion():
    assert one_of("EPIC", ("rare", "epic")) == "epic"
    with pytest.raises(CellError, match="did you mean epic"):
        one_of("Epik", ("rare", "epic"))


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1+1"])
def test_an_exported_cell_never_becomes_a_formula(cell):
    assert as_text(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["", "quest", "a=b", "12"])
def test_a_harmless_cell_is_exported_unchanged(cell):
    assert as_text(cell) == cell


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text('ab1,;\t"\n é').map(str.strip), max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_csv_writer_quotes_is_read_back(names, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([COLUMNS, *(("a", name, "1") for name in names)])
    rows, problems = read(file.getvalue())
    assert problems == []
    assert [row.cells["name"] for row in rows] == names
