"""A building's cost and an envoy's wish are drawn again on each use, so no upgrade may change a draw."""

from random import Random

from tallyhold_core.partition import Partition
from tallyhold_core.service import Actor, Context
from tests.support.world import START


def test_a_secret_and_an_occasion_give_the_draws_that_they_gave_in_the_first_release():
    actor = Actor.of_service("any")
    context = Context(START, None, actor, None, 1, Partition("any"), b"secret", Random(), {})

    chance = context.draw("an occasion")

    assert chance.choices("abcd", k=6) == list("adcaab")
    assert chance.choices("abc", [1, 2, 3], k=6) == list("bccabc")
    assert chance.sample(range(1, 1000), 3) == [159, 758, 949]
    assert chance.sample("abcdef", 3) == list("cda")
    assert chance.sample("abc", 4, counts=[10, 20, 30]) == list("cbbb")
    assert chance.choice("abcdefg") == "c"
    assert chance.randrange(10**6) == 101_618
