"""Every next step, with its cost, its places and the time to pay it back (CITY-17)."""

from collections.abc import Iterator
from math import inf

from tallyhold_city.districts import Holding, holdings
from tallyhold_city.earnings import average_wage
from tallyhold_city.prices import level_cost, slot_price
from tallyhold_city.rules import CityRules, Rulebook
from tallyhold_city.settings import LEVELS
from tallyhold_city.sites import Site, off_duty, site
from tallyhold_city.views import hourly
from tallyhold_city.visits import Visit, begin_visit
from tallyhold_contracts.city import PARTS, Building, GetAdvice, Step
from tallyhold_contracts.messages import Page
from tallyhold_core.rounding import divided_up
from tallyhold_core.service import Reader, page_of_list


async def get_advice(reader: Reader[CityRules], query: GetAdvice) -> Page[Step]:
    steps = await reader.look(lambda state, context: next_steps(begin_visit(state, context)))
    found = page_of_list(reader, query, steps)
    return found.page(found.rows)


def next_steps(visit: Visit) -> list[Step]:
    steps = [step for here in holdings(visit).values() for step in _steps_in(here)]
    return sorted(
        steps, key=lambda step: (inf if step.payback_seconds is None else step.payback_seconds, step.cost)
    )


def _steps_in(here: Holding) -> Iterator[Step]:
    settings = here.visit.settings
    if here.city not in settings.cities or here.district not in settings.districts:
        return
    if not here.against_slot("street"):
        yield _step(here, None, None, needs_slot=True)
    needs_slot = here.empty_slot is None
    if not (needs_slot and here.against_slot("building")):
        for building_type in settings.designs:
            if not here.against_building(building_type):
                yield _step(here, building_type, None, needs_slot=needs_slot)
    for building in here.buildings.values():
        if building.type in settings.designs and building.level < LEVELS:
            yield _step(here, building.type, building, needs_slot=False)


def _step(here: Holding, building_type: str | None, standing: Building | None, *, needs_slot: bool) -> Step:
    book, city, district = here.visit.book, here.city, here.district
    level = standing.level + 1 if standing else 1
    before = site(book, city, district, building_type, level - 1) if standing else off_duty(book)
    after = site(book, city, district, building_type, level)
    cost = level_cost(book, building_type, level) if building_type else 0
    if needs_slot:
        cost += slot_price(book.settings, city, district, "building" if building_type else "street")
    gain = _income(book, after) - _income(book, before)
    return Step(
        action="upgrade" if standing else "build" if building_type else "street",
        city=city,
        district=district,
        type=building_type,
        building=standing.id if standing else None,
        level=level,
        purpose=after.design.purpose if after.design else "work",
        cost=cost,
        needs_slot=needs_slot,
        places_gained=after.places - before.places,
        cash_per_hour_gained=hourly(gain),
        payback_seconds=divided_up(cost * PARTS, gain) if gain > 0 else None,
    )


def _income(book: Rulebook, staffed: Site) -> int:
    return staffed.places * average_wage(book, staffed) - staffed.upkeep
