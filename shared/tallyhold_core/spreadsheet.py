"""CSV as people save or type it, and as a spreadsheet can safely open it.

The reader forgives every difference of form that leaves one meaning, and refuses what could have two.
"""

import csv
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.problems import MAX_PROBLEMS, Problems, choices_hint, quoted

MAX_HEADER_ROW = 50
MAX_WHOLE_NUMBER = MAX_AMOUNT

_T = TypeVar("_T")
_Option = TypeVar("_Option", bound=str)

_SEPARATORS = ",;\t"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_NOTE_TITLES = frozenset({"note", "comment", "remark"})
_SPLIT_NUMBER = re.compile(r"-?[1-9][0-9]{0,2},[0-9]{3}(?:\.0+)?")

_MAX_NUMBER_CHARS = 64
_AMBIGUOUS_NUMBER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SCIENTIFIC_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?[eE][+-]?[0-9]+")
# Groups are of three digits (1,000,000), or of two before the last three as in India (10,00,000).
_NUMBER = re.compile(
    r"""(?P<whole> [0-9]+ | [1-9][0-9]{0,2} (?P<mark>[.,'_\ ]) (?:[0-9]{3}(?P=mark))* [0-9]{3}
                          | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3} )
        (?: (?!(?P=mark)) [.,] (?P<fraction>[0-9]+) )?""",
    re.VERBOSE,
)
_TYPESET_SIGNS = str.maketrans("\u2212\u2013\u2019\u00a0\u202f\u2009", "--'   ")

_YES = frozenset({"yes", "y", "true", "t", "x", "1", "1.0", "\u2713", "\u2714"})
_NO = frozenset({"no", "n", "false", "f", "0", "0.0", ""})


class CellError(ValueError):
    """Why a cell cannot be read, in words that follow its column and value: "is not a number"."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: Mapping[str, str]
    problems: Problems

    def optional(self, column: str, parse: Callable[[str], _T]) -> _T | None:
        """The cell's value; None if it is empty, or wrong and so recorded as a problem."""
        cell = self.cells[column]
        if not cell:
            return None
        try:
            return parse(cell)
        except CellError as error:
            self.refuse(f"{column} {quoted(cell)} {error}")
            return None

    def required(self, column: str, parse: Callable[[str], _T]) -> _T | None:
        """As `optional`, but an empty cell is a problem too."""
        if not self.cells[column]:
            self.refuse(f"{column} is empty")
        return self.optional(column, parse)

    def refuse(self, cause: str) -> None:
        self.problems.add(self.line, cause)


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    width: int
    places: Mapping[str, int]
    note_places: frozenset[int]


def read_rows(
    text: str, columns: Sequence[str], problems: Problems, optional: Collection[str] = ()
) -> Iterator[Row]:
    """The rows under the header that names `columns`. What cannot be read goes to `problems` instead.

    The first of `columns` is the one that identifies a row. A column of notes is passed over. An
    `optional` column that the header lacks is read as empty.
    """
    text = text.removeprefix("\ufeff")
    header = _read_header(text, columns, optional, problems)
    if header is None:
        return
    for line, cells in _records(text, header.separator, problems):
        if line == header.line or not any(cells):
            continue
        values = {name: cells[place] if place < len(cells) else "" for name, place in header.places.items()}
        if line < header.line:
            if _is_data(values[columns[0]], cells):
                problems.add(line, f"looks like data, but is above the header on line {header.line}; move it")
        elif cause := _misalignment(cells, header):
            problems.add(line, cause)
        else:
            yield Row(line, dict.fromkeys(optional, "") | values, problems)


def _is_data(identifier: str, cells: Sequence[str]) -> bool:
    """Sorting a sheet can move its header down, and the rows then above it must not be lost as titles."""
    filled = [cell for cell in cells if cell]
    return len(identifier.split()) == 1 and len(filled) >= 3 and any(map(_NUMBER.fullmatch, filled))


def _misalignment(cells: Sequence[str], header: _Header) -> str | None:
    """Why the cells of a row may not be under the columns that were meant."""
    for place, cell in enumerate(cells):
        is_note = place in header.note_places
        # An unquoted 1,500 pushes every later cell one column on, where each may well look valid.
        may_be_pushed = header.separator == "," and place > 0 and (is_note or len(cells) > header.width)
        if may_be_pushed and _SPLIT_NUMBER.fullmatch(number := f"{cells[place - 1]},{cell}"):
            return (
                f"{quoted(number)} may be one number or two cells; write numbers without commas, "
                "and give the line no more cells than the header"
            )
        if is_note:
            if any(part.count(header.separator) >= 2 for part in cell.splitlines()[1:]):
                return (
                    "a note seems to have swallowed the rows below it; close its quote, or make it one line"
                )
        elif cell and place not in header.places.values():
            return (
                f"{quoted(cell)} is in a column with no header; "
                f"delete it, or put double quotes around a cell that contains {header.separator!r}"
            )
    return None


