"""What a working card earns (CITY-15), in parts a second."""

from fractions import Fraction
from functools import lru_cache
from math import floor

from tallyhold_city.rules import Rulebook
from tallyhold_city.sites import Site, Work
from tallyhold_city.traits import nature
from tallyhold_contracts.city import PARTS, Card


def takings(book: Rulebook, work: Work, card: Card) -> Fraction:
    """Before its mood and any bonus, which are all that can change during a shift."""
    settings, own = book.settings, nature(book, card.traits)
    # Summed over one denominator, since adding fractions would be most of the cost of opening a city.
    drinks, stat, affinity = own.drinks, settings.stat_bonus, settings.affinity_multiplier
    paid = sum(
        (crowd.spend * drinks.denominator + crowd.drinks * drinks.numerator)
        * (stat.denominator + stat.numerator * (getattr(card, crowd.likes) // PARTS))
        * (affinity.numerator if crowd.kind == card.affinity else affinity.denominator)
        for crowd in work.crowds
    )
    exact = Fraction(paid, drinks.denominator * stat.denominator * affinity.denominator)
    return exact * own.earnings * (1 + settings.experience_bonus * (card.experience // PARTS))


def wage(book: Rulebook, base: Fraction, happiness: int, bonus_percent: int) -> int:
    """What takings of `base` come to."""
    mood = next(earnings for least, earnings in moods(book) if happiness >= least)
    return (
        base.numerator * mood.numerator * (100 + bonus_percent) // (base.denominator * mood.denominator * 100)
    )


@lru_cache(maxsize=64)
def moods(book: Rulebook) -> list[tuple[int, Fraction]]:
    """Each one's least happiness in parts, and its multiplier. The happiest comes first."""
    return [(floor(mood.happiness * PARTS), mood.earnings) for mood in reversed(book.settings.moods)]


def average_wage(book: Rulebook, site: Site) -> int:
    """That of a recruit with middling stats, and with no trait, affinity or mood to sway it."""
    if not isinstance(site.does, Work):
        return 0
    return floor(sum(crowd.spend + crowd.drinks for crowd in site.does.crowds) * _average_appeal(book))


@lru_cache(maxsize=64)
def _average_appeal(book: Rulebook) -> Fraction:
    hiring = book.settings.hiring
    return 1 + book.settings.stat_bonus * Fraction(hiring.lowest_stat + hiring.highest_stat, 2)
