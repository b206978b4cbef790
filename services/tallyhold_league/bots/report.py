"""What the simulator's report says and shows of the league."""

from collections.abc import Iterator

from tallyhold_contracts.league import LEAGUES
from tallyhold_league.bots.figures import LeagueFigures
from tallyhold_simulator.systems import Chart, Finding, Panels, Run, Section, Series, Table
from tallyhold_simulator.words import counted, listed

_TONES = {
    "copper": "#c9825a",
    "silver": "#aab2c4",
    "gold": "#efbe3a",
    "platinum": "#4cc2b0",
    "diamond": "#5a67e0",
}


def findings(run: Run) -> Iterator[Finding]:
    leagues = run.of(LeagueFigures).leagues
    if not (sizes := {league: each[-1] for league, each in leagues.guilds.items() if each[-1]}):
        return
    up = sum(each.guilds for each in leagues.moves if LEAGUES.index(each.target) > LEAGUES.index(each.source))
    down = sum(each.guilds for each in leagues.moves) - up
    moved = f"The war brings {counted(up, 'promotion')} and {counted(down, 'relegation')}"
    standing = listed([f"{counted(guilds, 'guild')} in {league}" for league, guilds in sizes.items()])
    yield Finding(
        "leagues", f"{moved if up or down else 'No guild changes league'}, which leaves {standing}."
    )


def sections(page: Panels) -> Iterator[Section]:
    sizes = page.charts("Guilds in each league", "By day.", _sizes)
    moves = page.tables("Promotions and relegations", "Over all seasons that ended.", _moves)
    yield Section("leagues", "Movement between leagues", [sizes, moves], tones=_TONES)


def _sizes(run: Run) -> Chart:
    sizes = run.of(LeagueFigures).leagues.guilds
    return Chart("bars", run.days[1:], [Series(league, league, its[1:]) for league, its in sizes.items()])


def _moves(run: Run) -> Table:
    moves = run.of(LeagueFigures).leagues.moves
    rows = [(f"{each.source} → {each.target}", f"{each.guilds:,}") for each in moves]
    most = max((each.guilds for each in moves), default=1)
    return Table(("move", "guilds"), rows, [each.guilds / most for each in moves])
