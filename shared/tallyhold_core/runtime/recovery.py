"""Brings a stream's state back: from its saved caches, and the tail of the log after them."""

from typing import Any

import msgspec

from tallyhold_core.log import Head, LogDamaged
from tallyhold_core.runtime.fold import Fold, Mark
from tallyhold_core.runtime.surroundings import Bounds, Progress
from tallyhold_core.service import Service
from tallyhold_core.storage.lease import Commit, Lease
from tallyhold_core.storage.store import Store


async def recover(
    service: Service[Any],
    store: Store,
    lease: Lease,
    bounds: Bounds,
    progress: Progress | None = None,
    *,
    afresh: bool = False,
) -> Fold:
    """The state at the log's head, with the caches saved. `afresh` drops them first."""

    async def commit(changes: Commit) -> None:
        await lease.commit(changes, lease.at, lease.published)

    try:
        mark = None if afresh else await Mark.read(store)
    except msgspec.DecodeError:  # It is a cache like the rest.
        mark = None
    if mark is None or mark.cache_version != service.cache_version:
        await commit(Commit(drop_caches=True))
        mark = Mark(*Head(), service.cache_version)
    fold = Fold(service, store, Head(mark.position, mark.hash), bounds.cached_entities)
    async for entries in store.chunks(mark.position, lease.head.position):
        for entry in entries:
            await fold.replay(entry)
        if fold.unsaved_entries >= bounds.unsaved_entries or fold.head == lease.head:
            await commit(Commit(caches=fold.take_changes()))
            fold.trim()
        elif lease.seconds_until_renewal <= 0:
            await commit(Commit())
        if progress:
            progress(store.stream, fold.head.position - mark.position, lease.head.position - mark.position)
    check_head(store.stream, fold.head, lease.head)
    return fold


def check_head(stream: str, reached: Head, recorded: Head) -> None:
    """A chain cannot show that its own end was cut off, so each commit also records the head."""
    if reached.position < recorded.position:
        raise LogDamaged(stream, reached.position + 1, "the entry is missing")
    if reached.position > recorded.position:
        raise LogDamaged(stream, recorded.position + 1, "no commit made this entry")
    if reached != recorded:
        raise LogDamaged(stream, recorded.position, "the log does not end as its last commit recorded")
