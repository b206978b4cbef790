"""The checked values that commands are made of."""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, WithJsonSchema

MAX_AMOUNT = 2**53 - 1
"""The largest integer that JavaScript reads exactly."""
MAX_KEY_CHARS = 200

EXAMPLE_CURRENCY = "example_currency"
"""Stands in examples. The gateway puts the world's main currency in its place, so that they can be tried."""

# Neither pydantic nor every client can look ahead, so the patterns leave the lengths to be checked apart.
ASSET_ID = r"[_.:-]*[A-Za-z0-9][A-Za-z0-9_.:-]*"
MAX_ASSET_ID_CHARS = 64
ASSET_ID_FORM = "1 to 64 of A-Z a-z 0-9 _ - . : with a letter or digit among them"
PLAYER_ID = r"(?:[_.:@|+=-] ?)*[A-Za-z0-9](?: ?[A-Za-z0-9_.:@|+=-])*"
MAX_PLAYER_ID_CHARS = 128
PLAYER_ID_FORM = (
    "1 to 128 of A-Z a-z 0-9 _ - . : @ | + = and single inner spaces, with a letter or digit among them"
)
HANDLE = r"[A-Za-z0-9][A-Za-z0-9_.:@|-]{0,63}"
"""A guild's id, or the name of a `world:` account."""
WORD = r"[a-z][a-z0-9_]{0,63}"
ONE_LINE = r"^[^\x00-\x1f\x7f]*$"

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d(:\d\d(\.\d+)?)?([Zz]|[+-]\d\d:?\d\d)", re.ASCII)
_PLAYER_ID = re.compile(PLAYER_ID)


def is_player_id(text: str) -> bool:
    return len(text) <= MAX_PLAYER_ID_CHARS and _PLAYER_ID.fullmatch(text) is not None


def _spelled_out(time: object) -> object:
    """Pydantic would take "2030" for that many seconds after 1970."""
    if not isinstance(time, str):
        return time
    if not _RFC_3339.fullmatch(time):
        raise ValueError("a time is written like 2030-01-07T12:00:00Z")
    return datetime.fromisoformat(time.upper())


def _in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC)
    except OverflowError:
        raise ValueError("the time is outside the years 1 to 9999") from None


def _without_nan(metadata: dict[str, Any]) -> dict[str, Any]:
    try:
        json.dumps(metadata, allow_nan=False)
    except ValueError:
        raise ValueError("NaN and infinite numbers are not JSON") from None
    return metadata


Amount = Annotated[int, Field(ge=1, le=MAX_AMOUNT, examples=[100])]
Sum = Annotated[int, WithJsonSchema({"type": "number", "format": "bigint", "multipleOf": 1})]
"""A total, which has no bound. Generators give an `integer` 64 bits at most, and a `number` a decimal."""
Name = Annotated[str, Field(pattern=f"^{WORD}$")]
"""Of something in the rules, or of a kind of event."""
AssetId = Annotated[
    str, Field(pattern=f"^{ASSET_ID}$", max_length=MAX_ASSET_ID_CHARS, examples=[EXAMPLE_CURRENCY])
]
PlayerId = Annotated[str, Field(pattern=f"^{PLAYER_ID}$", max_length=MAX_PLAYER_ID_CHARS, examples=["alice"])]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
"""An id that Tallyhold gave out."""
RequestKey = Annotated[
    str, Field(min_length=1, max_length=MAX_KEY_CHARS, pattern=ONE_LINE, examples=["quest-7-alice"])
]
Label = Annotated[str, Field(min_length=1, max_length=200, pattern=ONE_LINE)]
Note = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"^[^\x00]*$", examples=["Paid in error"])]
Time = Annotated[AwareDatetime, AfterValidator(_in_utc)]
GivenTime = Annotated[Time, BeforeValidator(_spelled_out)]
"""A time in a request, with any offset."""
Metadata = Annotated[dict[str, Any], AfterValidator(_without_nan)]
