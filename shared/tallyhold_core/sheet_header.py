"""Finds a sheet's header, and which of its columns are ours (CAT-1, IMP-1)."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tallyhold_core.problems import MAX_OF_A_KIND, Problems, choices_hint, listed, quoted

_NOTE_TITLES = frozenset({"note", "comment", "remark"})
_SPACING = re.compile(r"[\s_\ufeff-]+")


@dataclass(frozen=True)
class Layout:
    """What is sought in a sheet."""

    columns: Sequence[str]
    """Ours. The first is the one that identifies a row."""
    optional: Collection[str] = ()
    titles: Mapping[str, str] = field(default_factory=dict)
    """The sheet's title for each column of ours that has another name there. An empty one is no column."""
    texts: Sequence[str] = ()
    """The titles of further columns, whose cells are kept as text."""
    skips_others: bool = False
    """Otherwise only a column of notes is skipped, and any other is refused."""
    way_out: Callable[[Sequence[str], Sequence[str]], str] | None = None
    """What to write so that a header is taken, given the columns that it lacks and its unknown titles."""
    is_of_0_1: bool = False
    """Whether that release took the sheet. Its rows then need no new check, and a repeated header is one."""

    def sought(self) -> dict[str, str]:
        """The title of each column of ours. One that is given to a column is not taken for its namesake."""
        given = set(map(title_key, self.titles.values()))
        own = {column: column for column in self.columns if title_key(column) not in given}
        return {column: title for column, title in {**own, **self.titles}.items() if title}


@dataclass(frozen=True)
class Header:
    """It has no `places` if the sheet's was refused."""

    line: int = 0
    separator: str = ","
    titles: Sequence[str] = ()
    places: Mapping[str, int] = field(default_factory=dict)
    text_places: Mapping[str, int] = field(default_factory=dict)
    note_places: Sequence[int] = ()
    untitled_places: Sequence[int] = ()
    """Those that must be empty in every row."""
    skipped: tuple[str, ...] = ()
    """The titles of the columns that are not read."""


def title_key(title: str) -> str:
    """The same for "Sell Price", "SELL_PRICE" and "sellPrice"."""
    return _SPACING.sub("", title).casefold() or title


def read_header(
    early_rows: Iterable[tuple[str, int, list[str]]], layout: Layout, problems: Problems
) -> Header:
    """The header is the early row that names most columns. Rows above it are titles."""
    sought, rows = layout.sought(), list(early_rows)
    wanted = set(map(title_key, (*sought.values(), *layout.texts)))
    needed = [column for column in layout.columns if column not in layout.optional]

    def known(cells: Sequence[str]) -> int:
        return len(wanted.intersection(map(title_key, cells)))

    separator, line, titles = max(rows, key=lambda row: known(row[2]), default=(",", 1, []))
    if not known(titles):
        widest = max(([cell for cell in cells if cell] for _, _, cells in rows), key=len, default=[])
        first_line = ",".join([*(sought.get(column, column) for column in needed), *layout.texts])
        advice = _way_out(layout, needed, widest) if widest else ""
        problems.add(None, f"no header found; the first line should be {first_line}{advice}")
        return Header()

    faults: list[tuple[str, str]] = []
    places = _places(sought, titles, faults, named=layout.titles)
    text_places = _places({title: title for title in layout.texts}, titles, faults, named=layout.texts)
    taken = {*places.values(), *text_places.values()}
    others = {place: title for place, title in enumerate(titles) if title and place not in taken}
    notes = [place for place, title in others.items() if _is_note(title)]
    strangers = [title for title in others.values() if not _is_note(title) and title_key(title) not in wanted]
    if not layout.skips_others:
        for number, title in enumerate(strangers):
            hint = choices_hint(title, layout.columns) if number < MAX_OF_A_KIND else ""
            hint = hint if number == 0 or hint.endswith("?") else ""
            faults.append(
                (
                    f"unknown column {quoted(title)} (# before its name skips it); {hint}".rstrip("; "),
                    "unknown column",
                )
            )
    missing = [column for column in needed if column not in places and not layout.titles.get(column)]
    if missing:
        faults.append((f"the header lacks these columns: {', '.join(missing)}", ""))
    for cause, kind in faults:
        problems.add(line, cause, kind)
    if layout.way_out and strangers and (missing or not layout.skips_others):
        problems.add(line, layout.way_out(missing, strangers))
    if faults:
        return Header()
    untitled = [] if layout.skips_others else [place for place, title in enumerate(titles) if not title]
    return Header(line, separator, titles, places, text_places, notes, untitled, tuple(others.values()))


def _places(
    sought: Mapping[str, str], titles: Sequence[str], faults: list[tuple[str, str]], named: Collection[str]
) -> dict[str, int]:
    """Where each is. One that the user `named` must be there, and its exact spelling settles a tie."""
    by_key: dict[str, list[int]] = {}
    for place, title in enumerate(titles):
        by_key.setdefault(title_key(title), []).append(place)
    places = {}
    for column, title in sought.items():
        found = by_key.get(title_key(title), [])
        if column in named:
            found = [place for place in found if titles[place] == title] or found
        if len(found) > 1:
            faults.append((f"there are two columns named {title}; delete or rename one", ""))
        if found:
            places[column] = found[0]
        elif column in named:
            present = listed([quoted(each) for each in titles if each])
            faults.append((f"the header has no column {quoted(title)}; it has {present}", ""))
    return places


def _is_note(title: str) -> bool:
    return title.startswith("#") or title_key(title).removesuffix("s") in _NOTE_TITLES


def _way_out(layout: Layout, missing: Sequence[str], strangers: Sequence[str]) -> str:
    return f"; or {layout.way_out(missing, strangers)}" if layout.way_out else ""
