"""The checks that take as long as a log is. Any process can do one, on a snapshot of its own.

That snapshot may be later than the moment being verified. Entries and request keys are only ever added, and
are numbered, so a job checks all that it sees and gives its figures as of the numbers that it was told.
"""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from tallyhold.failures import CommandError
from tallyhold.verifying.books import Totals, add_up
from tallyhold.wiring import SERVICES
from tallyhold.world_head import KeyDigest, SettledKeys
from tallyhold_core.log import Head, LogDamaged
from tallyhold_core.runtime.dependencies import Progress
from tallyhold_core.runtime.projections.audit import Batcher, ProjectionAudit
from tallyhold_core.runtime.snapshots.audit import SnapshotAudit
from tallyhold_core.storage.chain import head_at, walk_chain
from tallyhold_core.storage.database import Database, Source
from tallyhold_core.storage.dump import OutcomeRows, dump_stream
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.store import Store

_SCRATCH_CACHE_MIB = 16


@dataclass
class Findings:
    """What a job found. After `damage`, the rest of the log is unchecked."""

    damage: str | None = None
    snapshots: list[str] = field(default_factory=list)
    projections: dict[str, str] = field(default_factory=dict)
    """The problem of each that has one, by its name."""
    after: int = 0
    """The position after which it read the log."""
    totals: Totals | None = None
    keys: list[SettledKeys] = field(default_factory=list)
    """The whole of the keys, up to each number that was asked for."""
    settled: SettledKeys = field(default_factory=SettledKeys)


@dataclass(frozen=True)
class Replay:
    """One pass over a log's chain, for its snapshots if it `folds`, and for the projections that it names."""

    log: str
    service: str | None
    """None if it is no longer installed."""
    folds: bool
    projections: tuple[str, ...]
    moment: Head
    after: int
    """How far an earlier run checked the chain."""
    kept: Path | None
    """A folder for the replayed state, which may hold what that run left."""

    async def run(self, source: Source, progress: Progress | None) -> Findings:
        findings = Findings()
        async with contextlib.AsyncExitStack() as scratches:
            try:
                await self._replay(source, scratches, findings, progress)
            except LogDamaged as damage:
                findings.damage = f"{damage}."
        return findings

    async def _replay(
        self,
        source: Source,
        scratches: contextlib.AsyncExitStack,
        findings: Findings,
        progress: Progress | None,
    ) -> None:
        log, service = Store(source, self.log), SERVICES[self.service] if self.service else None
        _refuse_earlier_snapshot(self.log, (await log.head()).position, self.moment.position)
        fold, audits = None, []
        if service and self.folds:
            fold = SnapshotAudit(service, log, self._scratch(scratches))
            findings.snapshots = fold.problems
            await fold.begin(self.moment.position)
        for each in service.projections if service else ():
            # If its checkpoint's entry is damaged, the walk names that or an earlier one.
            with contextlib.suppress(LogDamaged):
                scratch = each.name in self.projections and self._scratch(scratches, each.name)
                if scratch and (audit := await ProjectionAudit.begin(each, self.log, source, scratch)):
                    audits.append(audit)

        async def reach(head: Head) -> None:
            if head.position == self.moment.position:
                if head != self.moment:
                    raise LogDamaged(
                        self.log, head.position, "the log does not end as its last commit recorded"
                    )
                findings.totals = await add_up(service, fold) if service and fold else None

        behind = [each for each in audits if each.head < each.due]
        heads = [await head_at(log, self.after), *(each.head for each in [fold, *behind] if each)]
        findings.after, batcher = min(heads).position, Batcher(behind)
        await reach(min(heads))
        async for entries in walk_chain(log, min(heads), [self.moment.position]):
            if fold:
                await fold.take(entries)
            await batcher.take(entries)
            await reach(Head(entries[-1].position, entries[-1].hash))
            if progress:
                what = " ".join([self.log, *(() if self.folds else self.projections)])
                progress(what, min(entries[-1].position, self.moment.position), self.moment.position)
        await batcher.flush()
        for audit in audits:
            await audit.compare()
        findings.projections = {each.projection.name: each.problem for each in audits if each.problem}
        if fold and self.kept:
            await fold.save()

    def _scratch(self, scratches: contextlib.AsyncExitStack, *part: str) -> Database:
        spill = self.kept / quote("/".join([self.log, *part]), safe="") if self.kept else True
        scratch = TransientDatabase(spill=spill, cache_mib=_SCRATCH_CACHE_MIB)
        scratches.push_async_callback(scratch.aclose)
        return scratch


@dataclass(frozen=True)
class Keys:
    """A log's own row, its request keys and its records, each against its seal."""

    log: str
    spent: int
    """At the moment being verified."""
    earlier: tuple[int, ...]
    """At each head that the world must still hold."""
    settled: SettledKeys | None
    """What an earlier run checked."""

    async def run(self, source: Source, progress: Progress | None) -> Findings:
        log, settled = Store(source, self.log), self.settled
        done = settled.keys if settled else 0
        try:
            row = await log.row()
            _refuse_earlier_snapshot(self.log, row.spent if row else 0, self.spent)
            now = None if row and row.spent == self.spent else self.spent
            digests = [KeyDigest(most, settled) for most in (now, *self.earlier)]
            async for chunk in dump_stream(log, with_log=False, keys_after=settled and settled[:2]):
                if isinstance(chunk, OutcomeRows):
                    for digest in digests:
                        digest.follow(chunk.rows)
                    done += len(chunk.rows)
                    if progress:
                        progress(f"{self.log} request keys", min(done, self.spent), self.spent)
        except LogDamaged as damage:
            return Findings(damage=f"{damage}.")
        return Findings(keys=[each.whole() for each in digests], settled=digests[0].settled())


Job = Replay | Keys


def _refuse_earlier_snapshot(log: str, seen: int, at_the_moment: int) -> None:
    """It would never come to the moment, and what is checked there would pass unchecked.

    A number below 0 is damage, which the job names.
    """
    if 0 <= seen < at_the_moment:
        raise CommandError(
            f"a worker saw less of the {log} log than the first process did, so nothing is proved;"
            " if the database's address leads to several replicas, give --jobs 1"
        )
