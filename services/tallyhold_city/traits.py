"""What a card's innate traits come to."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from tallyhold_city.rules import Rulebook


class Nature(NamedTuple):
    """Multipliers."""

    earnings: Fraction
    drinks: Fraction
    fatigue: Fraction
    gloom: Fraction
    rest: Fraction
    learning: Fraction


@lru_cache(maxsize=1024)
def nature(book: Rulebook, traits: tuple[str, ...]) -> Nature:
    """A trait that the rules no longer know does nothing."""
    known = [book.settings.traits[name] for name in traits if name in book.settings.traits]
    return Nature(*(Fraction(prod(getattr(trait, effect) for trait in known)) for effect in Nature._fields))
