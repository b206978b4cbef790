"""Telling a person what is wrong with a file that they wrote."""

import difflib
from collections.abc import Collection

MAX_PROBLEMS = 50


class Problems:
    """What is wrong with one file, gathered so that it can all be mended in one go."""

    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self._messages: list[str] = []
        self.count = 0

    def add(self, line: int | None, cause: str) -> None:
        self.count += 1
        if self.count <= MAX_PROBLEMS:
            place = self._file_name if line is None else f"{self._file_name}, line {line}"
            self._messages.append(f"{place}: {cause}")

    def messages(self) -> list[str]:
        unlisted = self.count - len(self._messages)
        return self._messages + ([f"{self._file_name}: and {unlisted} more problems"] if unlisted else [])


def choices_hint(word: str, options: Collection[str]) -> str:
    """The nearest option to a mistyped word, or else all of them."""
    close = difflib.get_close_matches(word[:100].casefold(), options, n=1)
    return f"did you mean {close[0]}?" if close else f"the choices are {', '.join(options)}"


def quoted(value: str) -> str:
    """A value fit for a message: short, on one line, and with no codes that a terminal would obey."""
    return repr(value if len(value) <= 70 else value[:67] + "...")
