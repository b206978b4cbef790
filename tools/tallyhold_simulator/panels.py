"""What the page is made of. A panel shows the same thing for each run: a chart, or a table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from markupsafe import Markup

from tallyhold_simulator.charts import Chart, side_by_side
from tallyhold_simulator.figures import Run

COLORS = ("c0", "c1", "c2", "c3", "c4", "c5", "c6")
MOST_ROWS = 10


@dataclass(frozen=True)
class Table:
    """The first column names a row, and the others are figures. `bars` has a share for each row, if any."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    cells: Sequence[Markup | Table | None]
    """None where a run has nothing to show."""
    legend: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    panels: Sequence[Panel]
    note: str = ""
    tones: Mapping[str, str] = field(default_factory=dict)
    """Colors of its own, in CSS, by the names that its series give as their `color`."""


class Panels:
    """Makes the panels of these runs. `main` names their main currency."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.is_one_currency = len({run.main_currency for run in runs}) == 1
        self.main = runs[0].main_currency if self.is_one_currency else "money"

    def charts(
        self, title: str, note: str, chart_of: Callable[[Run], Chart], *, one_scale: bool = True
    ) -> Panel:
        charts = [chart_of(run) for run in self.runs]
        drawn = [chart for chart in charts if not chart.is_empty]
        groups = [drawn] if one_scale else [[chart] for chart in drawn]
        pictures = (picture for group in groups if group for picture in side_by_side(group, title))
        cells = [None if chart.is_empty else next(pictures) for chart in charts]
        named = ((each.name, each.color) for chart in drawn for each in chart.series if each.name)
        return Panel(title, note, cells, list(dict.fromkeys(named)))

    def tables(self, title: str, note: str, table_of: Callable[[Run], Table]) -> Panel:
        return Panel(title, note, [table if table.rows else None for table in map(table_of, self.runs)])

    def colors(self, names_in: Callable[[Run], Iterable[str]]) -> dict[str, str]:
        """A name has the same color in both runs, and each run gets its share of the colors."""
        in_turns = chain.from_iterable(zip_longest(*(dict.fromkeys(names_in(run)) for run in self.runs)))
        return dict(zip(dict.fromkeys(filter(None, in_turns)), COLORS, strict=False))
