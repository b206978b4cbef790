"""A service's state as a fold of its log: a bounded cache of entities over the saved ones."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

import msgspec

from tallyhold_contracts.messages import Event
from tallyhold_core.keys import pack
from tallyhold_core.log import Entry, EventTypes, Head, LogDamaged, check_link
from tallyhold_core.service import Service
from tallyhold_core.state import Draft, Entity, NotLoaded, Row, Slot, pack_slot
from tallyhold_core.storage.lease import Changes
from tallyhold_core.storage.store import Store
from tallyhold_core.times import to_micros

TIMERS = pack(["#timer"])
MARK = pack(["#mark"])

_ABSENT = object()


class Mark(msgspec.Struct):
    """What the saved caches reflect. It is one of them, so deleting them all starts from nothing."""

    position: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
    hash: bytes
    cache_version: int

    @classmethod
    async def read(cls, caches: Store) -> "Mark | None":
        saved = (await caches.get("caches", [MARK])).get(MARK)
        return None if saved is None else msgspec.json.decode(saved, type=cls)


def timer_key(due: int, slot: Slot) -> bytes:
    return pack([due]) + pack_slot(slot)


class Fold:
    """The writer, `rebuild` and `verify` all apply events through this, so they cannot disagree."""

    def __init__(self, service: Service[Any], caches: Store, saved: Head, cached_entities: int) -> None:
        self.head = saved
        self.saved_position = saved.position
        self.on_timer: Callable[[int, Slot], None] = lambda due, slot: None
        self.entities = {entity.name: entity for entity in service.entities}
        self._service = service
        self._events = EventTypes(service.events)
        self._caches = caches
        self._capacity = cached_entities
        # Two generations make a cheap LRU: what is not used again before the next turnover goes.
        self._young: dict[Slot, Any] = {}
        self._old: dict[Slot, Any] = {}
        self._holds_everything = saved.position == 0
        self._saved_values: dict[Slot, Any] = {}
        self._added: list[Row] = []

    @property
    def unsaved_entries(self) -> int:
        return self.head.position - self.saved_position

    def find(self, entity: Entity[Any], slot: Slot) -> Any:
        value = self._young.get(slot, _ABSENT)
        if value is _ABSENT:
            value = self._old.pop(slot, entity.blank if self._holds_everything else _ABSENT)
            if value is _ABSENT:
                raise NotLoaded(slot)
            self._young[slot] = value
        return value

    async def load(self, slots: Iterable[Slot]) -> None:
        if self._holds_everything:
            return
        missing = {
            pack_slot(slot): slot for slot in slots if slot not in self._young and slot not in self._old
        }
        if missing:
            found = await self._caches.get("caches", list(missing))
            for key, slot in missing.items():
                entity = self.entities[slot[0]]
                self._young[slot] = entity.decode(found[key]) if key in found else entity.blank

    async def apply(self, entry: Entry, event: Event) -> None:
        while True:
            draft = Draft(self.find, entry.position, entry.at)
            try:
                self._service.evolve(draft, event)
                for slot in draft.changed:
                    if slot not in self._saved_values:
                        self._saved_values[slot] = self.find(self.entities[slot[0]], slot)
                break
            except NotLoaded as interruption:
                await self.load([interruption.slot])
        for slot, value in draft.changed.items():
            if self._service.timers:
                self._note_timer(slot, value)
            self._young[slot] = value
        self._added += draft.added
        self.head = Head(entry.position, entry.hash)

    async def replay(self, entry: Entry) -> None:
        """Apply an entry from disk, once it is shown to be the next in the chain."""
        stream = self._caches.stream
        check_link(stream, self.head, entry)
        try:
            await self.apply(entry, self._events.decode(entry.type, entry.version, entry.body))
        except (ValueError, LookupError) as fault:
            raise LogDamaged(stream, entry.position, f"the event cannot be applied: {fault}") from fault

    def take_changes(self) -> Changes:
        """What brings the saved caches up to now. If it is not committed, this fold must be dropped."""
        changes: Changes = {
            pack((index.name, *key)): None if value is None else index.encode(value)
            for index, key, value in self._added
        }
        for slot, before in self._saved_values.items():
            entity, after = self.entities[slot[0]], self._young[slot]
            changes[pack_slot(slot)] = None if after == entity.blank else entity.encode(after)
            if entity.rows or entity.due:
                self._replace_rows(changes, entity, slot, before, after)
        changes[MARK] = msgspec.json.encode(Mark(*self.head, self._service.cache_version))
        self._added, self._saved_values, self.saved_position = [], {}, self.head.position
        return changes

    @property
    def is_full(self) -> bool:
        return len(self._young) > self._capacity

    def trim(self) -> None:
        """Forget entities that have not been used lately. Call it only when the saved caches are current."""
        if self.is_full:
            self._old, self._young, self._holds_everything = self._young, {}, False

    def _note_timer(self, slot: Slot, value: Any) -> None:
        due = self.entities[slot[0]].due
        if due and (time := due(value)) is not None and time != due(self._young[slot]):
            self.on_timer(to_micros(time), slot)

    def _replace_rows(
        self, changes: Changes, entity: Entity[Any], slot: Slot, before: Any, after: Any
    ) -> None:
        if entity.rows:
            old, new = (dict(_rows(entity, slot, value)) for value in (before, after))
            for index, key in old.keys() - new.keys():
                # Another entity may have just taken this key over.
                changes.setdefault(pack((index.name, *key)), None)
            for (index, key), value in new.items():
                if old.get((index, key), _ABSENT) != value:
                    changes[pack((index.name, *key))] = index.encode(value)
        if entity.due and (was := entity.due(before)) != (due := entity.due(after)):
            if was is not None:
                changes[TIMERS + timer_key(to_micros(was), slot)] = None
            if due is not None:
                changes[TIMERS + timer_key(to_micros(due), slot)] = msgspec.json.encode(
                    (to_micros(due), slot)
                )


def _rows(entity: Entity[Any], slot: Slot, value: Any) -> Iterator[tuple[Any, Any]]:
    if entity.rows and value != entity.blank:
        for index, key, row in entity.rows(slot[1], value):
            yield (index, key), row
