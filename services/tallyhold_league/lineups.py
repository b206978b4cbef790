"""Turns a draw into battlefields, a part to a commit.

One decision settles who plays whom, and for what. Making each battlefield takes far longer, and a writer that
did so for a large world in one go would lose its lease, as would each standby after it.
"""

from tallyhold_contracts.guilds import GetGuildTerms, GuildTerms
from tallyhold_contracts.league import (
    BattlefieldDrawn,
    DrawnGuild,
    Lineup,
    PartDrawn,
    PartPlanned,
    SeasonStarted,
)
from tallyhold_contracts.messages import Event
from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.service import Context, Decision, State
from tallyhold_league import points
from tallyhold_league.draw import Entrant
from tallyhold_league.rules import LeagueRules
from tallyhold_league.state import (
    CALENDAR,
    CONTENDER,
    FIXTURE,
    PART,
    SEASON,
    STARTING_ERA,
    WORLD,
    Contender,
    known,
)

PART_BATTLEFIELDS = 500


def line_up(guilds: list[Entrant], context: Context[LeagueRules]) -> Lineup:
    rules = context.rules
    level, changes = points.league_of(guilds[0].points, rules), points.changes_by_place(len(guilds), rules)
    return Lineup(
        id=context.new_id(),
        level=level,
        guilds=[guild.id for guild in guilds],
        underdogs=[guild.id for guild in guilds if points.is_underdog(guild.points, level, rules)],
        changes=changes,
        underdog_changes=points.underdog_changes(changes, rules),
    )


def begin(
    state: State, season: SeasonStarted, lineups: list[Lineup], terms: GuildTerms, technology: str
) -> list[Event]:
    """The battlefields of the first part, and the plans of the others."""
    first, *others = (
        PartPlanned(part=part, technology=technology, lineups=lineups[start : start + PART_BATTLEFIELDS])
        for part, start in enumerate(range(0, len(lineups) or 1, PART_BATTLEFIELDS))
    )
    return [*_battlefields(state, season, first, terms), *others]


def draw_part(state: State, key: tuple[int], context: Context[LeagueRules]) -> Decision:
    terms = context.ask(GetGuildTerms())  # While it waits for them, the writer commits the part before.
    season, planned = known(state[SEASON, (state[CALENDAR, WORLD].season,)]), known(state[PART, key])
    state.each(FIXTURE, [lineup.id for lineup in planned.lineups])  # In one read, and not one for each event.
    return Decision([*_battlefields(state, season, planned, terms), PartDrawn(part=planned.part)])


def refuse_while_drawing(state: State) -> None:
    if state[CALENDAR, WORLD].parts_left:
        raise Unavailable("The season's battlefields are being drawn. Try again shortly.")


def _battlefields(
    state: State, season: SeasonStarted, planned: PartPlanned, terms: GuildTerms
) -> list[BattlefieldDrawn]:
    ids = [guild for lineup in planned.lineups for guild in lineup.guilds]
    guilds = dict(zip(ids, map(known, state.each(CONTENDER, ids)), strict=True))
    return [
        BattlefieldDrawn(
            id=lineup.id,
            season=season.number,
            map=season.map,
            level=lineup.level,
            starts_at=season.starts_at,
            ends_at=season.ends_at,
            guilds=[_drawn(guilds[guild], lineup, terms) for guild in lineup.guilds],
            rewards=(season.rewards[lineup.level] + [{}] * len(lineup.guilds))[: len(lineup.guilds)],
            technology=planned.technology,
        )
        for lineup in planned.lineups
    ]


def _drawn(guild: Contender, lineup: Lineup, terms: GuildTerms) -> DrawnGuild:
    eras = dict(guild.eras)
    if unset := eras.pop(STARTING_ERA, 0):
        eras[terms.starting_era] = eras.get(terms.starting_era, 0) + unset
    changes = lineup.underdog_changes if guild.id in lineup.underdogs else lineup.changes
    return DrawnGuild(id=guild.id, name=guild.name, seats=terms.seats, eras=eras, point_changes=changes)
