"""Checks a log's projections: builds them again in a scratch database, and compares the saved rows."""

from collections.abc import Sequence
from itertools import count

from tallyhold_core.projection import Projection
from tallyhold_core.runtime.dependencies import Progress
from tallyhold_core.runtime.projections.building import Builder, build_anew
from tallyhold_core.runtime.snapshots.audit import REMEDY, first_difference
from tallyhold_core.storage.database import Database, Source
from tallyhold_core.storage.store import Store

_BATCH_ENTRIES = 24_999


async def check_projections(
    projections: Sequence[Projection],
    log: str,
    snapshot: Source,
    scratch: Database,
    progress: Progress | None,
) -> list[str]:
    """What is wrong with them. One that would be built again unread is passed over."""
    builders = [Builder(each, Store(snapshot, log)) for each in projections]
    saved = {each: checkpoint for each in builders if (checkpoint := await each.checkpoint(snapshot))}
    names = (f"{number:x}" for number in count())
    rebuilt = await build_anew(
        {each: checkpoint.head.position for each, checkpoint in saved.items()},
        scratch,
        lambda: next(names),
        _BATCH_ENTRIES,
        progress,
    )
    problems = []
    for builder, (build, head) in saved.items():
        if fault := await first_difference(Store(snapshot, build), Store(scratch, rebuilt[builder].build)):
            whose = f"{log} projection {builder.projection.name}"
            problems.append(f"{whose}, as of position {head.position}: {fault}. {REMEDY}")
    return problems
