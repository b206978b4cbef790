import pytest

from tests.compatibility import intended
from tests.compatibility.intended import Intended, objections

CHANGELOG = "- Offers have no `price`.\n  Read `cost`."
GONE = "GET /offers answer.items[].price: is gone"
ENTRY = Intended("no `price`. Read `cost`", ["GET /offers *[].price: is gone"])


def test_every_intended_break_is_in_the_changelog_and_can_let_nothing_more_through():
    entries = intended.read()
    assert [each.changelog for each in entries if not each.is_in(intended.CHANGELOG.read_text())] == []
    assert [each.changelog for each in entries if not each.spent] == [], "run `make interfaces`"


def test_an_entry_lets_through_its_own_break_and_no_other():
    assert list(objections([GONE], [ENTRY], CHANGELOG)) == []
    assert list(objections([GONE, "GET /offers: is gone"], [ENTRY], CHANGELOG)) == ["GET /offers: is gone"]


@pytest.mark.parametrize("words", ["Offers are free", " "])
def test_an_entry_needs_its_line_in_the_changelog(words):
    (said,) = objections([GONE], [ENTRY._replace(changelog=words)], CHANGELOG)
    assert "CHANGELOG.md does not say" in said


def test_an_entry_cannot_lie_in_wait_for_a_break():
    (said,) = objections([], [ENTRY], CHANGELOG)
    assert "no break matches" in said


def test_an_entry_works_once(tmp_path):
    file = tmp_path / "intended.toml"
    file.write_text(f'# Why.\n[[break]]\nchangelog = "{ENTRY.changelog}"\npatterns = {ENTRY.patterns}\n')

    intended.spend(file)

    assert file.read_text().startswith("# Why.\n")
    assert intended.read(file) == [ENTRY._replace(spent=True)]
    assert list(objections([GONE], intended.read(file), CHANGELOG)) == [GONE]
