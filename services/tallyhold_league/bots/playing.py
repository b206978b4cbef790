"""The league in a simulation: its first season begins with the run."""

from types import MappingProxyType

from tallyhold_client import AsyncClient
from tallyhold_league.bots.gauge import NOUN, LeagueGauge
from tallyhold_simulator.systems import Bots, Kind


class LeagueBots(Bots[Kind]):
    gauge = LeagueGauge
    prizes = MappingProxyType({"league_reward": NOUN})

    async def begin(self, operator: AsyncClient) -> None:
        await operator.league.start()
