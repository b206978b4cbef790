"""The types with which a service describes its TOML file."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    ValidationError,
    ValidatorFunctionWrapHandler,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails, InitErrorDetails, PydanticCustomError

from tallyhold_contracts.values import WORD
from tallyhold_core.problems import MAX_PROBLEMS, choices_hint
from tallyhold_core.rules.assets import ASSET_ID, ASSET_ID_FORM

IDENTIFIER = re.compile(rf"{WORD}\Z")
IDENTIFIER_FORM = "1 to 64 of a-z, 0-9 and _, starting with a letter"

# Turning 1e999999999 into a fraction would take all the memory there is.
_MAX_RATIO_DIGITS = 40


def _exact(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | Decimal | Fraction):
        raise ValueError("must be a number without quotes, such as 3 or 0.85")
    if isinstance(value, Decimal):
        if not value.is_finite():
            raise ValueError("must be a finite number")
        if max(abs(value.adjusted()), len(value.as_tuple().digits)) > _MAX_RATIO_DIGITS:
            raise ValueError(f"must have at most {_MAX_RATIO_DIGITS} digits")
    return Fraction(value)


def _identifier(text: str) -> str:
    if not IDENTIFIER.match(text):
        raise ValueError(f"must be {IDENTIFIER_FORM}")
    return text


def _asset(text: str) -> str:
    if not ASSET_ID.match(text):
        raise ValueError(f"must be {ASSET_ID_FORM}")
    return text


def between(lowest: str, highest: str) -> AfterValidator:
    """Bounds for a `Ratio`, both included. They are text, so that they are exact and shown as written."""
    low, high = Decimal(lowest), Decimal(highest)

    def check(ratio: Fraction) -> Fraction:
        if not low <= ratio <= high:
            raise ValueError(f"must be from {low:,} to {high:,}")
        return ratio

    return AfterValidator(check)


def is_rising(steps: Iterable[int | Fraction]) -> bool:
    """Whether each is above the one before, as the thresholds of tiers must be."""
    return all(lower < higher for lower, higher in pairwise(steps))


Ratio = Annotated[Fraction, BeforeValidator(_exact)]
Identifier = Annotated[str, AfterValidator(_identifier)]
"""A name that the rules give to something of their own, such as an era."""
Asset = Annotated[str, AfterValidator(_asset)]
"""The id of a currency, an item or any other asset (WLD-5)."""


def _make_scalars_strict(schema: object, owner: type[BaseModel]) -> None:
    if isinstance(schema, list | tuple):
        for part in schema:
            _make_scalars_strict(part, owner)
    elif isinstance(schema, dict):
        kind = schema.get("type")
        if kind in ("int", "float", "bool", "str"):
            schema["strict"] = True
        elif kind == "model" and schema["cls"] is not owner:
            return  # Another model's schema is shared with its other users.
        # TOML keys are strings, even in a dict[int, ...].
        skipped = ("keys_schema", "default", "metadata") if isinstance(kind, str) else ()
        _make_scalars_strict([part for key, part in schema.items() if key not in skipped], owner)


class Section(BaseModel):
    """A table of a rule file. It takes no unknown field, and no value of another type: true is not 1."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        # pydantic's own strict mode would also refuse a TOML array for a tuple, and a string for an enum.
        schema = handler(source)
        _make_scalars_strict(schema, cls)
        return schema

    @model_validator(mode="wrap")
    @classmethod
    def _suggest_fields(cls, table: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(table)
        except ValidationError as error:
            fields = [field.alias or name for name, field in cls.model_fields.items()]
            details = [
                _with_hint(detail, fields if number < MAX_PROBLEMS else [])
                for number, detail in enumerate(error.errors())
            ]
            raise ValidationError.from_exception_data(error.title, details) from None


def _with_hint(detail: ErrorDetails, fields: list[str]) -> InitErrorDetails:
    message = detail["msg"]
    if detail["type"] == "extra_forbidden" and len(detail["loc"]) == 1:
        message = "unknown field" + (f"; {choices_hint(str(detail['loc'][0]), fields)}" if fields else "")
    error = PydanticCustomError(detail["type"], "{message}", {"message": message})
    return InitErrorDetails(type=error, loc=detail["loc"], input=detail["input"])
