"""How many guilds each league has, and how they move between them."""

from collections import Counter

from tallyhold_bots.market import WHOLE_PAGE
from tallyhold_client import AsyncClient
from tallyhold_contracts.league import LEAGUES, League
from tallyhold_simulator.figures import Leagues, Move


class LeagueGauge:
    def __init__(self, operator: AsyncClient) -> None:
        self._league = operator.league
        self._league_of: dict[str, League] = {}
        self._moves: Counter[tuple[League, League]] = Counter()
        self._sizes: list[Counter[League]] = []

    async def note_moves(self) -> None:
        """Call it at least once a season."""
        async for each in self._league.ranking(limit=WHOLE_PAGE):
            if (was := self._league_of.get(each.guild, each.league)) != each.league:
                self._moves[was, each.league] += 1
            self._league_of[each.guild] = each.league

    def read(self) -> None:
        self._sizes.append(Counter(self._league_of.values()))

    def leagues(self) -> Leagues:
        return Leagues(
            guilds={league: [sizes[league] for sizes in self._sizes] for league in LEAGUES},
            moves=[
                Move(source, target, guilds)
                for source in LEAGUES
                for target in LEAGUES
                if (guilds := self._moves[source, target])
            ],
        )
