"""The search for a money loop, against searches that are too plain to be wrong."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from tallyhold_core.loops import search
from tallyhold_core.loops.search import find_loop
from tallyhold_core.service import Conversion

pytestmark = pytest.mark.rule("EXC-6")


@pytest.fixture(params=["fractions alone", "with the solver"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(search, "FEW_STEPS", 0 if request.param == "with the solver" else 10**9)


def step(takes, gives):
    return Conversion("rules.toml", "step", takes, gives)


def gains(conversions, times):
    net = Counter()
    for number, count in times.items():
        net.update({asset: count * amount for asset, amount in conversions[number].gives.items()})
        net.subtract({asset: count * amount for asset, amount in conversions[number].takes.items()})
    return min(times.values()) >= 0 and min(net.values(), default=0) >= 0 and max(net.values(), default=0) > 0


def has_loop(conversions):
    """What is found must be a loop."""
    loop = find_loop(conversions)
    assert loop is None or gains(conversions, loop)
    return loop is not None


def determinant(rows):
    if not rows:
        return 1
    minors = ([row[:n] + row[n + 1 :] for row in rows[1:]] for n in range(len(rows)))
    return sum(
        (-1) ** n * x * determinant(minor)
        for n, (x, minor) in enumerate(zip(rows[0], minors, strict=True))
        if x
    )


def by_brute_force(conversions, assets):
    """Every corner: some k steps, in the one proportion in which some k - 1 assets come out even."""
    for size in range(1, len(assets) + 2):
        for chosen, even in product(
            combinations(range(len(conversions)), size), combinations(assets, size - 1)
        ):
            rows = [
                [conversions[n].gives.get(a, 0) - conversions[n].takes.get(a, 0) for n in chosen]
                for a in even
            ]
            times = [(-1) ** n * determinant([row[:n] + row[n + 1 :] for row in rows]) for n in range(size)]
            if gains(conversions, dict(zip(chosen, map(abs, times), strict=True))):
                return True
    return False


def test_it_agrees_with_brute_force_on_random_rules(either_way):
    verdicts = Counter()
    for seed in range(120):
        chance, assets = Random(seed), "abcd"

        def some(most, chance=chance, assets=assets):
            return {
                asset: chance.randint(1, most) for asset in chance.sample(assets, chance.choice([1, 1, 2]))
            }

        conversions = [step(some(4), some(3)) for _ in range(chance.randint(2, 6))]
        expected = by_brute_force(conversions, assets)
        assert has_loop(conversions) == expected, f"seed {seed}"
        verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) > 30


@pytest.mark.parametrize("scale", [1, 10**6, 10**11])
def test_five_steps_may_break_even_but_not_gain_the_least_fraction(either_way, scale):
    def ring(last):
        return [
            step({"a": 7 * scale}, {"b": 3, "x": 1}),
            step({"b": 2}, {"c": 5}),
            step({"c": 3}, {"d": 1}),
            step({"d": 5, "x": 2}, {"e": 2}),
            step({"e": 1}, {"a": last}),
        ]

    assert not has_loop(ring(7 * scale))
    assert has_loop(ring(7 * scale + 1))
    assert has_loop(ring(7 * scale + Fraction(1, 10**20)))
    assert not has_loop(ring(7 * scale - Fraction(1, 10**20)))


def test_a_loop_that_breaks_even_and_leaves_something_over_gains(either_way):
    assert has_loop([step({"a": 1}, {"b": 1, "dust": 1}), step({"b": 1}, {"a": 1})])


def economy(chance, items, recipes):
    """Every step loses or breaks even at hidden values, which proves that there is no loop."""
    values = {f"item_{number}": chance.randint(10, 1000) for number in range(items)}
    conversions = [step({"gold": value + 1}, {item: 1}) for item, value in values.items()]
    conversions += [step({item: 1}, {"gold": value // 2}) for item, value in values.items()]
    for number in range(recipes):
        made, *parts = chance.sample(sorted(values), 4)
        takes = {part: chance.randint(1, 5) for part in parts}
        worth = sum(values[part] * amount for part, amount in takes.items())
        count = worth // values[made] + 1
        conversions.append(step(takes | {"gold": count * values[made] - worth}, {made: count}))
        if number % 10 == 0:
            conversions.append(step(conversions[-1].gives, conversions[-1].takes))
    return conversions


def test_one_coin_too_many_is_found_among_hundreds_of_recipes_that_break_even():
    conversions = economy(Random(6), items=400, recipes=200)
    assert not has_loop(conversions)
    takes, gives = conversions[-1].gives, conversions[-1].takes
    assert has_loop([*conversions, step(takes, gives | {"gold": gives["gold"] + 1})])


@pytest.mark.long
def test_the_sample_game_is_checked_without_the_solver():
    program = (
        "import sys; from tallyhold import wiring; wiring.check_rules({}); print('highspy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
