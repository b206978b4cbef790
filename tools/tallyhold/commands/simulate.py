"""`tallyhold simulate`: checks all that it is given, plays it, and writes the report."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tallyhold import wiring
from tallyhold.failures import CommandError
from tallyhold.simulation import Rules, simulate
from tallyhold.terminal import ShowProgress, progress, say, warn
from tallyhold_contracts.rule_versions import FieldChange
from tallyhold_core.rules import RulesError, read_folder
from tallyhold_core.rules.files import MAX_RULES_BYTES, read_text
from tallyhold_sample.population import sample_population
from tallyhold_simulator.figures import Change, Report
from tallyhold_simulator.playing import Plan
from tallyhold_simulator.population import FILE, Population
from tallyhold_simulator.report import as_json, as_page, is_page, report_of

_LINES_OF_PROGRESS = 10


def simulate_and_report(
    *,
    players: int,
    days: int,
    seed: int,
    out: Path | None,
    json: bool,
    rules: Path | None,
    compare: Path | None,
    population: Path | None,
    backup: Path | None,
) -> None:
    plan = Plan(_population_in(population), players, days, seed)
    usual = Rules("the backup's rules" if backup else "the default rules")
    first, second = _rules_in(rules) if rules else usual, _rules_in(compare) if compare else None
    if out:
        _refuse_unless_writable(out, inputs=[population, backup])

    with _progress() as show:
        outcome = simulate(plan, first, backup, show)
        runs, changes = [outcome.run], list[FieldChange]()
        if second:
            outcome = simulate(plan, second, backup, show, outcome.terms)
            runs.append(outcome.run)
            changes = outcome.applied if backup and not rules else _changes(first, second)
    report = report_of(
        plan, runs, _name_of(backup) if backup else None, [Change(**dict(each)) for each in changes]
    )

    if out:
        out.write_bytes(as_page(report).encode())
    say(as_json(report) if json else f"{_in_words(report)}\n\nThe report is in {_name_of(out)}.")


def _name_of(path: Path | None) -> str:
    """A file's name need not be UTF-8, and a report must be."""
    return os.fsencode(path or "").decode(errors="replace")


def _population_in(path: Path | None) -> Population:
    try:
        return sample_population(read_text(path, MAX_RULES_BYTES) if path else "")
    except RulesError as error:
        problems = (
            f"{path}{each.removeprefix(FILE)}" if each.startswith(FILE) else each for each in error.problems
        )
        raise RulesError(*problems) from None


def _rules_in(folder: Path) -> Rules:
    files = read_folder(folder)
    try:
        wiring.check_rules(files)
    except RulesError as error:
        # There may be two folders, with files of the same names.
        raise RulesError(*(f"in {folder}: {each}" for each in error.problems)) from None
    return Rules(_name_of(folder), files)


def _refuse_unless_writable(out: Path, inputs: Sequence[Path | None]) -> None:
    """Now, and not after minutes of playing. An earlier report is replaced."""
    if out.is_dir():
        raise CommandError(f"{out} is a folder; give --out a file, such as {out / 'report.html'}")
    if not out.parent.is_dir():
        raise CommandError(f"cannot write {out}: there is no folder {out.parent}")
    if out.exists() and any(each and each.exists() and out.samefile(each) for each in inputs):
        raise CommandError(f"{out} is read by this simulation; give --out another file")
    if not os.access(out if out.exists() else out.parent, os.W_OK):
        raise CommandError(f"cannot write {out}: Permission denied")
    if out.is_file() and out.stat().st_size and not is_page(out):
        raise CommandError(f"{out} exists and is not a report; give --out another file")


@contextmanager
def _progress() -> Iterator[ShowProgress]:
    """A run takes minutes, so a log gets a line now and then where a terminal gets a bar."""
    told: dict[str, int] = {}

    def tell(what: str, done: int, total: int) -> None:
        part = _LINES_OF_PROGRESS * done // max(total, 1)
        if part and told.get(what) != part:
            warn(f"{what}: {done:,} of {total:,}")
        told[what] = part

    with progress("") as bars:
        yield bars if sys.stderr.isatty() else tell


def _changes(*contenders: Rules) -> list[FieldChange]:
    changes, _ = wiring.RULEBOOK.changes(
        *(wiring.RULEBOOK.version_of(each.files or {}) for each in contenders)
    )
    return changes


def _in_words(report: Report) -> str:
    lists = [(f"Under {run.rules}:", its) for run, its in zip(report.runs, report.findings, strict=True)]
    if report.differences:
        lists = [(f"{letter}. {title}", its) for letter, (title, its) in zip("AB", lists, strict=True)]
        lists.append(("What B changes:", report.differences))
    return "\n\n".join(
        "\n".join([title, *(f"  {'!' if each.warning else '-'} {each.text}" for each in findings)])
        for title, findings in lists
    )
