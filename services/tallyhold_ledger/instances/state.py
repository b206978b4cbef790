"""Where each copy is, and what it is like. No entity grows with the number of copies.

An account's copies of an item stand in places numbered from 0, with no gap: the last fills the place of
one that leaves. So one is moved in a few steps, and all are found in one read.

Whatever would put a copy in two accounts or in none raises, which is how `verify` proves INS-2.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from tallyhold_contracts.accounts import is_world
from tallyhold_contracts.instances import PropertiesChanged
from tallyhold_core.service import Draft, Entity
from tallyhold_ledger.views import Leg, Made, Making


class Series(NamedTuple):
    """An item's copies: how many were ever made, and how many are outside `world:` accounts."""

    made: int = 0
    held: int = 0


class Copy(NamedTuple):
    item: str = ""
    account: str = ""
    place: int = 0


class Traits(NamedTuple):
    serial: int
    properties: dict[str, Any]
    version: int


SERIES: Entity[Series] = Entity("series", Series, blank=Series())
"""By item."""
COPY: Entity[Copy] = Entity("copy", Copy, blank=Copy())
TRAITS: Entity[Traits] = Entity("traits", Traits, blank=Traits(0, {}, 0))
"""By a copy's id. They are apart, so that a move neither reads nor writes any properties."""
COUNT: Entity[int] = Entity("copies", int, blank=0)
"""By account and item."""
PLACE: Entity[str] = Entity("place", str, blank="")
"""By account, item and place: a copy's id."""

ENTITIES = (SERIES, COPY, TRAITS, COUNT, PLACE)


def move_copies(state: Draft, transfer: Made) -> None:
    moves = [move for move in transfer.moves if move.instances]
    _load(state, moves)
    for move in moves:
        ids = move.instances or []
        if len(ids) != move.amount:
            raise ValueError(f"a move of {move.amount} {move.asset} names {len(ids)} copies")
        if move.made:
            _make(state, move, move.made)
        elif is_world(move.source) and transfer.reverses is None:
            raise ValueError(f"copy {ids[0]} is brought back by what is no reversal")
        for each in ids:
            _take_out(state, each, move.source, move.asset)
            _put_in(state, each, move.target, move.asset)
        made, held = state[SERIES, move.asset]
        entered = is_world(move.source) - is_world(move.target)
        state[SERIES, move.asset] = Series(made, held + entered * move.amount)


def change_properties(state: Draft, change: PropertiesChanged) -> None:
    serial, _, version = state[TRAITS, change.instance]
    if not serial or change.version_after != version + 1:
        raise ValueError(f"copy {change.instance} has no version {change.version_after - 1}")
    state[TRAITS, change.instance] = Traits(serial, change.properties, change.version_after)


def _make(state: Draft, move: Leg, making: Making) -> None:
    made, held = state[SERIES, move.asset]
    if not is_world(move.source) or making.first_serial != made + 1:
        raise ValueError(f"{move.asset} number {making.first_serial} is made out of turn")
    for serial, (each, rolled) in enumerate(zip(move.instances or (), making.rolled, strict=True), made + 1):
        if state[COPY, each].item:
            raise ValueError(f"copy {each} is made twice")
        state[COPY, each] = Copy(move.asset, move.source)
        state[TRAITS, each] = Traits(serial, making.properties | rolled, 1)
    state[SERIES, move.asset] = Series(made + move.amount, held)


def _take_out(state: Draft, copy_id: str, account: str, item: str) -> None:
    copy = state[COPY, copy_id]
    if (copy.account, copy.item) != (account, item):
        raise ValueError(f"copy {copy_id} leaves {account}, which has no such {item}")
    if not is_world(account):
        state[COUNT, (account, item)] = end = state[COUNT, (account, item)] - 1
        last = state[PLACE, (account, item, end)]
        state[PLACE, (account, item, copy.place)], state[COPY, last] = last, copy
        state[PLACE, (account, item, end)] = ""


def _put_in(state: Draft, copy_id: str, account: str, item: str) -> None:
    place = 0
    if not is_world(account):
        place = state[COUNT, (account, item)]
        state[COUNT, (account, item)] = place + 1
        state[PLACE, (account, item, place)] = copy_id
    state[COPY, copy_id] = Copy(item, account, place)


def _load(state: Draft, moves: Sequence[Leg]) -> None:
    """All that the moves will touch, in a few reads from disk and not in some for each copy."""
    leaving, arriving = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for move in moves:
        leaving[move.source, move.asset] += len(move.instances or ())
        arriving[move.target, move.asset] += len(move.instances or ())
    rows = [row for row in leaving + arriving if not is_world(row[0])]
    copies = state.each(COPY, [each for move in moves for each in move.instances or ()])
    ends = [
        (*row, place)
        for row, count in zip(rows, state.each(COUNT, rows), strict=True)
        for place in range(max(0, count - leaving[row]), count + arriving[row])
    ]
    state.load(PLACE, [*ends, *((copy.account, copy.item, copy.place) for copy in copies if copy.item)])
    state.load(COPY, filter(None, state.each(PLACE, ends)))
    state.load(TRAITS, [each for move in moves if move.made for each in move.instances or ()])
