"""Each edition of the city's settings is logged once, with its time, so new rules touch no idle estate."""

from datetime import datetime
from typing import NamedTuple

from tallyhold_city.rules import CityRules, Rulebook, rulebook
from tallyhold_city.state import EDITION, EDITION_NUMBER, LATEST
from tallyhold_contracts.city import EditionBegan
from tallyhold_core.service import Context, Decision, State
from tallyhold_core.times import from_micros, to_micros


class Period(NamedTuple):
    """Time under one edition, from the end of the period before to the second `until`."""

    edition: int
    book: Rulebook
    until: int


def second_of(time: datetime) -> int:
    return to_micros(time) // 1_000_000


def time_of(second: int) -> datetime:
    return from_micros(second * 1_000_000)


def on_rules(state: State, context: Context[CityRules]) -> Decision:
    latest, settings = state[EDITION_NUMBER, LATEST], context.rules.settings_json
    if state[EDITION, (latest,)].settings_json == settings:
        return Decision()
    return Decision([EditionBegan(edition=latest + 1, since=second_of(context.now), settings=settings)])


def present_period(state: State, now: int) -> Period:
    return periods(state, state[EDITION_NUMBER, LATEST], now)[0]


def periods(state: State, first_edition: int, now: int) -> list[Period]:
    numbers = range(first_edition, state[EDITION_NUMBER, LATEST] + 1)
    editions = state.each(EDITION, [(number,) for number in numbers])
    ends = [*(edition.since for edition in editions[1:]), now]
    return [
        Period(number, rulebook(edition.settings_json), until)
        for number, edition, until in zip(numbers, editions, ends, strict=True)
    ]
