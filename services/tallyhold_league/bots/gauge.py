"""The league's gauge: how many guilds each league has, and how they move between them."""

from collections import Counter
from datetime import datetime

from tallyhold_client import AsyncClient
from tallyhold_contracts.league import LEAGUES, League
from tallyhold_league.bots import report
from tallyhold_league.bots.figures import LeagueFigures, Leagues, Move
from tallyhold_simulator.market import DAY, WHOLE_PAGE
from tallyhold_simulator.systems import Gauge, Run, Scene

NOUN = "reward"


class LeagueGauge(Gauge):
    findings = staticmethod(report.findings)
    sections = staticmethod(report.sections)

    _noted_at: datetime

    def __init__(self, scene: Scene, operator: AsyncClient) -> None:
        super().__init__(scene, operator)
        self._league_of: dict[str, League] = {}
        self._moves: Counter[tuple[League, League]] = Counter()
        self._sizes: list[Counter[League]] = []

    async def note(self, now: datetime) -> None:
        """Once a day, since a period may be longer than a season."""
        if now - self._noted_at >= DAY:
            await self._note_moves(now)

    async def read(self, now: datetime) -> None:
        await self._note_moves(now)
        self._sizes.append(Counter(self._league_of.values()))

    async def figures(self, run: Run) -> LeagueFigures:
        sizes = {league: [sizes[league] for sizes in self._sizes] for league in LEAGUES}
        moves = [
            Move(source, target, guilds)
            for source in LEAGUES
            for target in LEAGUES
            if (guilds := self._moves[source, target])
        ]
        return LeagueFigures(Leagues(sizes, moves), run.gifts_called(NOUN))

    async def _note_moves(self, now: datetime) -> None:
        self._noted_at = now
        async for each in self.operator.league.ranking(limit=WHOLE_PAGE):
            if (was := self._league_of.get(each.guild, each.league)) != each.league:
                self._moves[was, each.league] += 1
            self._league_of[each.guild] = each.league
