"""What the console's charts and the simulator's have in common."""

import functools
import math
import sys
from typing import Any


@functools.cache
def load_pygal() -> Any:
    """Imported when first needed, so that start-up does not wait for it."""
    import pygal  # type: ignore[import-untyped]

    # Its hook for map plugins is of a kind that makes Python warn at each import that fails.
    sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, pygal.PluginImportFixer)]
    return pygal


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no smaller."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def round_ticks(low: float, high: float, least_step: float) -> list[float]:
    """Round steps that span the values. pygal's own are such as 160 and 320."""
    step = round_step(least_step)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
