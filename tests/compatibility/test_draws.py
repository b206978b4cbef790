"""A building's cost and an envoy's wish are drawn again on each use, so no upgrade may change a draw."""

import hashlib
from random import Random

import pytest

from tallyhold_core.partition import Partition
from tallyhold_core.service import Actor, Context
from tests.support.world import START


def draw(occasion):
    actor = Actor.of_service("any")
    return Context(START, None, actor, None, 1, Partition("any"), b"secret", Random(), {}).draw(occasion)


@pytest.fixture(autouse=True)
def _a_python_that_draws_otherwise(monkeypatch):
    for method in ("choice", "choices", "sample", "randrange", "randint", "shuffle", "_randbelow"):
        monkeypatch.setattr(Random, method, lambda *_, **__: pytest.fail("Python's own method was used."))


def test_a_secret_and_an_occasion_give_the_draws_that_they_gave_in_the_first_release():
    chance = draw("an occasion")

    assert chance.choices("abcd", k=6) == list("adcaab")
    assert chance.choices("abc", [1, 2, 3], k=6) == list("bccabc")
    assert chance.sample(range(1, 1000), 3) == [159, 758, 949]
    assert chance.sample("abcdef", 3) == list("cda")
    assert chance.sample("abc", 4, counts=[10, 20, 30]) == list("cbbb")
    assert chance.choice("abcdefg") == "c"
    assert chance.randrange(10**6) == 101_618


def test_so_do_draws_of_every_size():
    drawn = []
    for size in (*range(1, 100), 276, 277, 278, 1045, 1046):
        chance, things = draw(f"among {size}"), list(range(size))
        drawn += [chance.sample(things, count) for count in (0, 1, 5, 6, 21, 22, 85, 86) if count <= size]
        drawn += chance.choices(things, k=3) + chance.choices(
            things, [n % 3 + n % 2 + 1 for n in things], k=3
        )
        drawn += chance.sample(things, 1, counts=[(n + 1) % 3 * 10**12 for n in things])
        drawn += [chance.choice(things), chance.randint(-3, size), chance.randrange(size, -9, -4)]
        chance.shuffle(things)
        drawn += [things, chance.random(), chance.getrandbits(64)]

    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "c8a915b3f274855c"
