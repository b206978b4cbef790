"""A loop in words, with its amounts."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import gcd, lcm

from tallyhold_core.loops.conversion import Amount, Conversion
from tallyhold_core.loops.steps import Uses, added
from tallyhold_core.rules.world import WorldRules

_MAX_STEPS = 20
_MAX_ASSETS = 6
_MAX_WHOLE_TIMES = 10**9


def described(uses: Uses, conversions: Sequence[Conversion], world: WorldRules) -> str:
    """It begins with the earliest of the conversions, and names that one's file."""
    times, chain = _scaled(uses), []
    gained: dict[str, Amount] = {}
    for number in _in_order(uses, conversions):
        _, name, takes, gives, _ = conversions[number]
        takes, gives = added({}, takes, times[number]), added({}, gives, times[number])
        gained = added(added(gained, gives, 1), takes, -1)
        chain.append(
            f"{_number(times[number])} x {name} ({_listed(takes, world)} -> {_listed(gives, world)})"
        )
    if len(chain) > _MAX_STEPS:
        chain[_MAX_STEPS:] = [f"{len(chain) - _MAX_STEPS:,} more"]
    return (
        f"{conversions[min(uses)].file}: a loop makes {_listed(gained, world)} from nothing:"
        f" {', then '.join(chain)}; raise a cost, lower what a step gives, or give one a limit"
    )


def _scaled(uses: Uses) -> Uses:
    """The smallest whole numbers, unless those are too long to read."""
    whole = added({}, uses, lcm(*(each.denominator for each in uses.values())))
    whole = added({}, whole, Fraction(1, gcd(*map(int, whole.values()))))
    return (
        whole
        if max(whole.values()) <= _MAX_WHOLE_TIMES
        else added({}, uses, 1 / Fraction(min(uses.values())))
    )


def _in_order(uses: Uses, conversions: Sequence[Conversion]) -> Iterator[int]:
    """Each after one that feeds it, as far as that can be."""
    left, given = sorted(uses), set[str]()
    while left:
        number = next((each for each in left if not given.isdisjoint(conversions[each].takes)), left[0])
        left.remove(number)
        given.update(conversions[number].gives)
        yield number


def _listed(amounts: Mapping[str, Amount], world: WorldRules) -> str:
    shown = [
        world.shown(int(amount), asset) if amount.denominator == 1 else f"{_number(amount)} {asset}"
        for asset, amount in list(amounts.items())[:_MAX_ASSETS]
    ]
    more = [f"{len(amounts) - _MAX_ASSETS:,} other assets"] * (len(amounts) > _MAX_ASSETS)
    return " + ".join(shown + more) or "nothing"


def _number(amount: Amount) -> str:
    if amount.denominator == 1:
        return f"{int(amount):,}"
    return f"{Decimal(amount.numerator) / amount.denominator:,.6g}"
