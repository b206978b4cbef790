"""The results as plain text (MIS-10)."""

from collections.abc import Iterable, Mapping

from tallyhold_contracts.kingdom_game import Condition, Flow
from tallyhold_contracts.kingdom_story import Honor, Recap, Results
from tallyhold_kingdom.lookup import spoken
from tallyhold_kingdom.names import clock


def recap(results: Results) -> Recap:
    objective, grade, epilogue = results.objective, results.grade, results.epilogue
    sections: dict[str, Iterable[str]] = {
        "Objective": map(_condition, objective.conditions),
        **{f"Plan: {plan.name}": map(_condition, plan.conditions) for plan in objective.plans},
        "Won by": [results.main_plan, *results.other_plans] if results.main_plan else [],
        "Grade": [grade.text, *(_ticked(mark.earned, mark.text) for mark in grade.marks)] if grade else [],
        "Named enemies": (f"{enemy.name}: {spoken(enemy.fate)}" for enemy in results.enemies),
        "Honors": map(_honor, results.honors),
        "Discoveries": (f"{each.subject.name}: {each.status}" for each in results.discoveries),
        "Figures": (f"{_titled(name)}: {number}" for name, number in results.figures),
        "Income": _sums(results.income),
        "Spending": _sums(results.spending),
        "Settlement": [results.settlement.text],
        "Now open": epilogue.now_open if epilogue else [],
        "Planned": epilogue.planned if epilogue else [],
    }
    lines = [f"{results.name} ({results.difficulty})", results.text, f"Time played: {clock(results.ticks)}"]
    for title, section in sections.items():
        if body := [f"  {line}" for line in section]:
            lines += ["", title, *body]
    name = f"{results.level}-{results.difficulty}-{results.status}.txt"
    return Recap(file_name=name, text="\n".join(lines) + "\n")


def _condition(condition: Condition) -> str:
    return _ticked(condition.met, condition.text)


def _honor(honor: Honor) -> str:
    hero = honor.hero
    return f"{_titled(honor.title)}: {hero.name}, level {honor.level} {hero.kind}, kills: {honor.kills}"


def _ticked(is_done: bool, text: str) -> str:
    return f"[{'x' if is_done else ' '}] {text}"


def _sums(totals: Mapping[Flow, int]) -> list[str]:
    lines = [f"{_titled(flow)}: {amount}" for flow, amount in totals.items() if amount]
    return [*lines, f"Total: {sum(totals.values())}"]


def _titled(name: str) -> str:
    return spoken(name).capitalize()
