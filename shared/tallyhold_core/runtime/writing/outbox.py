"""The log is the outbox: what is committed is published, and anyone who missed it can pull it."""

import asyncio
import logging
from collections.abc import Sequence

import msgspec

from tallyhold_core.bus.interface import BusError
from tallyhold_core.log import Entry
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.store import Store

HEARTBEAT_SECONDS = 1.0

MAX_EVENT_BYTES = 2 * 2**20
"""A longer one, sent to each of a process's subscriptions, would have NATS drop that process as too slow."""

_BATCH_BYTES = 512 * 1024
_MAX_UNPUBLISHED = 20_000
_GATHER_SECONDS = 0.05
_RETRY_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Published(msgspec.Struct, omit_defaults=True):
    """One entry of a log, as subscriptions get it. `at` is in microseconds."""

    position: int
    at: int
    type: str
    version: int
    event: msgspec.Raw
    omitted: bool = False
    """Whether the event is left empty for its length, and is to be read from the log."""


class Batch(msgspec.Struct):
    """The entries that follow position `after`, from one run of a writer whose log has come to `head`.

    A heartbeat is a batch with no entries.
    """

    stream: str
    run: str
    after: int
    head: int
    entries: list[Published]


decode_batch = msgspec.json.Decoder(Batch).decode


def events_subject(log: str) -> str:
    return f"events.{log}"


def heartbeat_subject(log: str) -> str:
    return f"heartbeats.{log}"


class Outbox:
    """The publisher of one log's entries.

    It never holds up a commit: if the bus is slow or away, it goes on later from the log.
    """

    def __init__(self, dependencies: Dependencies, lease: Lease, store: Store) -> None:
        self.published = lease.published
        self._bus = dependencies.bus
        self._run = dependencies.new_name()
        self._lease = lease
        self._store = store
        self._unpublished: list[Entry] = []
        self._wake = asyncio.Event()

    def add(self, committed: Sequence[Entry]) -> None:
        if committed:
            if len(self._unpublished) > _MAX_UNPUBLISHED:
                self._unpublished = []
            self._unpublished += committed
            self._wake.set()

    async def batch_after(self, position: int) -> Batch:
        head = self._lease.head.position
        entries = self._unpublished
        if position >= head:
            entries = []
        elif entries and entries[0].position <= position + 1:
            entries = entries[position + 1 - entries[0].position :]
        else:
            entries = await self._store.entries(position, head)
        batch, size = Batch(self._lease.stream, self._run, position, head, []), 0
        for position, at, kind, version, body, _, _ in entries:
            omitted = len(body) > MAX_EVENT_BYTES
            event = "{}" if omitted else body
            size += len(event) + 100
            if size > _BATCH_BYTES and batch.entries:
                break
            batch.entries.append(Published(position, at, kind, version, msgspec.Raw(event), omitted))
        return batch

    async def keep_publishing(self) -> None:
        failing = False
        while True:
            if self.published >= self._lease.head.position:
                self._wake.clear()
                await self._wake.wait()
            batch = await self.batch_after(self.published)
            try:
                await self._bus.publish(events_subject(batch.stream), msgspec.json.encode(batch))
            except BusError as fault:
                if not failing:
                    logger.warning("%s They stay in the %s log, and will be sent again.", fault, batch.stream)
                failing = True
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            failing = False
            self.published += len(batch.entries)
            if self._unpublished:
                del self._unpublished[: max(0, self.published + 1 - self._unpublished[0].position)]
            if self.published >= batch.head:
                await asyncio.sleep(_GATHER_SECONDS)

    async def keep_beating(self) -> None:
        """Lets a subscription notice that the last batch was lost."""
        while True:
            head = self._lease.head.position
            beat = Batch(self._lease.stream, self._run, head, head, [])
            self._bus.send(heartbeat_subject(beat.stream), msgspec.json.encode(beat))
            await asyncio.sleep(HEARTBEAT_SECONDS)
