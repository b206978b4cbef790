"""The league's copy of the guilds, kept by following the players service."""

from tallyhold_contracts.guilds import GuildClosed, GuildEdited, GuildFounded, MemberJoined, MemberLeft
from tallyhold_contracts.league import (
    EnlistmentChanged,
    GuildEntered,
    GuildStruckOff,
    RecountStepped,
    Recruit,
    RecruitNoted,
    TechnologyRequired,
)
from tallyhold_contracts.messages import Event
from tallyhold_contracts.players import FindFrozen, ProfileEdited
from tallyhold_core.service import Context, Decision, State
from tallyhold_league.draw import Entrant
from tallyhold_league.rules import LeagueRules
from tallyhold_league.state import (
    CONTENDER,
    GUILDS_ENTERED,
    RECOUNT,
    RECRUIT,
    ROLL,
    ROLL_PAGE_GUILDS,
    ROSTER,
    TECHNOLOGY,
    WORLD,
    known,
)

RECOUNT_PLAYERS = 2000
"""About the most that one decision checks, so that it ends well within the writer's lease."""


def bring_up_to_date(context: Context[LeagueRules]) -> None:
    """So that a guild founded by the request before this one is seen (PLY-8)."""
    context.catch_up(GuildFounded.service)


def entrants(state: State) -> list[Entrant]:
    """The guilds that a draw takes, oldest first."""
    pages = state.each(ROLL, ((n,) for n in range(state[GUILDS_ENTERED, WORLD] // ROLL_PAGE_GUILDS + 1)))
    return [Entrant(guild, points) for page in pages for guild, points in page.items() if points is not None]


def enter_guild(_state: State, event: GuildFounded, _context: Context[LeagueRules]) -> Decision:
    return Decision([GuildEntered(guild=event.guild, name=event.name)])


def note_enlistment(state: State, event: GuildEdited, _context: Context[LeagueRules]) -> Decision:
    changed = known(state[CONTENDER, event.guild]).enlisted != event.enlisted
    return Decision([EnlistmentChanged(guild=event.guild, enlisted=event.enlisted)] if changed else [])


def strike_off(_state: State, event: GuildClosed, _context: Context[LeagueRules]) -> Decision:
    return Decision([GuildStruckOff(guild=event.guild)])


def add_recruit(_state: State, event: MemberJoined, context: Context[LeagueRules]) -> Decision:
    recruit = _recruit(event.guild, event.era, event.technologies, context.rules)
    return Decision([RecruitNoted(player=event.player, recruit=recruit)])


def drop_recruit(_state: State, event: MemberLeft, _context: Context[LeagueRules]) -> Decision:
    return Decision([RecruitNoted(player=event.player, recruit=None)])


def note_profile(state: State, event: ProfileEdited, context: Context[LeagueRules]) -> Decision:
    before = state[RECRUIT, event.player]
    new = event.profile
    after = before and _recruit(before.guild, new.era, new.technologies, context.rules, frozen=new.frozen)
    return Decision([RecruitNoted(player=event.player, recruit=after)] if after != before else [])


def requalify(state: State, context: Context[LeagueRules]) -> Decision:
    """Rules that ask for another technology make the league read every member."""
    if state[TECHNOLOGY, WORLD] == context.rules.technology:
        return Decision()
    required = TechnologyRequired(technology=context.rules.technology)
    return Decision([required, *_recount(state, None, 0, context)])


def go_on_recounting(state: State, key: tuple[int], context: Context[LeagueRules]) -> Decision:
    bring_up_to_date(context)  # While it waits for that, the writer commits the step before.
    return Decision(_recount(state, key[0], known(state[RECOUNT, key]).next_guild, context))


def _recount(state: State, step: int | None, first: int, context: Context[LeagueRules]) -> list[Event]:
    """From the guild with that number, to the end of its page at most."""
    page, skipped = divmod(first, ROLL_PAGE_GUILDS)
    players, next_guild = list[str](), first
    for roster in state.each(ROSTER, list(state[ROLL, (page,)])[skipped:]):
        players += roster
        next_guild += 1
        if len(players) >= RECOUNT_PLAYERS:
            break
    recruits = dict(zip(players, map(known, state.each(RECRUIT, players)), strict=True))
    unknown = [player for player, recruit in recruits.items() if recruit.frozen is None]
    found_frozen = set(context.ask(FindFrozen(players=unknown)).players if unknown else ())
    changed = []
    for player, before in recruits.items():
        frozen = before.frozen or player in found_frozen
        after = _recruit(before.guild, before.era, before.technologies, context.rules, frozen=frozen)
        if after.qualified != before.qualified or player in found_frozen:
            changed.append(RecruitNoted(player=player, recruit=after))
    is_last = next_guild == state[GUILDS_ENTERED, WORLD]
    return [*changed, RecountStepped(step=step, next_guild=None if is_last else next_guild)]


def _recruit(
    guild: str, era: str | None, technologies: list[str], rules: LeagueRules, *, frozen: bool = False
) -> Recruit:
    """A frozen member cannot fight, so a guild is not drawn for their sake."""
    qualified = rules.technology in technologies and not frozen
    return Recruit(guild=guild, era=era, technologies=technologies, qualified=qualified, frozen=frozen)
