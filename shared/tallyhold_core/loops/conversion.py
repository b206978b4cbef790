"""What a system tells the check for money loops."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

Amount = int | Fraction


class Conversion(NamedTuple):
    """Something that a player can do at once and without limit, on the best terms that it ever has."""

    file: str
    name: str
    """As a step of a chain, such as `exchanges.smelt` or `selling ore`."""
    takes: Mapping[str, Amount]
    gives: Mapping[str, Amount]
    """What is drawn counts at its mean."""
    only_warns: bool = False
    """A loop that needs it is not refused, and `rules check` warns of it."""
