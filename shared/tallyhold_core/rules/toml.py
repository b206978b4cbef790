"""Reads one TOML rule file into its model, over the defaults."""

import re
import tomllib
from decimal import Decimal
from itertools import groupby
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tallyhold_core.problems import Problems, quoted
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.files import RuleFiles, default_files, rules_package
from tallyhold_core.rules.layers import BASE

S = TypeVar("S", bound=BaseModel)

_SYNTAX_PLACE = re.compile(r" \(at (?:line (?P<line>\d+), column \d+|end of document)\)$")
_BARE_KEY = re.compile(r"[\w-]{1,70}")

# pydantic speaks of Python's types; the reader is looking at TOML.
_CAUSES = {
    "int_type": "must be a whole number, without quotes or a decimal point",
    "bool_type": "must be true or false, without quotes",
    "string_type": "must be text in double quotes",
    **dict.fromkeys(("tuple_type", "list_type", "set_type", "frozen_set_type"), "must be a list in [ ]"),
    **dict.fromkeys(("model_type", "dict_type"), "must be a table"),
    "missing": "is missing",
}


def read_toml(files: RuleFiles, name: str, model: type[S], package: str | None = None) -> S:
    """A missing file or top-level key takes the base's value or else the default, so older rules still load.

    The defaults are those of the package that defines `model`, unless another is named.
    """
    defaults = default_files(package or rules_package(model.__module__))
    return validated(table_of(files, name, defaults), name, model)


def validated(table: dict[str, Any], name: str, model: type[S]) -> S:
    """The table of the file of that name, as its model."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        problems = Problems(name)
        for detail in error.errors():
            problems.add(None, _describe(detail))
        raise RulesError(*problems.messages()) from None


def table_of(files: RuleFiles, name: str, defaults: RuleFiles) -> dict[str, Any]:
    """A file's top-level keys over those of its base and its default, not yet checked."""
    layers = defaults.get(name), files.get(BASE + name), files.get(name)
    texts = (text for text, _ in groupby(filter(None, layers)))
    return {key: value for text in texts for key, value in _parse(name, text).items()}


def _parse(name: str, text: str) -> dict[str, Any]:
    text = text.removeprefix("\ufeff")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        place = _SYNTAX_PLACE.search(str(error))
        line = min(int(place["line"]), len(lines)) if place and place["line"] else len(lines)
        cause = _SYNTAX_PLACE.sub("", str(error))[:200]
        shown = quoted(lines[line - 1].strip())
        raise RulesError(f"{name}, line {line}: {shown} is not valid TOML: {cause}") from None
    except RecursionError:
        raise RulesError(f"{name}: lists or tables are nested too deeply") from None
    except (ValueError, ArithmeticError):
        raise RulesError(f"{name}: holds a number with too many digits") from None


def _describe(detail: ErrorDetails) -> str:
    cause = _CAUSES.get(detail["type"]) or detail["msg"].removeprefix("Value error, ")
    cause = cause.replace("Input should", "must", 1)
    field = "".join(_step(part) for part in detail["loc"] if part != "[key]").removeprefix(".")
    value = _as_written(detail["input"]) if detail["type"] != "extra_forbidden" else ""
    if not field:
        return cause
    return f"{field} = {value}: {cause}" if value else f"{field}: {cause}"


def _step(part: int | str) -> str:
    """Entries of a list count from 1, as the person reading the file counts them."""
    if isinstance(part, int):
        return f"[{part + 1}]"
    return "." + (part if _BARE_KEY.fullmatch(part) else quoted(part))


def _as_written(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, Decimal) or (isinstance(value, int) and value.bit_length() < 128):
        return str(value).lower()[:70]
    return ""
