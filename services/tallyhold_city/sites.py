"""What a place does for the cards in it, under one edition of the rules (CITY-1, CITY-4 to CITY-8).

Rates are per hour and exact, until `per_second` rounds one down to whole parts.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tallyhold_city.prices import full_levels
from tallyhold_city.rules import Rulebook
from tallyhold_city.settings import Design, RestBuilding, Settings, TrainingBuilding, WorkBuilding
from tallyhold_city.state import Estate
from tallyhold_contracts.city import PARTS, Card, Stat, Trainable

HOUR_SECONDS = 3600


def per_second(per_hour: Fraction) -> int:
    return per_hour.numerator * (PARTS // HOUR_SECONDS) // per_hour.denominator


class Crowd(NamedTuple):
    """What one kind of customer brings to each card in a place, in parts a second."""

    kind: str
    likes: Stat
    spend: int
    drinks: int


class Work(NamedTuple):
    crowds: tuple[Crowd, ...]
    stamina_per_hour: Fraction


class Rest(NamedTuple):
    stamina_per_hour: Fraction
    happiness_per_hour: Fraction


class Training(NamedTuple):
    subjects: tuple[Trainable, ...]
    points_per_hour: Fraction
    cap: int

    def subject(self, chosen: Trainable | None) -> Trainable:
        return chosen if chosen in self.subjects else self.subjects[0]


class Site(NamedTuple):
    does: Work | Rest | Training
    places: int = 0
    upkeep: int = 0
    """In parts a second."""
    design: Design | None = None


def site_of(book: Rulebook, estate: Estate, place: str | None) -> Site:
    if place is None:
        return off_duty(book)
    if building := estate.buildings.get(place):
        slot = estate.slots[building.slot]
        return site(book, slot.city, slot.district, building.type, building.level)
    slot = estate.slots[place]
    return site(book, slot.city, slot.district, None, 1)


def site_of_card(book: Rulebook, estate: Estate, card: Card) -> Site:
    """A patient rests, even if new rules have given the clinic another purpose."""
    return site_of(book, estate, None if card.recovers_at else card.place)


def upkeep(book: Rulebook, estate: Estate) -> int:
    return sum(site_of(book, estate, building).upkeep for building in estate.buildings)


@lru_cache(maxsize=64)
def off_duty(book: Rulebook) -> Site:
    settings = book.settings
    return Site(Rest(60 * settings.off_duty_stamina_per_minute, 60 * settings.off_duty_happiness_per_minute))


@lru_cache(maxsize=4096)
def site(book: Rulebook, city: str, district: str, building_type: str | None, level: int) -> Site:
    """A street slot has no type. What the rules no longer know is closed, and its cards are off duty."""
    settings = book.settings
    if city not in settings.cities or district not in settings.districts:
        return off_duty(book)
    if building_type is None:
        return Site(_work(settings, city, district, settings.districts[district].customers, Fraction(1)), 1)
    design = settings.designs.get(building_type)
    does = off_duty(book).does
    match design:
        case None:
            return off_duty(book)
        case WorkBuilding():
            draw = design.footfall * (1 + design.level_bonus * level)
            does = _work(settings, city, district, design.customers, draw)
        case RestBuilding():
            does = Rest(
                60 * design.stamina_per_minute * (1 + settings.rest_growth * (level - 1)),
                60
                * design.happiness_per_minute
                * (1 + settings.rest_growth * (full_levels(settings, level) - 1)),
            )
        case TrainingBuilding():
            does = Training(design.trains, design.points_per_hour, design.caps[level - 1])
    upkeep_per_hour = design.cost * settings.upkeep_share * full_levels(settings, level)
    return Site(does, design.places[level - 1], per_second(upkeep_per_hour), design)


def _work(
    settings: Settings, city: str, district_name: str, weights: Mapping[str, int], draw: Fraction
) -> Work:
    district = settings.districts[district_name]
    per_weight = draw * district.footfall * settings.cities[city].earnings / sum(weights.values())
    crowds = []
    for kind, weight in weights.items():
        customer, footfall = settings.customers[kind], per_weight * weight
        spend, drinks = customer.spend * district.spend, customer.drinks * district.drinks
        crowds.append(
            Crowd(kind, customer.likes, per_second(footfall * spend), per_second(footfall * drinks))
        )
    return Work(tuple(crowds), settings.work_stamina_per_hour * district.fatigue)
