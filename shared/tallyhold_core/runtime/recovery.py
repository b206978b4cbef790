"""Brings a stream's state back: from its saved caches, and the tail of the log after them."""

import logging
from typing import Any

import msgspec

from tallyhold_core.log import Head, LogDamaged
from tallyhold_core.runtime.fold import Fold
from tallyhold_core.runtime.surroundings import Bounds, Progress
from tallyhold_core.runtime.unsaved import Mark
from tallyhold_core.service import Service
from tallyhold_core.storage.caches import Caches
from tallyhold_core.storage.database import Database
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.store import Store

logger = logging.getLogger(__name__)


async def recover(
    service: Service[Any],
    database: Database,
    lease: Lease,
    bounds: Bounds,
    progress: Progress | None = None,
    *,
    afresh: bool = False,
) -> Fold:
    """The state at the log's head, with the caches saved. `afresh` drops them first."""
    try:
        return await _replay_tail(service, database, lease, bounds, progress, afresh=afresh)
    except LogDamaged:
        # A writer that stalled and was replaced reads its successor's caches, which its own head cannot
        # explain. That is no damage, and this raises `LeaseLost` instead.
        await lease.renew()
        raise


async def _replay_tail(
    service: Service[Any],
    database: Database,
    lease: Lease,
    bounds: Bounds,
    progress: Progress | None,
    *,
    afresh: bool,
) -> Fold:
    store, caches = Store(database, lease.stream), Caches(database, lease)
    await caches.claim()
    saved = None if afresh else await _saved_head(service, store)
    if saved is None:
        await caches.drop()
        saved = Head()
    fold = Fold(service, store, saved, bounds.cached_entities)
    async for entries in store.chunks(saved.position, lease.head.position):
        for entry in entries:
            await fold.replay(entry)
        if fold.unsaved_entries >= bounds.unsaved_entries or fold.head == lease.head:
            await caches.save(await fold.take_unsaved().changes())
            fold.trim()
        if lease.seconds_until_renewal <= 0:
            await lease.renew()
        if progress:
            progress(store.stream, fold.head.position - saved.position, lease.head.position - saved.position)
    check_head(store.stream, fold.head, lease.head)
    return fold


async def _saved_head(service: Service[Any], store: Store) -> Head | None:
    """What the caches reflect, if they are of this release and of this log."""
    try:
        mark = await Mark.read(store)
    except msgspec.DecodeError:  # It is a cache like the rest.
        return None
    if mark is None or mark.cache_version != service.cache_version:
        return None
    if [entry.hash for entry in await store.entries_at([mark.position])] != [mark.hash]:
        logger.warning("The caches of %s are not of this log, and are being built again.", store.stream)
        return None
    return Head(mark.position, mark.hash)


def check_head(stream: str, reached: Head, recorded: Head) -> None:
    """A chain cannot show that its own end was cut off, so each commit also records the head."""
    if reached.position < recorded.position:
        raise LogDamaged(stream, reached.position + 1, "the entry is missing")
    if reached.position > recorded.position:
        raise LogDamaged(stream, recorded.position + 1, "no commit made this entry")
    if reached != recorded:
        raise LogDamaged(stream, recorded.position, "the log does not end as its last commit recorded")
