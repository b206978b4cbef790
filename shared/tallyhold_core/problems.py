"""Telling a person what is wrong with a file that they wrote."""

import difflib
from collections import Counter
from collections.abc import Collection
from itertools import islice

MAX_PROBLEMS = 50
"""The most kinds of problem that are listed for a file."""
MAX_OF_A_KIND = 5

_MAX_CHOICES_SHOWN = 30
_MAX_CHOICES_COMPARED = 1000


class Problems:
    """What is wrong with one file, gathered by kind so that it can all be mended in one go (CAT-6)."""

    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self._firsts: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()
        self.count = 0

    def add(self, line: int | None, cause: str, kind: str = "") -> None:
        """`kind` is what like problems share, as in "price is negative". By default it is the whole cause."""
        self.count += 1
        kind = kind or cause
        if kind not in self._firsts and len(self._firsts) == MAX_PROBLEMS:
            return
        self._counts[kind] += 1
        if len(firsts := self._firsts.setdefault(kind, [])) < MAX_OF_A_KIND:
            place = self._file_name if line is None else f"{self._file_name}, line {line}"
            firsts.append(f"{place}: {cause}")

    def messages(self) -> list[str]:
        messages = []
        for kind, firsts in self._firsts.items():
            messages += firsts
            if (count := self._counts[kind]) > len(firsts):
                messages.append(f"{self._file_name}: {count:,} in all, of which those are the first: {kind}")
        if unlisted := self.count - self._counts.total():
            messages.append(f"{self._file_name}: and {unlisted:,} more problems")
        return messages


def choices_hint(word: str, options: Collection[str]) -> str:
    """The nearest option to a mistyped word, or else the options themselves."""
    word = word[:100].casefold()
    # Comparing it with each of a large catalog's ids would take seconds.
    start = word[:3] if len(options) > _MAX_CHOICES_COMPARED else ""
    alike = (option for option in options if option.casefold().startswith(start))
    by_folded = {option.casefold(): option for option in islice(alike, _MAX_CHOICES_COMPARED)}
    if close := difflib.get_close_matches(word, by_folded, n=1):
        return f"did you mean {by_folded[close[0]]}?"
    return f"the choices are {listed(options)}"


def listed(words: Collection[str]) -> str:
    """The words with commas between them, or the first of them if they are many."""
    unlisted = len(words) - _MAX_CHOICES_SHOWN
    return ", ".join(islice(words, _MAX_CHOICES_SHOWN)) + (f" and {unlisted:,} more" if unlisted > 0 else "")


def quoted(value: str) -> str:
    """A value fit for a message: short, on one line, and with no codes that a terminal would obey."""
    return repr(value if len(value) <= 70 else value[:67] + "...")
