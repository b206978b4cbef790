"""Exact rounding. `round` goes to the even number at a half, and `/` loses digits of a large amount."""

from fractions import Fraction


def divided_up(dividend: int, divisor: int) -> int:
    """The quotient, rounded up. `//` rounds down."""
    return -(-dividend // divisor)


def half_up(exact: Fraction) -> int:
    """The nearest whole number, and of two the higher."""
    return (2 * exact.numerator + exact.denominator) // (2 * exact.denominator)
