"""What the league knows, and how each event changes it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple, TypeVar, assert_never

from tallyhold_contracts.league import (
    BattlefieldDrawn,
    EnlistmentChanged,
    FinalPlace,
    GuildEntered,
    GuildStruckOff,
    PartDrawn,
    PartPlanned,
    Prize,
    RecountStepped,
    Recruit,
    RecruitNoted,
    ResultRecorded,
    SeasonBattlefield,
    SeasonCorrected,
    SeasonRewardClaimed,
    SeasonStarted,
    SeasonTerms,
    StartingPointsSet,
    TechnologyRequired,
)
from tallyhold_core.service import Draft, Entity, Index, Row

T = TypeVar("T")

LeagueEvent = (
    GuildEntered
    | EnlistmentChanged
    | GuildStruckOff
    | RecruitNoted
    | TechnologyRequired
    | RecountStepped
    | StartingPointsSet
    | SeasonStarted
    | SeasonCorrected
    | PartPlanned
    | PartDrawn
    | BattlefieldDrawn
    | ResultRecorded
    | SeasonRewardClaimed
)

WORLD = "world"
"""The key of each entity of which there is only one."""
ROLL_PAGE_GUILDS = 256
STARTING_ERA = ""
"""Stands for the era of a member whom the game has given none."""


class Contender(NamedTuple):
    """A guild. It counts its members, so that a draw does not have to load them."""

    id: str
    name: str
    number: int
    """How many guilds were founded before it."""
    eras: dict[str, int]
    qualified: int = 0
    points: int = 0
    enlisted: bool = True
    closed: bool = False
    season: int | None = None
    """The last in which it had a battlefield."""
    battlefield: str | None = None


class Calendar(NamedTuple):
    """Where the seasons have got to. Before the first, `season` is 0."""

    season: int = 0
    next_starts_at: datetime | None = None
    results_awaited: int = 0
    championship: int = 0
    championship_seasons: int = 0
    parts_left: int = 0
    """Of the latest draw."""
    recounts: int = 0
    """Those that are under way."""


class Recount(NamedTuple):
    """The next step of checking every member for a technology."""

    next_guild: int
    due: datetime


class Fixture(NamedTuple):
    """A battlefield whose result has not come."""

    position: int
    drawn: BattlefieldDrawn


class Earned(NamedTuple):
    prize: Prize
    claimed: bool = False


BATTLEFIELDS: Index[SeasonBattlefield] = Index("battlefields", SeasonBattlefield)
UNCLAIMED: Index[Prize] = Index("unclaimed", Prize)


def _unclaimed_rows(key: tuple[str, int], earned: Earned | None) -> Iterator[Row]:
    if earned and not earned.claimed:
        yield UNCLAIMED.row(key, earned.prize)


def _next_draw(calendar: Calendar) -> datetime | None:
    """It waits for every result (LEA-6), and may then be in the past."""
    waits = calendar.results_awaited or calendar.parts_left or calendar.recounts
    return None if waits else calendar.next_starts_at


GUILDS_ENTERED: Entity[int] = Entity("guilds_entered", int, blank=0)
ROLL: Entity[dict[str, int | None]] = Entity("roll", dict[str, int | None], blank={})
"""Every guild, oldest first, with its points if a draw would take it, so that a draw loads no contender to
order them. It is in numbered pages, so that no event rewrites it all."""
CONTENDER: Entity[Contender | None] = Entity("contender", Contender | None, blank=None)
ROSTER: Entity[tuple[str, ...]] = Entity("roster", tuple[str, ...], blank=())
RECRUIT: Entity[Recruit | None] = Entity("recruit", Recruit | None, blank=None)
TECHNOLOGY: Entity[str] = Entity("technology", str, blank="")
RECOUNT: Entity[Recount | None] = Entity(
    "recount", Recount | None, blank=None, due=lambda recount: recount.due if recount else None
)
"""By the position of the step before."""
PART: Entity[PartPlanned | None] = Entity("part", PartPlanned | None, blank=None)
PART_DUE: Entity[datetime | None] = Entity("part_due", datetime | None, blank=None, due=lambda time: time)
"""By part, for the one whose turn it is."""
CALENDAR: Entity[Calendar] = Entity("calendar", Calendar, blank=Calendar(), due=_next_draw)
SEASON: Entity[SeasonStarted | None] = Entity("season", SeasonStarted | None, blank=None)
CORRECTED: Entity[bool] = Entity("corrected", bool, blank=False)
"""Both by number."""
FIXTURE: Entity[Fixture | None] = Entity("fixture", Fixture | None, blank=None)
EARNED: Entity[Earned | None] = Entity("earned", Earned | None, blank=None, rows=_unclaimed_rows)
"""By player and season, and not by guild, so that changing guild brings no second reward."""

ENTITIES = (
    GUILDS_ENTERED,
    ROLL,
    CONTENDER,
    ROSTER,
    RECRUIT,
    TECHNOLOGY,
    RECOUNT,
    PART,
    PART_DUE,
    CALENDAR,
    SEASON,
    CORRECTED,
    FIXTURE,
    EARNED,
)


def evolve(draft: Draft, event: LeagueEvent) -> None:
    match event:
        case GuildEntered():
            number = draft[GUILDS_ENTERED, WORLD]
            draft[GUILDS_ENTERED, WORLD] = number + 1
            page = (number // ROLL_PAGE_GUILDS,)
            draft[ROLL, page] = draft[ROLL, page] | {event.guild: None}
            draft[CONTENDER, event.guild] = Contender(event.guild, event.name, number, eras={})
        case EnlistmentChanged():
            _change(draft, event.guild, enlisted=event.enlisted)
        case GuildStruckOff():
            _change(draft, event.guild, closed=True)
        case RecruitNoted():
            _count(draft, event.player, draft[RECRUIT, event.player], -1)
            _count(draft, event.player, event.recruit, +1)
            draft[RECRUIT, event.player] = event.recruit
            if event.recruit and event.recruit.frozen is None:
                _recount_after_upgrade(draft)
        case TechnologyRequired():
            draft[TECHNOLOGY, WORLD] = event.technology
        case RecountStepped():
            _step_recount(draft, event)
        case StartingPointsSet():
            _change(draft, event.guild, points=event.points)
        case SeasonStarted():
            _start_season(draft, event)
        case SeasonCorrected():
            _correct_season(draft, event.terms)
        case PartPlanned():
            _plan_part(draft, event)
        case PartDrawn():
            _end_part(draft, event.part)
        case BattlefieldDrawn():
            _add_battlefield(draft, event)
        case ResultRecorded():
            _record_result(draft, event)
        case SeasonRewardClaimed():
            key = (event.player, event.season)
            draft[EARNED, key] = known(draft[EARNED, key])._replace(claimed=True)
        case _:
            assert_never(event)


def known(entity: T | None) -> T:
    if entity is None:
        raise LookupError("the league's log names something that it never made")
    return entity


def _listed(drawn: BattlefieldDrawn, results: list[FinalPlace] | None = None) -> SeasonBattlefield:
    guilds = [guild.id for guild in drawn.guilds]
    return SeasonBattlefield(id=drawn.id, league=drawn.level, guilds=guilds, results=results)


def _change(draft: Draft, guild: str, **fields: Any) -> Contender:
    before = known(draft[CONTENDER, guild])
    changed = draft[CONTENDER, guild] = before._replace(**fields)
    if (points := _points_if_ready(changed)) != _points_if_ready(before):
        page = (changed.number // ROLL_PAGE_GUILDS,)
        draft[ROLL, page] = draft[ROLL, page] | {guild: points}
    return changed


def _points_if_ready(guild: Contender) -> int | None:
    """LEA-4. A guild that has closed has no member left to qualify it."""
    return guild.points if guild.enlisted and guild.qualified else None


def _without(ids: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(each for each in ids if each != gone)


def _count(draft: Draft, player: str, recruit: Recruit | None, step: int) -> None:
    if recruit is None:
        return
    guild, roster = known(draft[CONTENDER, recruit.guild]), draft[ROSTER, recruit.guild]
    eras = Counter(guild.eras) + Counter({recruit.era or STARTING_ERA: step})
    _change(draft, guild.id, eras=dict(eras), qualified=guild.qualified + step * recruit.qualified)
    draft[ROSTER, guild.id] = (*roster, player) if step > 0 else _without(roster, player)


def _start_season(draft: Draft, season: SeasonStarted) -> None:
    before = draft[CALENDAR, WORLD]
    counted = before.championship_seasons if season.championship == before.championship else 0
    draft[CALENDAR, WORLD] = Calendar(
        season.number, season.next_starts_at, 0, season.championship, counted + 1
    )
    draft[SEASON, (season.number,)] = season


def _correct_season(draft: Draft, terms: SeasonTerms) -> None:
    key, calendar = (terms.number,), draft[CALENDAR, WORLD]
    draft[SEASON, key] = known(draft[SEASON, key]).model_copy(update=dict(terms))
    draft[CORRECTED, key] = True
    if terms.number == calendar.season:
        draft[CALENDAR, WORLD] = calendar._replace(next_starts_at=terms.next_starts_at)


def _recount_after_upgrade(draft: Draft) -> None:
    """Release 0.1 did not note who is frozen, so its log ends with a recount due, which asks."""
    if draft[RECOUNT, (0,)] is None:
        draft[RECOUNT, (0,)] = Recount(0, draft.at)
        calendar = draft[CALENDAR, WORLD]
        draft[CALENDAR, WORLD] = calendar._replace(recounts=calendar.recounts + 1)


def _step_recount(draft: Draft, event: RecountStepped) -> None:
    calendar = draft[CALENDAR, WORLD]
    recounts = calendar.recounts
    if event.step is not None:
        draft[RECOUNT, (event.step,)] = None
        recounts -= 1
    if event.next_guild is not None:
        draft[RECOUNT, (draft.position,)] = Recount(event.next_guild, draft.at)
        recounts += 1
    draft[CALENDAR, WORLD] = calendar._replace(recounts=recounts)


def _plan_part(draft: Draft, planned: PartPlanned) -> None:
    calendar = draft[CALENDAR, WORLD]
    draft[CALENDAR, WORLD] = calendar._replace(parts_left=calendar.parts_left + 1)
    draft[PART, (planned.part,)] = planned
    if not calendar.parts_left:
        draft[PART_DUE, (planned.part,)] = draft.at


def _end_part(draft: Draft, part: int) -> None:
    calendar = draft[CALENDAR, WORLD]
    draft[CALENDAR, WORLD] = calendar._replace(parts_left=calendar.parts_left - 1)
    draft[PART, (part,)] = None
    draft[PART_DUE, (part,)] = None
    if calendar.parts_left > 1:
        draft[PART_DUE, (part + 1,)] = draft.at


def _await_results(draft: Draft, more: int) -> None:
    calendar = draft[CALENDAR, WORLD]
    draft[CALENDAR, WORLD] = calendar._replace(results_awaited=calendar.results_awaited + more)


def _add_battlefield(draft: Draft, drawn: BattlefieldDrawn) -> None:
    _await_results(draft, +1)
    draft[FIXTURE, drawn.id] = Fixture(draft.position, drawn)
    draft.add(BATTLEFIELDS, (drawn.season, draft.position), _listed(drawn))
    for guild in drawn.guilds:
        _change(draft, guild.id, season=drawn.season, battlefield=drawn.id)


def _record_result(draft: Draft, result: ResultRecorded) -> None:
    _await_results(draft, -1)
    position, drawn = known(draft[FIXTURE, result.battlefield])
    draft[FIXTURE, result.battlefield] = None
    places = [
        FinalPlace(place=each.place, guild=each.guild, change=each.change, points=each.points)
        for each in result.guilds
    ]
    draft.add(BATTLEFIELDS, (result.season, position), _listed(drawn, places))

    for each in result.guilds:
        guild = _change(draft, each.guild, points=each.points)
        prize = Prize(
            season=result.season, guild=guild.id, league=result.level, place=each.place, reward=each.reward
        )
        for player in each.players:
            draft[EARNED, (player, result.season)] = Earned(prize)
