from fractions import Fraction

import pytest

from tallyhold_core.rounding import divided_up, half_up


@pytest.mark.parametrize(
    ("dividend", "divisor", "quotient"),
    [(0, 3, 0), (6, 3, 2), (7, 3, 3), (-7, 3, -2), (2**60 + 1, 2, 2**59 + 1)],
)
def test_any_remainder_rounds_a_quotient_up(dividend, divisor, quotient):
    assert divided_up(dividend, divisor) == quotient


@pytest.mark.parametrize(
    ("exact", "rounded"), [("2.49", 2), ("2.5", 3), ("3.5", 4), ("-87.5", -87), ("-87.51", -88), ("7", 7)]
)
def test_a_half_rounds_to_the_higher_number(exact, rounded):
    assert half_up(Fraction(exact)) == rounded
