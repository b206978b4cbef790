"""Where weeks, days and hours begin in server time, which is the time zone in `world.toml`."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def next_midnight(now: datetime, zone: ZoneInfo) -> datetime:
    """When the next day begins. If a clock change skips its midnight, that is the moment of the change."""
    today = now.astimezone(zone).date()
    starts = (datetime.combine(today + timedelta(days), time(), zone).astimezone(UTC) for days in (1, 2))
    # Clocks that go back across midnight bring yesterday back after today has begun.
    return next(start for start in starts if start > now)


def next_monday(now: datetime, zone: ZoneInfo) -> datetime:
    """When the next week begins."""
    start = next_midnight(now, zone)
    while start.astimezone(zone).weekday():
        start = next_midnight(start, zone)
    return start


def next_full_hour(now: datetime, zone: ZoneInfo) -> datetime:
    """When the zone's clocks next show a full hour. In India that is at half past in UTC."""
    clock = now.astimezone(zone)
    past = timedelta(minutes=clock.minute, seconds=clock.second, microseconds=clock.microsecond)
    return now.astimezone(UTC) - past + timedelta(hours=1)
