"""Where guilds stand: one guild's place, the world ranking and the championship (LEA-10)."""

from tallyhold_contracts.league import (
    Champion,
    GetLeagueGuild,
    GetPlacement,
    LeagueGuild,
    ListChampions,
    ListRanking,
    Placement,
    RankedGuild,
)
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, Reader, Span, State
from tallyhold_league import lineups, roll
from tallyhold_league.points import league_of
from tallyhold_league.ranking import CHAMPIONS, CHAMPIONSHIP, RANKING
from tallyhold_league.rules import LeagueRules
from tallyhold_league.state import CALENDAR, CONTENDER, SEASON, WORLD, Contender


def get_guild(state: State, query: GetLeagueGuild, context: Context[LeagueRules]) -> LeagueGuild:
    return shown(state, find_guild(state, query.id, context), context.rules)


def get_placement(state: State, query: GetPlacement, _context: Context[LeagueRules]) -> Placement:
    return _placement(state, state[CONTENDER, query.guild])


async def list_ranking(reader: Reader[LeagueRules], query: ListRanking) -> Page[RankedGuild]:
    def look(_state: State, context: Context[LeagueRules]) -> LeagueRules:
        roll.bring_up_to_date(context)
        return context.rules

    rules = await reader.look(look)
    found = await reader.page(Span(RANKING), query)
    return found.page(
        [
            RankedGuild(rank=rank, guild=guild, name=name, points=points, league=league_of(points, rules))
            for rank, (guild, name, _, points, _) in enumerate(found.rows, found.skipped + 1)
        ]
    )


async def list_champions(reader: Reader[LeagueRules], query: ListChampions) -> Page[Champion]:
    number = query.number or await reader.look(lambda state, _: state[CHAMPIONSHIP, WORLD])
    found = await reader.page(Span(CHAMPIONS, [(number,)]), query)
    return found.page(
        [
            Champion(rank=rank, championship=number, guild=guild, name=name, wins=wins)
            for rank, (guild, name, _, wins, _) in enumerate(found.rows, found.skipped + 1)
        ]
    )


def find_guild(state: State, guild: str, context: Context[LeagueRules]) -> Contender:
    roll.bring_up_to_date(context)
    found = state[CONTENDER, guild]
    if found is None or found.closed:
        raise NotFound(f"There is no guild {guild}.")
    return found


def _placement(state: State, guild: Contender | None) -> Placement:
    season = state[CALENDAR, WORLD].season or None
    battlefield = guild.battlefield if guild and guild.season == season else None
    if battlefield is None:
        lineups.refuse_while_drawing(state)
    return Placement(season=season, battlefield=battlefield)


def shown(state: State, guild: Contender, rules: LeagueRules) -> LeagueGuild:
    placement = _placement(state, guild)
    return LeagueGuild(
        **dict(placement),
        guild=guild.id,
        name=guild.name,
        points=guild.points,
        league=league_of(guild.points, rules),
        sitting_out_reason=None if placement.battlefield else _why_not_drawn(state, guild, rules),
    )


def _why_not_drawn(state: State, guild: Contender, rules: LeagueRules) -> str | None:
    season = state[SEASON, (state[CALENDAR, WORLD].season,)]
    if season and guild.id in season.sitting_out:
        return season.sitting_out_reason
    if not guild.enlisted:
        return "Its leader has opted out of the war."
    if not guild.qualified:
        return f"None of its members has the technology {rules.technology}."
    return "It was not ready for this season's draw, and will be in the next." if season else None
