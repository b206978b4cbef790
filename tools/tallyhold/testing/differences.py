"""Exact comparisons of messages, and failures that point at the field which differs."""

import difflib
import json
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python


def expect(what: str, expected: Sequence[object], actual: Sequence[object]) -> None:
    """Raise unless both have the same things in the same order, with the same types and fields."""
    __tracebackhide__ = True
    wanted, got = _lines(expected), _lines(actual)
    if wanted != got:
        lines = [line for line in difflib.ndiff(wanted, got) if not line.startswith("?")]
        raise AssertionError("\n".join([f"Not the expected {what} (- expected, + actual):", *lines]))


def _lines(things: Sequence[object]) -> list[str]:
    lines = []
    for thing in things:
        lines += [type(thing).__name__, *_fields("", to_jsonable_python(thing, by_alias=False))]
    return lines or ["nothing"]


def _fields(path: str, value: Any) -> list[str]:
    if value and isinstance(value, dict):
        return [line for name in sorted(value) for line in _fields(f"{path}.{name}", value[name])]
    if value and isinstance(value, list):
        return [line for place, each in enumerate(value) for line in _fields(f"{path}[{place}]", each)]
    return [f"    {path.removeprefix('.')} = {json.dumps(value, ensure_ascii=False)}"]
