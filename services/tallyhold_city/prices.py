"""What ground, levels and staff cost (CITY-2, CITY-10, CITY-11). Each is rounded once, half up."""

from fractions import Fraction
from functools import lru_cache
from math import floor

from tallyhold_city.rules import Rulebook
from tallyhold_city.settings import Clinic, Settings, Terms
from tallyhold_contracts.city import Building, SlotKind
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.rounding import half_up


def rounded(exact: Fraction) -> int:
    return min(half_up(exact), MAX_AMOUNT)


def slot_price(settings: Settings, city: str, district: str, kind: SlotKind) -> int:
    base = settings.street_slot_cost if kind == "street" else settings.building_slot_cost
    return rounded(base * settings.districts[district].cost * settings.cities[city].cost)


def full_levels(settings: Settings, level: int) -> int:
    """How many of a building's levels are not renovations."""
    return min(level, settings.last_full_level)


@lru_cache(maxsize=1024)
def level_cost(book: Rulebook, building_type: str, level: int) -> int:
    settings = book.settings
    full = full_levels(settings, level)
    growth = settings.level_growth ** (full - 1) * settings.renovation_growth ** (level - full)
    return rounded(settings.designs[building_type].cost * growth)


def refund(settings: Settings, building: Building) -> int:
    """A share of what was really paid, so that no change of prices makes demolition profitable."""
    return min(floor(building.invested * settings.refund_share), MAX_AMOUNT)


def hire_cost(settings: Settings, cards: int) -> int | None:
    hiring = settings.hiring
    return rounded(hiring.cost * hiring.growth**cards) if cards < hiring.most_cards else None


def terms_at(settings: Settings, clinic: Clinic, level: int) -> Terms:
    share = Fraction(full_levels(settings, level) - 1, settings.last_full_level - 1)
    first, best = clinic.first, clinic.best
    return Terms.model_construct(
        odds=first.odds + share * (best.odds - first.odds),
        fee=rounded(first.fee + share * (best.fee - first.fee)),
        recovery_hours=first.recovery_hours + share * (best.recovery_hours - first.recovery_hours),
    )
