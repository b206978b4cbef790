"""Conversions as vectors, and the pruning that leaves most games with none to search."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from tallyhold_core.loops.conversion import Amount, Conversion

K = TypeVar("K")

Uses = dict[int, Amount]
"""How often each conversion is made, by its number."""


class Step(NamedTuple):
    """Some conversions taken together."""

    net: dict[str, Amount]
    """By asset, what they give less what they take. None is zero."""
    uses: Uses

    @classmethod
    def of(cls, number: int, conversion: Conversion) -> "Step":
        return cls(added(conversion.gives, conversion.takes, -1), {number: 1})


def added(some: Mapping[K, Amount], more: Mapping[K, Amount], times: Amount) -> dict[K, Amount]:
    total = dict(some)
    for key, amount in more.items():
        total[key] = total.get(key, 0) + amount * times
    return {key: amount for key, amount in total.items() if amount}


def pruned(steps: Iterable[Step]) -> list[Step]:
    """Fewer steps, which have a loop if and only if these have."""
    return _connected(_merged(_connected(list(steps))))


def _by_asset(steps: Iterable[Step]) -> tuple[dict[str, set[int]], dict[str, set[int]]]:
    """The steps that give each asset, and those that take it."""
    givers, takers = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
    for number, step in enumerate(steps):
        for asset, amount in step.net.items():
            (givers if amount > 0 else takers)[asset].add(number)
    return givers, takers


def _connected(steps: list[Step]) -> list[Step]:
    """Without those that take what nothing gives, and those that take something and feed nothing.

    A loop that has one of the second kind gains without it too: it keeps what that one would take.
    """
    givers, takers = _by_asset(steps)
    kept, doubtful = set(range(len(steps))), set(range(len(steps)))
    while doubtful:
        net = steps[number := doubtful.pop()].net
        taken = [asset for asset, amount in net.items() if amount < 0]
        feeds = any(amount > 0 and (not taken or takers[asset]) for asset, amount in net.items())
        if feeds and all(givers[asset] for asset in taken):
            continue
        kept.remove(number)
        for asset, amount in net.items():
            mine, others = (givers, takers) if amount > 0 else (takers, givers)
            mine[asset].remove(number)
            if not mine[asset]:
                doubtful |= others[asset]
    return [steps[number] for number in sorted(kept)]


def _merged(steps: list[Step]) -> list[Step]:
    """Where an asset's one source is a plain price, each step that takes the asset pays that price itself.

    So an item that is only bought and sold back becomes a step that gives nothing.
    """
    givers, _ = _by_asset(steps)
    prices = {}
    for asset, numbers in givers.items():
        source = steps[min(numbers)]
        if len(numbers) == 1 and len(source.net) == 2 and min(source.net.values()) < 0:
            prices[asset] = source

    def paying(step: Step) -> Step:
        for asset in [asset for asset, amount in step.net.items() if amount < 0 and asset in prices]:
            source, lacking = prices[asset], -step.net.get(asset, 0)
            if lacking > 0:
                times = lacking if source.net[asset] == 1 else Fraction(lacking) / source.net[asset]
                step = Step(added(step.net, source.net, times), added(step.uses, source.uses, times))
        return step

    return [paying(step) for step in steps]
