"""Numbers as a person would say them."""

from collections.abc import Sequence

SHORTENED_FROM = 1e6

_UNITS = ((1e15, "Q"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
_SPANS = ((86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


def amount(number: float) -> str:
    """Whole below a million, and with a decimal only where rounding would hide it."""
    if abs(number) >= SHORTENED_FROM:
        return short(number)
    return (f"{number:.2g}" if abs(number) < 10 else f"{number:,.0f}").replace("-", "−")


def short(number: float) -> str:
    size, unit = next((each for each in _UNITS if abs(number) >= each[0] * 0.9995), (1, ""))
    return f"{number / size:.3g}{unit}".replace("-", "−")


def percent(share: float) -> str:
    """The first decimal matters below 10%, and just below all."""
    is_fine = abs(share) < 0.1 or 0.99 < share < 1
    text = f"{100 * share:.1f}".removesuffix(".0") if is_fine else f"{100 * share:,.0f}"
    return "0%" if text == "-0" else text.replace("-", "−") + "%"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2f}×"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def span(seconds: int) -> str:
    size, unit = next(each for each in _SPANS if seconds % each[0] == 0)
    return unit if seconds == size else counted(seconds // size, unit)


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
