"""Victory points (BAT-10) and the order of the guilds (BAT-11).

Between two changes to what a guild holds, every hour pays it the same. So points are added up only at such
a change and when they are read: an hour writes nothing, and none can be missed or paid twice.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from tallyhold_contracts.battlefield import BattlefieldOpened

_HOUR = timedelta(hours=1)


class Score(NamedTuple):
    provinces: int
    points_per_hour: int = 0
    points: int = 0


class Scores(NamedTuple):
    """As they stood once `hours` full hours were paid."""

    hours: int
    guilds: dict[str, Score]
    """In the order of the draw."""

    def at(self, now: datetime, field: BattlefieldOpened) -> "Scores":
        hours = _hours_paid(now, field)
        unpaid = hours - self.hours
        return Scores(
            hours,
            {
                guild: score._replace(points=score.points + unpaid * score.points_per_hour)
                for guild, score in self.guilds.items()
            },
        )

    def gaining(self, guild: str, provinces: int, points_per_hour: int) -> "Scores":
        was = self.guilds[guild]
        score = Score(was.provinces + provinces, was.points_per_hour + points_per_hour, was.points)
        return Scores(self.hours, self.guilds | {guild: score})

    def ranked(self) -> list[tuple[str, Score]]:
        """The sort is stable, so a full tie goes to the earlier place in the draw."""
        return sorted(self.guilds.items(), key=lambda entry: (-entry[1].points, -entry[1].provinces))


def next_points_at(now: datetime, field: BattlefieldOpened) -> datetime | None:
    time = field.first_points_at + _hours_paid(now, field) * _HOUR
    return time if time <= field.draw.ends_at else None


def _hours_paid(now: datetime, field: BattlefieldOpened) -> int:
    """An hour is paid before anything else that happens at that very instant."""
    return max(0, (min(now, field.draw.ends_at) - field.first_points_at) // _HOUR + 1)
