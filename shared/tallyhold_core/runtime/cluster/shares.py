"""Who should have which partitions. Each replica works it out alone, from how many each one holds."""

from collections.abc import Mapping


def share_of_vacancies(me: str, held: Mapping[str, int], vacancies: int) -> int:
    """Each goes to whoever holds fewest. A tie goes to the asker, and the lease settles it if both ask."""
    counts = dict(held)
    for _ in range(vacancies):
        counts[min(counts, key=lambda name: (counts[name], name != me))] += 1
    return counts[me] - held[me]


def holds_too_many(me: str, held: Mapping[str, int]) -> bool:
    """Only a move that narrows the gap is made, by one replica at a time, so the moves come to an end."""
    return me == max(held, key=lambda name: (held[name], name)) and held[me] - min(held.values()) >= 2
