"""Game time as the log stores it: whole microseconds since 1970, UTC."""

import time
from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def to_micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def from_micros(micros: int) -> datetime:
    return _EPOCH + micros * _MICROSECOND


def if_ahead(moment: datetime | None, now: datetime) -> datetime | None:
    """The end of a lock or a wait, unless it has come. At that very instant the wait is over."""
    return moment if moment and now < moment else None


def wall_clock() -> int:
    return time.time_ns() // 1000
