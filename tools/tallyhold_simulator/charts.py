"""Charts as inline SVG. pygal lays them out, and the page's stylesheet colors them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from tallyhold_core.charting import load_pygal, round_step, round_ticks
from tallyhold_simulator.words import short

_WIDTH, _HEIGHT = 520, 250
_MOST_TICKS = 8
_MOST_LABELS = 10
_FEW_POINTS = 3
_KEPT = {
    "g": ("transform",),
    "path": ("d",),
    "rect": ("x", "y", "width", "height"),
    "circle": ("cx", "cy", "r"),
    "text": ("x", "y"),
}
_LONG_DECIMALS = re.compile(r"-?\d+\.\d+(e-?\d+)?")


class Series(NamedTuple):
    """`color` is a class of the stylesheet. A line passes over a None."""

    name: str
    color: str
    values: Sequence[float | None]


@dataclass(frozen=True)
class Chart:
    """Each series has a value for each of `xs`. Bars are stacked, with negative values below the axis."""

    kind: Literal["lines", "bars"]
    xs: Sequence[int]
    series: Sequence[Series]
    in_words: Callable[[float], str] = short
    least_step: float = 1
    """Between two ticks, so that none stands for half a player."""
    baseline: float = 0
    """The scale always reaches it."""

    @property
    def is_empty(self) -> bool:
        """A line along zero shows something, and bars of zero do not."""
        values = (value for each in self.series for value in each.values)
        return not any(values if self.kind == "bars" else (value is not None for value in values))

    def extremes(self) -> Iterator[float]:
        for column in zip(*(each.values for each in self.series), strict=True):
            values = [value for value in column if value is not None]
            if self.kind == "bars":
                values = [sum(each for each in values if each < 0), sum(each for each in values if each > 0)]
            yield from values


def side_by_side(charts: Sequence[Chart], title: str) -> list[Markup]:
    """They share a scale, so that the eye can compare them."""
    values = [value for chart in charts for value in (chart.baseline, *chart.extremes())]
    low, high = min(values), max(values)
    ticks = round_ticks(low, high, max((high - low) / _MOST_TICKS, charts[0].least_step))
    return [_svg(chart, ticks, title) for chart in charts]


def _svg(chart: Chart, ticks: Sequence[float], title: str) -> Markup:
    plot = _bars(chart) if chart.kind == "bars" else _lines(chart)
    plot.config(width=_WIDTH, height=_HEIGHT, margin=4, margin_top=10, margin_right=14, js=[], css=[])
    plot.config(show_legend=False, truncate_label=-1, range=(ticks[0], ticks[-1]))
    plot.y_labels = [{"value": tick, "label": chart.in_words(tick)} for tick in ticks]
    svg = Element("svg", {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "role": "img", "aria-label": title})
    svg.extend(_plain(next(part for part in plot.render_tree() if part.tag == "g"), chart))
    return Markup(tostring(svg, encoding="unicode"))


def _lines(chart: Chart) -> Any:
    last = chart.xs[-1]
    drawn = [
        [each for each in zip(chart.xs, series.values, strict=True) if each[1] is not None]
        for series in chart.series
    ]
    plot = load_pygal().XY(xrange=(0, last))
    step = int(round_step(max(last / _MOST_LABELS, 1)))
    plot.x_labels = [{"value": x, "label": f"{x:,}"} for x in range(0, last + 1, step)]
    for points in drawn:
        plot.add("", points, show_dots=len(points) <= _FEW_POINTS)
    return plot


def _bars(chart: Chart) -> Any:
    plot = load_pygal().StackedBar()
    every = int(round_step(max(len(chart.xs) / _MOST_LABELS, 1)))
    plot.x_labels = [f"{x:,}" if number % every == 0 else "" for number, x in enumerate(chart.xs, 1)]
    for series in chart.series:
        plot.add("", series.values)
    return plot


def _plain(element: Element, chart: Chart) -> Iterator[Element]:
    """Only what shows, to a tenth of a pixel. That leaves out pygal's random ids, and most of its bytes."""
    classes = element.get("class", "").split()
    is_blank = element.tag == "rect" and ("background" in classes or float(element.attrib["height"]) < 0.05)
    if element.tag not in _KEPT or is_blank or (element.tag == "text" and not element.text):
        return
    kept = {name: element.attrib[name] for name in _KEPT[element.tag] if name in element.attrib}
    plain = Element(element.tag, {name: _LONG_DECIMALS.sub(_rounded, text) for name, text in kept.items()})
    plain.text = element.text
    plain.extend(each for child in element for each in _plain(child, chart))
    if "series" in classes:
        number = next(int(each.removeprefix("serie-")) for each in classes if each.startswith("serie-"))
        plain.set("class", f"series {chart.series[number].color}")
    elif element.tag == "g" and "axis" in classes:
        plain.set("class", " ".join(classes[:2]))
    if element.tag != "g" or (plain.attrib and len(plain)):
        yield plain
    else:
        yield from plain


def _rounded(number: re.Match[str]) -> str:
    return f"{float(number[0]):.1f}".removesuffix(".0")
