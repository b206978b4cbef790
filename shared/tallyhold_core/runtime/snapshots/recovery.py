"""Brings a log's state back: from its snapshots, and the tail of the log after them."""

import logging
from typing import Any

import msgspec

from tallyhold_core.log import Head, LogDamaged, check_head
from tallyhold_core.runtime.dependencies import Bounds, Progress
from tallyhold_core.runtime.snapshots.fold import Fold
from tallyhold_core.runtime.snapshots.unsaved import CHECKPOINT, Checkpoint
from tallyhold_core.service import Service
from tallyhold_core.storage.dump import dump_stream
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.snapshots import Snapshots
from tallyhold_core.storage.store import LAST_POSITION, Store

logger = logging.getLogger(__name__)


async def recover(
    service: Service[Any],
    snapshots: Snapshots,
    lease: Lease,
    bounds: Bounds,
    progress: Progress | None = None,
    *,
    afresh: bool = False,
) -> Fold:
    """The state at the log's head, with the snapshots saved. `afresh` drops them first."""
    lease.taken.check()  # Before a renewal seals it anew.
    try:
        if lease.taken.suspect:
            async for _ in dump_stream(snapshots.store):
                await lease.renew_if_due()
            await lease.set_suspect(False)
        return await _replay_tail(service, snapshots, lease, bounds, progress, afresh=afresh)
    except LogDamaged:
        # A writer that stalled and was replaced reads its successor's snapshots, which its own head cannot
        # explain. That is no damage, and this raises `LeaseLost` instead.
        await lease.renew()
        raise


async def _replay_tail(
    service: Service[Any],
    snapshots: Snapshots,
    lease: Lease,
    bounds: Bounds,
    progress: Progress | None,
    *,
    afresh: bool,
) -> Fold:
    store = snapshots.store
    if await store.entries(lease.head.position, LAST_POSITION, limit=1):
        raise LogDamaged(store.stream, lease.head.position + 1, "no commit made this entry")
    await snapshots.claim()
    saved = None if afresh else await _saved_head(service, store)
    if saved is None:
        await snapshots.drop()
        saved = Head()
    fold = Fold(service, store, saved, bounds.cached_entities)
    async for entries in store.chunks(saved.position, lease.head.position):
        await fold.replay(entries)
        if fold.unsaved_entries >= bounds.unsaved_entries or fold.head == lease.head:
            await snapshots.save(await fold.take_unsaved().changes())
            fold.trim()
        await lease.renew_if_due()
        if progress:
            progress(store.stream, fold.head.position - saved.position, lease.head.position - saved.position)
    check_head(store.stream, fold.head, lease.head)
    return fold


async def _saved_head(service: Service[Any], store: Store) -> Head | None:
    """What the snapshots reflect, if they are of this release and of this log."""
    saved = (await store.get("caches", [CHECKPOINT])).get(CHECKPOINT)
    checkpoint = None if saved is None else msgspec.json.decode(saved, type=Checkpoint)
    if checkpoint is None or checkpoint.cache_version != service.cache_version:
        return None
    if [entry.hash for entry in await store.entries_at([checkpoint.position])] != [checkpoint.hash]:
        logger.warning("The caches of %s are not of this log, and are being built again.", store.stream)
        return None
    return Head(checkpoint.position, checkpoint.hash)