def _records(text: str, separator: str, problems: Problems) -> Iterator[tuple[int, list[str]]]:
    """Each record's trimmed cells, with the line on which it starts."""
    lines = (match.group() for match in _LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        problems.add(line, f"a cell is over {csv.field_size_limit():,} characters; is a quote left open?")


def _find_header(text: str, columns: Sequence[str]) -> tuple[str, int, list[str]] | None:
    """The separator, line and cells of the early row that names most columns. Rows above it are titles."""
    stated = _SEPARATOR_LINE.match(text)
    wanted = {_key(column) for column in columns}
    best, best_score = None, 0
    for separator in stated.group(1) if stated else _SEPARATORS:
        for line, cells in islice(_records(text, separator, Problems("")), MAX_HEADER_ROW):
            score = len(wanted.intersection(map(_key, cells)))
            if score > best_score:
                best, best_score = (separator, line, cells), score
    return best


def _read_header(
    text: str, columns: Sequence[str], optional: Collection[str], problems: Problems
) -> _Header | None:
    found = _find_header(text, columns)
    if found is None:
        problems.add(None, f"no header found; the first line should be {','.join(columns)}")
        return None
    separator, line, titles = found
    by_key = {_key(column): column for column in columns}
    places: dict[str, int] = {}
    note_places: set[int] = set()
    count_before = problems.count
    for place, title in enumerate(titles):
        column = by_key.get(_key(title))
        if column in places:
            problems.add(line, f"there are two columns named {column}; delete one")
        elif column is not None:
            places[column] = place
        elif title.startswith("#") or _key(title).removesuffix("s") in _NOTE_TITLES:
            note_places.add(place)
        elif title:
            hint = choices_hint(title, columns) if problems.count < MAX_PROBLEMS else ""
            problems.add(line, f"unknown column {quoted(title)} (# before its name skips it); {hint}")
    if missing := [column for column in columns if column not in places and column not in optional]:
        problems.add(line, f"the header lacks these columns: {', '.join(missing)}")
    if problems.count > count_before:
        return None
    return _Header(line, separator, len(titles), places, frozenset(note_places))


def _key(words: str) -> str:
    """The same for "Sell Price", "SELL_PRICE" and "sellPrice"."""
    return re.sub(r"[\s_-]+", "", words).casefold()


def whole_number(cell: str, minimum: int = 0, maximum: int = MAX_WHOLE_NUMBER) -> int:
    """The integer in a cell, in any notation that can mean only that integer."""
    if len(cell) > _MAX_NUMBER_CHARS:
        raise CellError("is too long to be a number")
    signed = cell.translate(_TYPESET_SIGNS).removeprefix("'")
    digits = signed[1:] if signed.startswith(("+", "-")) else signed
    sign = "-" if signed.startswith("-") else ""
    if _AMBIGUOUS_NUMBER.fullmatch(digits):
        raise CellError(
            f"is ambiguous, as {digits[-4]!r} marks thousands in some countries and decimals in others; "
            f"write plain digits, such as {sign}{digits[:-4]}{digits[-3:]}"
        )
    if is_scientific(digits):
        raise CellError(
            "is in scientific notation, which drops digits; "
            "format the column as a number with no decimals, and save again"
        )
    match = _NUMBER.fullmatch(digits)
    if match is None:
        raise CellError("is not a number; write plain digits, such as 1500")
    if int(match["fraction"] or 0):
        raise CellError("is not a whole number")
    number = int(sign + re.sub(r"[^0-9]", "", match["whole"]))
    if number < minimum:
        raise CellError("is negative" if number < 0 <= minimum else f"is too small: the least is {minimum}")
    if number > maximum:
        raise CellError(f"is too large: the most is {maximum}")
    return number


def is_scientific(cell: str) -> bool:
    """Whether a cell looks like 1.23E+17, which is how a spreadsheet saves a long number."""
    return _SCIENTIFIC_NUMBER.fullmatch(cell) is not None


def yes_or_no(cell: str) -> bool:
    word = cell.casefold()
    if word not in _YES and word not in _NO:
        raise CellError("is neither yes nor no")
    return word in _YES


def one_of(cell: str, options: Collection[_Option]) -> _Option:
    """The option that a cell names, in any case."""
    word = cell.casefold()
    for option in options:
        if option == word:
            return option
    raise CellError(f"is unknown; {choices_hint(cell, options)}")


def as_text(cell: str) -> str:
    """The cell to write to a CSV so that a spreadsheet shows it, and never runs it as a formula."""
    runs = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + cell if runs else cell
