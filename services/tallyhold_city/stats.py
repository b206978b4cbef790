"""How far owners have come. Each partition keeps running totals, so this reads no estate."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tallyhold_city.editions import present_period, second_of
from tallyhold_city.rules import CityRules
from tallyhold_city.state import LATEST, TOTALS
from tallyhold_contracts.city import CityStats, DistrictOwners, GetCityStats, GetCityTotals, Totals
from tallyhold_core.service import Context, State


def get_totals(state: State, _query: GetCityTotals, _context: Context[CityRules]) -> Totals:
    return state[TOTALS, LATEST]


def get_stats(state: State, _query: GetCityStats, context: Context[CityRules]) -> CityStats:
    parts = [context.ask(GetCityTotals(number=number)) for number in range(context.partition.total or 1)]
    settings = present_period(state, second_of(context.now)).book.settings
    districts = [f"{city}/{district}" for city in settings.cities for district in settings.districts]
    return CityStats(
        owners=sum(part.owners for part in parts),
        staff=sum(part.staff for part in parts),
        collected=sum(part.collected for part in parts),
        districts=[
            DistrictOwners(city=key.partition("/")[0], district=key.partition("/")[2], owners=owners)
            for key, owners in _added(districts, (part.districts for part in parts)).items()
        ],
        permits=_added(settings.permits, (part.permits for part in parts)),
        buildings=_added(settings.designs, (part.buildings for part in parts)),
    )


def _added(offered: Iterable[str], counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """All that the rules offer, in their order, and then what is left of earlier rules."""
    total = sum(map(Counter, counts), Counter[str]())
    return dict.fromkeys(offered, 0) | dict(sorted(total.items()))
