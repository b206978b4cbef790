"""What one cell of a spreadsheet means: a number, a yes or no, or one of some options."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.problems import choices_hint

DecimalMark = Literal["point", "comma"]

_MAX_NUMBER_CHARS = 64
_MARKS = {"point": ".", "comma": ","}
_AMBIGUOUS_NUMBER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SCIENTIFIC_NUMBER = re.compile(
    r"(?P<whole>[0-9]+) (?: (?P<point>[.,]) (?P<fraction>[0-9]+) )? [eE] (?P<exponent>[+-]?[0-9]{1,3})",
    re.VERBOSE,
)
# Groups are of three digits (1,000,000), or of two before the last three as in India (10,00,000).
_NUMBER = re.compile(
    r"""(?P<whole> [0-9]+ | [1-9][0-9]{0,2} (?P<mark>[.,'_\ ]) (?:[0-9]{3}(?P=mark))* [0-9]{3}
                          | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3} )
        (?: (?!(?P=mark)) (?P<point>[.,]) (?P<fraction>[0-9]+) )?""",
    re.VERBOSE,
)
_NOT_DIGIT = re.compile(r"[^0-9]")
_TYPESET_SIGNS = str.maketrans("\u2212\u2013\u2019\u00a0\u202f\u2009", "--'   ")
# An East Asian keyboard types these.
_FULL_WIDTH = {ord(sign) + 0xFEE0: sign for sign in "0123456789+-.,"}
# From twelve digits on, a spreadsheet saves a number as it shows it: 123456789012 becomes 1.23457E+11.
_LEAST_SHORTENED_EXPONENT = 11

_YES = frozenset({"yes", "y", "true", "t", "x", "1", "1.0", "\u2713", "\u2714"})
_NO = frozenset({"no", "n", "false", "f", "0", "0.0", ""})
_FORMULA_STARTS = ("=", "+", "-", "@")


class CellError(ValueError):
    """Why a cell cannot be read, in words that follow its column and value: "is not a number; write ...".

    The first clause says what kind of fault it is, and so holds nothing of the cell's own.
    """

    @property
    def kind(self) -> str:
        return re.split(r"[,;:] ", str(self), maxsplit=1)[0]


class AmbiguousNumber(CellError):
    """One such as 35,000, in a sheet whose decimal mark is not stated."""


class NotANumber(CellError):
    """A cell in which no notation finds a number."""


@dataclass(frozen=True)
class Notation:
    """How a sheet writes its numbers (CAT-3). Without a `mark`, one that could mean two things is refused."""

    mark: DecimalMark | None = None
    setting: str = ""
    """How the sheet's owner states the mark, with {} in its place: "--decimal {}"."""

    def units(self, cell: str, decimals: int = 0) -> int | Decimal:
        """The cell's number in smallest units, exactly. It is an `int` if it is a whole number of them."""
        if len(cell) > _MAX_NUMBER_CHARS:
            raise CellError("is too long to be a number")
        if cell.isascii() and cell.isdigit():
            return int(cell + "0" * decimals)
        signed = cell.translate(_TYPESET_SIGNS).translate(_FULL_WIDTH).removeprefix("'")
        digits = signed[1:] if signed.startswith(("+", "-")) else signed
        sign = "-" if signed.startswith("-") else ""
        whole, fraction, exponent = self._parts(sign, digits)
        number = Decimal(f"{sign}{whole}.{fraction}E{exponent + decimals}")
        return int(number) if number == number.to_integral_value() else number

    def _parts(self, sign: str, digits: str) -> tuple[str, str, int]:
        """The digits before the decimal mark, those after it, and the exponent."""
        if _AMBIGUOUS_NUMBER.fullmatch(digits):
            before, mark, after = digits[:-4], digits[-4], digits[-3:]
            if self.mark is None:
                raise AmbiguousNumber(self._ambiguity(mark, sign + before + after))
            return (before, after, 0) if mark == _MARKS[self.mark] else (before + after, "", 0)
        match = _SCIENTIFIC_NUMBER.fullmatch(digits) or _NUMBER.fullmatch(digits)
        if match is None:
            raise NotANumber("is not a number; write plain digits, such as 1500")
        if self.mark and (
            match["point"] not in (None, _MARKS[self.mark]) or _MARKS[self.mark] in match["whole"]
        ):
            setting = self.setting.format(self.mark)
            raise CellError(f"is not written with a decimal {self.mark}; mend it, or change {setting}")
        fraction, exponent = match["fraction"] or "", int(match.groupdict().get("exponent", 0))
        if "E+" in digits and exponent >= _LEAST_SHORTENED_EXPONENT and exponent > len(fraction):
            raise CellError(
                "is in scientific notation, with which a spreadsheet drops the digits of a long number; "
                "format the column as a number, and save again"
            )
        return _NOT_DIGIT.sub("", match["whole"]), fraction, exponent

    def _ambiguity(self, mark: str, plain: str) -> str:
        cause = f"is ambiguous, as {mark!r} marks thousands in some countries and decimals in others; "
        if not self.setting:
            return f"{cause}write plain digits, such as {plain}"
        as_thousands, as_decimals = ("point", "comma") if mark == "," else ("comma", "point")
        return f"{cause}if it is {plain}, give {self.setting.format(as_thousands)}, and if not, {as_decimals}"


def whole_number(
    cell: str, minimum: int = 0, maximum: int = MAX_AMOUNT, notation: Notation = Notation()
) -> int:
    """The integer in a cell, in any notation that can mean only that integer."""
    number = notation.units(cell)
    if isinstance(number, Decimal):
        raise CellError("is not a whole number")
    check_range(number, minimum, maximum)
    return number


def check_range(units: int | Decimal, minimum: int = 0, maximum: int = MAX_AMOUNT, decimals: int = 0) -> None:
    if units < minimum:
        raise CellError("is negative" if units < 0 <= minimum else f"is too small: the least is {minimum}")
    if units > maximum:
        raise CellError(f"is too large: the most is {Decimal(maximum).scaleb(-decimals):f}")


def too_fine(asset: str, decimals: int) -> str:
    """The fault of an amount that is not a whole number of an asset's smallest units."""
    return f"has too many decimals, as {asset} has {decimals}" if decimals else "is not a whole number"


def is_number(cell: str) -> bool:
    """Whether a cell looks like a number with no sign, in any country."""
    return _NUMBER.fullmatch(cell) is not None


def is_scientific(cell: str) -> bool:
    """Whether a cell looks like 1.23E+17, which is how a spreadsheet saves a long number."""
    return _SCIENTIFIC_NUMBER.fullmatch(cell) is not None


def yes_or_no(cell: str) -> bool:
    word = cell.casefold()
    if word not in _YES and word not in _NO:
        raise CellError("is neither yes nor no")
    return word in _YES


def one_of(cell: str, options: Collection[str], way_out: str = "") -> str:
    """The option that a cell names, in any case."""
    word = cell.casefold()
    for option in options:
        if option.casefold() == word:
            return option
    hint = f"{choices_hint(cell, options)} " if options else ""
    raise CellError(f"is unknown; {hint}{way_out}".rstrip())


def as_text(cell: str) -> str:
    """The cell to write to a CSV so that a spreadsheet shows it, and never runs it as a formula."""
    runs = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return "'" + cell if runs else cell


def as_id(cell: str) -> str:
    """The id in a cell, without the apostrophe that keeps it from being a number or a formula."""
    return cell.removeprefix("'")
