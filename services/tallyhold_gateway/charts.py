"""Lays the console's charts out with pygal, so that the page loads no library.

The answer is a tree of shapes and not markup. The page builds it node by node, and adds colors and links.
"""

from decimal import Decimal
from typing import Annotated, Literal, Self
from xml.etree.ElementTree import Element

from pydantic import Field, model_validator

from tallyhold_contracts.messages import Model
from tallyhold_core.charting import load_pygal, round_ticks
from tallyhold_core.rules.world_file import MAX_DECIMALS

MAX_SERIES = 20
MAX_POINTS = 200
MAX_VALUES = 1200

_SHAPES = frozenset({"g", "path", "rect", "circle", "text"})
_PIXELS_A_TICK = 32
_UNITS = ((10**15, "Q"), (10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))

Value = Annotated[float, Field(ge=-1e30, le=1e30)]
Shape = tuple[str, dict[str, str], str, list["Shape"]]
"""An SVG element's tag, attributes, text and children."""


class Chart(Model):
    """The figures of one chart.

    Bars are stacked, with negative values below the axis. A label is empty where none is to show.
    """

    kind: Literal["bars", "line"]
    width: Annotated[int, Field(ge=160, le=4000)]
    height: Annotated[int, Field(ge=80, le=1000)]
    labels: Annotated[list[Annotated[str, Field(max_length=24)]], Field(min_length=1, max_length=MAX_POINTS)]
    series: Annotated[list[list[Value]], Field(min_length=1, max_length=MAX_SERIES)]
    decimals: Annotated[int, Field(ge=0, le=MAX_DECIMALS)] = 0
    """Values count a currency's smallest units, and the axis is labelled in its decimal form."""

    @model_validator(mode="after")
    def _is_a_small_grid(self) -> Self:
        if any(len(values) != len(self.labels) for values in self.series):
            raise ValueError("each series needs one value for each label")
        if len(self.series) * len(self.labels) > MAX_VALUES:
            raise ValueError(f"a chart has at most {MAX_VALUES:,} values")
        return self


def draw(chart: Chart) -> Shape:
    pygal, ticks = load_pygal(), _ticks(chart)
    plot = (pygal.StackedBar if chart.kind == "bars" else pygal.Line)(
        width=chart.width,
        height=chart.height,
        range=(ticks[0], ticks[-1]),
        fill=True,
        margin=6,
        margin_right=16,
        show_legend=False,
        truncate_label=-1,
        js=[],
        css=[],
    )
    plot.x_labels = chart.labels
    plot.y_labels = [
        {"value": tick, "label": _short(Decimal(f"{tick:g}").scaleb(-chart.decimals))} for tick in ticks
    ]
    for values in chart.series:
        plot.add("", values)
    return _shape(next(part for part in plot.render_tree() if part.tag == "g"))


def _ticks(chart: Chart) -> list[float]:
    """They span zero and every stack."""
    columns = list(zip(*chart.series, strict=True))
    low = min(sum(value for value in column if value < 0) for column in columns)
    high = max(sum(value for value in column if value > 0) for column in columns)
    return round_ticks(low, high, max((high - low) * _PIXELS_A_TICK / chart.height, 1))


def _short(number: Decimal) -> str:
    size, unit = next((each for each in _UNITS if abs(number) >= each[0]), (1, ""))
    return f"{(number / size).normalize():f}{unit}".replace("-", "−")


def _shape(element: Element) -> Shape:
    # The page's policy allows no inline style.
    attributes = {name: value for name, value in element.attrib.items() if name != "style"}
    children = [_shape(child) for child in element if child.tag in _SHAPES]
    return element.tag, attributes, element.text or "", children
