"""Checks that span fields or files. Each yields causes, and `refuse` reports them all at once."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from tallyhold_core.problems import MAX_PROBLEMS, Problems, choices_hint, quoted
from tallyhold_core.rules.errors import RulesError


def refuse(file_name: str, causes: Iterable[str]) -> None:
    """Raise a `RulesError` that lists the causes, if there are any."""
    problems = Problems(file_name)
    for cause in causes:
        problems.add(None, cause)
    if problems.count:
        raise RulesError(*problems.messages())


def unknown(field: str, names: Iterable[str | None], what: str, known: Collection[str]) -> Iterator[str]:
    """A cause for each name in a field that is not among `known`. None names nothing."""
    strangers = (name for name in names if name is not None and name not in known)
    # A hint takes time, and no more than these would be shown.
    for name in islice(strangers, MAX_PROBLEMS):
        yield f"{field}: {quoted(name)} is not {what}; {choices_hint(name, known)}"
