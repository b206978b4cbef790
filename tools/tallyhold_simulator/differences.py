"""What the second run's rules did otherwise than the first's, in plain words."""

from collections.abc import Iterator

from tallyhold_simulator import measures
from tallyhold_simulator.figures import Finding, Run
from tallyhold_simulator.systems import gauges_of
from tallyhold_simulator.words import listed, percent

_NOTABLE_POINTS = 0.02
"""Of all income. A reason must move by that too."""
_MOST_REASONS = 3


def differences_of(first: Run, second: Run) -> list[Finding]:
    finders = (_game, _loops, _handed_out, _supplies, _wealth, _tiers)
    systems = [gauge.differences for gauge in gauges_of(first, second)]
    found = [each for find in (*finders, *systems) for each in find(first, second)]
    text = "B makes no notable difference to any figure of this report."
    return found or [Finding("supply", text)]


def _game(first: Run, second: Run) -> Iterator[Finding]:
    if first.main_currency != second.main_currency:
        text = (
            f"A counts in {first.main_currency} and B in {second.main_currency}, so income is not compared."
        )
        yield Finding("income", text)
    elif first.pay_scale != second.pay_scale:
        yield Finding("income", "These are two games, so the players of each are paid to fit its prices.")


def _loops(first: Run, second: Run) -> Iterator[Finding]:
    before, after = ({f"`{each.through}`" for each in run.loops} for run in (first, second))
    if opened := sorted(after - before):
        yield Finding("loops", f"B opens a loop that makes money, through {listed(opened)}.", warning=True)
    if closed := sorted(before - after):
        yield Finding("loops", f"B closes the loop through {listed(closed)}.")


def _handed_out(first: Run, second: Run) -> Iterator[Finding]:
    if first.main_currency != second.main_currency:
        return
    worths = {
        reason: [measures.a_player_a_day(run, run.handed_out.get(reason, 0)) for run in (first, second)]
        for reason in first.handed_out | second.handed_out
    }
    least = _NOTABLE_POINTS * sum(before for before, _ in worths.values())
    largest = sorted(worths.items(), key=lambda each: -abs(each[1][1] - each[1][0]))
    for reason, (before, after) in largest[:_MOST_REASONS]:
        if measures.is_notable(before, after) and abs(after - before) > least:
            text = (
                f"`{reason}` gives a player {second.main.worth(after)} a day under B, against"
                f" {first.main.figure(before)} under A."
            )
            noun = (first.gifts | second.gifts).get(reason)
            yield Finding(f"{noun}s" if noun else "income", text)


def _supplies(first: Run, second: Run) -> Iterator[Finding]:
    """Only those that both know: one that the rules have dropped is still held, but no longer counted."""
    for currency in (each for each in first.currencies if each in second.currencies):
        both = [run.currencies[currency] for run in (first, second)]
        before, after = (each.supply[-1] for each in both)
        if measures.is_notable(before, after) and not measures.is_only_supplied(
            both[0].entered | both[1].entered
        ):
            way = "more" if after > before else "less"
            change = f", which is {percent(abs(after / before - 1))} {way}" if before else ""
            ours, theirs = second.money(currency).told(after), first.money(currency).figure(before)
            text = f"B ends with {ours} in the game against A's {theirs}{change}."
            yield Finding("supply", text)


def _wealth(first: Run, second: Run) -> Iterator[Finding]:
    before, after = (run.wealth[-1].tenths[-1] for run in (first, second))
    if measures.is_notable(before, after):
        held = f"{percent(after)} of the {second.main_currency}"
        text = f"The richest tenth hold {held} under B, and {percent(before)} under A."
        yield Finding("wealth", text)


def _tiers(first: Run, second: Run) -> Iterator[Finding]:
    def when(day: int | None) -> str:
        return f"by day {day}" if day else "at no time"

    for before, after in zip(first.tiers, second.tiers, strict=False):
        if before.median_day != after.median_day:
            text = (
                f"Half of the players can afford tier {after.number} {when(after.median_day)} under B, and"
                f" {when(before.median_day)} under A."
            )
            yield Finding("tiers", text)
