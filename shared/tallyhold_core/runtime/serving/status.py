"""What a writer tells an operator of itself. It is read from disk, so a restart hides no backlog."""

import asyncio
from collections.abc import Sequence

import msgspec

from tallyhold_contracts.system import MOST_COUNTED, Backlog, Following, PartitionStatus, Projected
from tallyhold_core.keys import pack
from tallyhold_core.runtime.payments.saga_state import SAGAS
from tallyhold_core.runtime.payments.sagas import Payments
from tallyhold_core.runtime.projections.building import Builder
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.snapshots.saver import Saver
from tallyhold_core.runtime.snapshots.unsaved import TIMERS
from tallyhold_core.runtime.subscriptions.subscription import Subscription
from tallyhold_core.runtime.writing.game_time import GameTime
from tallyhold_core.state import Slot
from tallyhold_core.storage.membership import Membership
from tallyhold_core.storage.store import select_streams
from tallyhold_core.survey import Report
from tallyhold_core.times import from_micros

_LATE_MICROS = 1_000_000
_NOTHING = Backlog(count=0, oldest_seconds=None)


class _Open(msgspec.Struct):
    """As much of a `SagaState` as is needed here."""

    id: str
    attempt: int = 0

    @property
    def decided_after(self) -> int:
        """The position with which its id begins."""
        return int(self.id[:12], 16)


async def report_status(
    run: Run, time: GameTime, payments: Payments, saver: Saver, subscriptions: Sequence[Subscription]
) -> Report:
    await run.jobs.pass_through()
    dependencies, now = run.dependencies, time.micros
    membership = Membership(dependencies.database, run.service.name)
    logs, members = await dependencies.database.read(
        lambda session: (select_streams(session), membership.select(session)), brief=True
    )
    heads = {name: row.position for name, row in logs.items()}
    rows = await run.store.scan("records", [SAGAS], MOST_COUNTED)
    sagas = [msgspec.json.decode(value, type=_Open) for _, value in rows]
    own = PartitionStatus(
        log=run.partition.stream,
        serving=True,
        replica=dependencies.replica,
        head=run.lease.head.position,
        following=[
            Following(source=each.source, lag=max(0, heads.get(each.source, 0) - each.cursor))
            for each in subscriptions
        ],
        projections=[Projected(name=name, lag=lag) for name, lag in await projection_lags(run)],
        payments=await _backlog(run, payments, [each for each in sagas if not each.attempt], now),
        debts=await _backlog(run, payments, [each for each in sagas if each.attempt], now),
        late_timers=await _late_timers(run, saver, now),
    )
    return Report(
        own=own,
        now=from_micros(now),
        partitions=dependencies.world.partitions,
        heads=heads,
        replicas=[dependencies.replica, *(member.name for member in members.values())],
    )


async def projection_lags(run: Run) -> list[tuple[str, int]]:
    lags = []
    for projection in run.service.projections:
        checkpoint = await Builder(projection, run.store).checkpoint(run.dependencies.database)
        taken = checkpoint.head.position if checkpoint else 0
        lags.append((projection.name, max(0, run.lease.head.position - taken)))
    return lags


async def _backlog(run: Run, payments: Payments, sagas: Sequence[_Open], now: int) -> Backlog:
    """A payment has no time of its own. It has waited since the next entry, and since this run sent it."""
    if not sagas:
        return _NOTHING
    oldest, clock = sagas[0], asyncio.get_running_loop().time
    waits = [(now - entry.at) / 1e6 for entry in await run.store.entries_at([oldest.decided_after + 1])]
    if (asked_at := payments.asked_at.get(oldest.id)) is not None:
        waits.append(clock() - asked_at)
    return Backlog(count=len(sagas), oldest_seconds=round(max([0.0, *waits]), 3))


async def _late_timers(run: Run, saver: Saver, now: int) -> Backlog:
    """A timer's row stands until it has changed its entity, so this finds those that wait or fail too."""
    if not run.service.timers:
        return _NOTHING
    await saver.reach(run.lease.head.position)
    rows = await run.store.scan("caches", [TIMERS], MOST_COUNTED, stop=pack([max(0, now - _LATE_MICROS)]))
    if not rows:
        return _NOTHING
    due, _ = msgspec.json.decode(rows[0][1], type=tuple[int, Slot])
    return Backlog(count=len(rows), oldest_seconds=round((now - due) / 1e6, 3))
