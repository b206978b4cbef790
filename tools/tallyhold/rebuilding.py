"""Builds every snapshot and projection again from the logs (LED-8), whether or not the world is serving."""

import contextlib
import math
from random import Random
from typing import Any

from tallyhold.wiring import damage_reported, partitions
from tallyhold_core.runtime.dependencies import Bounds, Progress
from tallyhold_core.runtime.projections.building import Builder, build_anew
from tallyhold_core.runtime.snapshots.audit import SnapshotAudit
from tallyhold_core.runtime.snapshots.recovery import recover
from tallyhold_core.service import Service
from tallyhold_core.storage.builds import Checkpoint, sweep
from tallyhold_core.storage.chain import walk_chain
from tallyhold_core.storage.database import Database
from tallyhold_core.storage.lease import Lease, LeaseHeld, owner_name, release_home, release_lapsed
from tallyhold_core.storage.snapshots import Snapshots, condemn
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.store import Store, select_streams
from tallyhold_core.storage.world import open_world

_USUAL_BOUNDS = Bounds()


async def rebuild(
    database: Database,
    home: str = "",
    progress: Progress | None = None,
    *,
    bounds: Bounds = _USUAL_BOUNDS,
    entropy: Random | None = None,
) -> list[str]:
    """Returns the logs whose running writers had wrong snapshots, and now build their own again."""
    stored = await database.read(select_streams)
    logs = [
        (service, each.stream)
        for service, each in partitions(await open_world(database, None))
        if each.stream in stored
    ]
    await release_home(database, home)
    with contextlib.suppress(LeaseHeld):
        await release_lapsed(database, [log for _, log in logs], owner_name(home, "rebuild"))
    await database.mend_caches()
    condemned = []
    with damage_reported():
        for service, log in logs:
            row = (await database.read(select_streams))[log]
            lease = None if row.owner else await Lease.claim(database, log, owner_name(home, "rebuild"), row)
            if lease:
                try:
                    await recover(service, Snapshots(database, lease), lease, bounds, progress, afresh=True)
                finally:
                    await lease.release()
            elif not await _are_as_if_rebuilt(service, log, database, progress):
                await condemn(database, log)
                condemned.append(log)
            await _rebuild_projections(service, log, database, progress, bounds, entropy or Random())
    return condemned


async def _are_as_if_rebuilt(
    service: Service[Any], log: str, database: Database, progress: Progress | None
) -> bool:
    """A running writer's snapshots are built beside it. If they come out the same, it need not stop."""
    async with database.snapshot() as snapshot, contextlib.aclosing(TransientDatabase(spill=True)) as scratch:
        stored = Store(snapshot, log)
        audit, last = SnapshotAudit(service, stored, scratch), await stored.head()
        await audit.begin()
        async for entries in walk_chain(stored, audit.head):
            await audit.take(entries)
            if progress:
                progress(log, audit.head.position, last.position)
        return not audit.problems


async def _rebuild_projections(
    service: Service[Any],
    log: str,
    database: Database,
    progress: Progress | None,
    bounds: Bounds,
    entropy: Random,
) -> None:
    """Reports read the old rows until the new are whole, and have caught up with the play meanwhile."""

    def new_name() -> str:
        return f"{entropy.getrandbits(64):016x}"

    store, batch = Store(database, log), bounds.projected_entries
    in_use = {Builder(each, store, beside=True): Builder(each, store).builds for each in service.projections}
    waiting, lag = list(in_use), math.inf
    built: dict[Builder, Checkpoint] = {}
    while waiting:
        head = (await store.head()).position
        built = await build_anew(dict.fromkeys(waiting, head), database, new_name, batch, progress, built)
        lag, lag_before = (await store.head()).position - head, lag
        if not batch < lag < lag_before:  # If it gains nothing, the servers take over, and slow the writer.
            waiting = [
                each for each in built if not await in_use[each].adopt(database, each.builds, built[each])
            ]
            built = {}
    await sweep(database, log, in_use.values())
