"""The projection of the world ranking and the championships (LEA-10)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tallyhold_contracts.league import (
    LEAGUES,
    GuildEntered,
    GuildStruckOff,
    ResultRecorded,
    SeasonStarted,
    StartingPointsSet,
)
from tallyhold_core.service import Entity, Index, Logged, Projection, Row, Tables
from tallyhold_league.state import WORLD, LeagueEvent, known


class Ranked(NamedTuple):
    """A guild's points, or its wins in a championship. Of two that are level, the lower `number` leads."""

    guild: str
    name: str
    number: int
    score: int
    closed: bool = False


RANKING: Index[Ranked] = Index("ranking", Ranked)
CHAMPIONS: Index[Ranked] = Index("champions", Ranked)


def _ranking_rows(_guild: str, points: Ranked | None) -> Iterator[Row]:
    if points and not points.closed:
        yield RANKING.row((-points.score, points.number), points)


def _champion_rows(key: tuple[int, str], wins: Ranked | None) -> Iterator[Row]:
    if wins:
        yield CHAMPIONS.row((key[0], -wins.score, wins.number), wins)


POINTS: Entity[Ranked | None] = Entity("points", Ranked | None, blank=None, rows=_ranking_rows)
"""By guild."""
WINS: Entity[Ranked | None] = Entity("wins", Ranked | None, blank=None, rows=_champion_rows)
"""By championship and guild."""
CHAMPIONSHIP: Entity[int] = Entity("championship", int, blank=0)
"""Under `WORLD`: the number of the latest."""


def _project(tables: Tables, batch: Sequence[Logged[LeagueEvent]]) -> None:
    for position, _, event in batch:
        match event:
            case GuildEntered(guild=guild):
                tables[POINTS, guild] = Ranked(guild, event.name, position, score=0)
            case GuildStruckOff(guild=guild):
                tables[POINTS, guild] = known(tables[POINTS, guild])._replace(closed=True)
            case StartingPointsSet(guild=guild):
                tables[POINTS, guild] = known(tables[POINTS, guild])._replace(score=event.points)
            case SeasonStarted():
                tables[CHAMPIONSHIP, WORLD] = event.championship
            case ResultRecorded():
                _record_result(tables, event)


def _record_result(tables: Tables, result: ResultRecorded) -> None:
    for each in result.guilds:
        points = tables[POINTS, each.guild] = known(tables[POINTS, each.guild])._replace(score=each.points)
        if result.played and each.place == 1 and result.level == LEAGUES[-1]:
            key = (tables[CHAMPIONSHIP, WORLD], each.guild)
            wins = tables[WINS, key] or points._replace(score=0)
            tables[WINS, key] = wins._replace(score=wins.score + 1)


RANKINGS = Projection(
    "rankings",
    [GuildEntered, GuildStruckOff, StartingPointsSet, SeasonStarted, ResultRecorded],
    [POINTS, WINS, CHAMPIONSHIP, RANKING, CHAMPIONS],
    _project,
)
