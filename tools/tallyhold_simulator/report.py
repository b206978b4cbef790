"""Puts runs together as a report, and writes that as JSON or as one page that needs nothing else."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tallyhold_simulator import measures, words
from tallyhold_simulator.differences import differences_of
from tallyhold_simulator.figures import Change, Report, Run
from tallyhold_simulator.findings import findings_of
from tallyhold_simulator.playing import Plan
from tallyhold_simulator.sections import sections_of
from tallyhold_simulator.supplies import SUPPLIES

_AN_ID = re.compile(r"`([^`]+)`")
_HEAD_BYTES = 1024
_SHORT_FROM = 1000


def report_of(plan: Plan, runs: Sequence[Run], backup: str | None, changes: Iterable[Change] = ()) -> Report:
    return Report(
        players=plan.players,
        days=plan.days,
        seed=plan.seed,
        backup=backup,
        findings=[findings_of(run) for run in runs],
        differences=differences_of(*runs) if len(runs) > 1 else [],
        changes=list(changes),
        runs=list(runs),
    )


def as_json(report: Report) -> str:
    fields = msgspec.to_builtins(report)
    for run in fields["runs"]:
        run |= run.pop("added", {})
    return msgspec.json.encode(fields).decode()


def as_page(report: Report) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"with_ids": _with_ids, "counted": words.counted}
    return pages.get_template("report.html").render(
        report=report,
        supplied=any(SUPPLIES in each.entered for run in report.runs for each in run.currencies.values()),
        headlines=[_headlines(run) for run in report.runs],
        sections=sections_of(report.runs),
    )


def is_page(file: Path) -> bool:
    """Whether `as_page` wrote it."""
    with file.open("rb") as opened:
        head = opened.read(_HEAD_BYTES)
    return head.lstrip().startswith(b"<!doctype html>") and b"<title>Economy report" in head


def _headlines(run: Run) -> list[tuple[str, str]]:
    trend, spread = measures.trend_of(run, run.main_currency), run.wealth[-1]
    supply = run.currencies[run.main_currency].supply[-1]
    lately = "last day" if trend.days == 1 else f"last {trend.days:,} days"
    growth = "–" if trend.growth is None else words.percent(trend.growth)
    return [
        (
            words.short(supply) if supply >= _SHORT_FROM else run.main.figure(supply),
            f"{run.main_currency} at the end",
        ),
        (growth, f"growth a day, {lately}"),
        (words.percent(trend.taken_back) if trend.entered else "–", "of inflow taken back by sinks"),
        (f"{spread.gini:.2f}", "Gini index of wallets"),
        *([(f"{len(run.loops):,}", "loops that make money")] if run.hunted else []),
    ]


def _with_ids(text: str) -> Markup:
    return Markup(_AN_ID.sub(r"<code>\1</code>", str(escape(text))))
