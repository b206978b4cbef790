"""The raffle, as docs/add-a-system.md shows it."""

import re

from tests.manual.pages import ROOT, fences

RAFFLE = ROOT / "examples/raffle"


def files_of_the_guide():
    """The text of each block whose first line names a file, by that name."""
    found = (re.fullmatch(r"# (\S+)\n(.*)", text, re.DOTALL) for _, text in fences("docs/add-a-system.md"))
    return dict(each.groups() for each in found if each)
