"""Writes the rows that an import did not pay, as a sheet that can be mended and imported in turn (IMP-3)."""

import csv
from collections.abc import Iterable
from pathlib import Path

from tallyhold.failures import CommandError
from tallyhold_core.cells import as_text
from tallyhold_core.sheet_header import Header

# They come first, since a faulty row may be wider than its header. A title that starts with # is skipped.
_OWN_TITLES = ("#line", "#cause")


def refuse_to_replace(path: Path, source: Path) -> None:
    """Only an earlier file of rejects is ever replaced."""
    if not path.exists():
        return
    with path.open("rb") as file:
        start = file.read(len(_OWN_TITLES[0]))
    if path.samefile(source) or start not in (b"", _OWN_TITLES[0].encode()):
        raise CommandError(f"{path} already exists, and would be lost; give --rejects another name")


def write_rejects(path: Path, header: Header, rejects: Iterable[tuple[int, list[str], list[str]]]) -> int:
    """Gives the number of rows written."""
    count = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=header.separator if header.separator in ";\t" else ",")
        writer.writerow([*_OWN_TITLES, *map(as_text, header.titles)])
        for line, causes, cells in rejects:
            writer.writerow([line, as_text(". ".join(causes)), *map(as_text, cells)])
            count += 1
    return count
