"""What has changed since the snapshots were last saved, and the rows that this comes to."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any

import msgspec

from tallyhold_core.keys import pack
from tallyhold_core.state import Entity, Row, Slot, pack_slot
from tallyhold_core.storage.seals import Changes
from tallyhold_core.times import to_micros

TIMERS = pack(["#timer"])
CHECKPOINT = pack(["#mark"])

_ROWS_A_TURN = 250

Change = tuple[bytes, bytes | None]


class Checkpoint(msgspec.Struct):
    """What the snapshots reflect. It is one of them, so deleting them all starts from nothing."""

    position: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
    hash: bytes
    cache_version: int


def timer_key(due: int, slot: Slot) -> bytes:
    return pack([due]) + pack_slot(slot)


@dataclass(frozen=True)
class Unsaved:
    """The changes that one save writes.

    Values are never changed in place, so the writer can go on while this is saved.
    """

    checkpoint: Checkpoint
    entities: Mapping[str, Entity[Any]]
    before: dict[Slot, Any]
    after: dict[Slot, Any]
    added: list[Row]

    async def changes(self) -> Changes:
        """Worked out a little at a time, so that no request waits for all of it."""
        changes: Changes = {CHECKPOINT: msgspec.json.encode(self.checkpoint)}
        outdated: list[bytes] = []
        rows = changed_rows(self.entities, self.before, self.after, self.added, outdated)
        while some := list(islice(rows, _ROWS_A_TURN)):
            changes.update(some)
            await asyncio.sleep(0)
        # A key that one entity gave up may have been taken by another.
        return dict.fromkeys(outdated) | changes


def added_rows(added: Iterable[Row]) -> Iterator[Change]:
    for index, key, value in added:
        yield pack((index.name, *key)), None if value is None else index.encode(value)


def changed_rows(
    entities: Mapping[str, Entity[Any]],
    values_before: Mapping[Slot, Any],
    values_after: Mapping[Slot, Any],
    added: Iterable[Row],
    outdated: list[bytes],
) -> Iterator[Change]:
    """What is to be stored. The keys of index rows and timers that no longer stand join `outdated`."""
    yield from added_rows(added)
    for slot, after in values_after.items():
        entity = entities[slot[0]]
        yield pack_slot(slot), None if after == entity.blank else entity.encode(after)
        if entity.rows:
            old = _index_rows(entity, slot, values_before[slot])
            for place, value in _index_rows(entity, slot, after).items():
                if old.pop(place, None) != value:
                    index, key = place
                    yield pack((index.name, *key)), index.encode(value)
            for index, key in old:
                outdated.append(pack((index.name, *key)))
        if entity.due and (was := entity.due(values_before[slot])) != (due := entity.due(after)):
            if was is not None:
                outdated.append(TIMERS + timer_key(to_micros(was), slot))
            if due is not None:
                yield TIMERS + timer_key(to_micros(due), slot), msgspec.json.encode((to_micros(due), slot))


def _index_rows(entity: Entity[Any], slot: Slot, value: Any) -> dict[Any, Any]:
    if entity.rows is None or value == entity.blank:
        return {}
    return {(index, key): row for index, key, row in entity.rows(slot[1], value)}
