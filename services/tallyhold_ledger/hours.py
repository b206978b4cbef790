"""The ledger keeps its totals by the hours since 1970, in UTC."""

from datetime import UTC, datetime, timedelta

HOUR_MICROS = 3600 * 10**6

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_HOUR = timedelta(hours=1)
_LAST_HOUR = (datetime.max.replace(tzinfo=UTC) - _EPOCH) // _HOUR
_FIRST_HOUR = (datetime.min.replace(tzinfo=UTC) - _EPOCH) // _HOUR


def hour_key(time: datetime) -> int:
    return (time - _EPOCH) // _HOUR


def hour_from(time: datetime) -> int:
    """The first hour that does not start before a time."""
    return -((_EPOCH - time) // _HOUR)


def start_of(hour: int) -> datetime:
    return _EPOCH + max(_FIRST_HOUR, min(hour, _LAST_HOUR)) * _HOUR
