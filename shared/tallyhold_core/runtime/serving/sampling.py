"""Reads a writer's gauges, and those that its service declares, for as long as it runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from tallyhold_contracts.refusals import Refusal
from tallyhold_core.gauges import Gauges, Reading
from tallyhold_core.rules import read_world
from tallyhold_core.runtime.payments.sagas import Payments
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.serving.stage import LiveStage
from tallyhold_core.runtime.serving.status import projection_lags
from tallyhold_core.runtime.subscriptions.subscription import Subscription
from tallyhold_core.runtime.writing.conditions import Conditions
from tallyhold_core.runtime.writing.outbox import Outbox
from tallyhold_core.storage.database import StorageError
from tallyhold_core.telemetry import metrics
from tallyhold_core.telemetry.instruments import METER

MAX_READINGS = 1000
"""Of one set of gauges, at one time."""

logger = logging.getLogger(__name__)


def begin_sampling(
    run: Run,
    conditions: Conditions,
    stage: LiveStage,
    payments: Payments,
    outbox: Outbox,
    subscriptions: Sequence[Subscription],
) -> None:
    """Each set has its own task, so that a query which is stuck holds back no other figure."""
    if METER.is_on:
        metrics.WRITER_STARTS.add(1, run.service.name, run.partition.stream)
        own = partial(_read_own, run, payments, outbox, subscriptions)
        run.spawn(_keep_sampling(run, own, min(METER.sample_seconds, 1)))
        if run.service.projections:
            run.spawn(_keep_sampling(run, partial(_read_projections, run), METER.sample_seconds))
        for gauges in run.service.gauges:
            run.spawn(
                _keep_sampling(run, partial(_read_declared, stage, conditions, gauges), METER.sample_seconds)
            )


async def _keep_sampling(run: Run, read: Callable[[], Awaitable[Iterable[Reading]]], seconds: float) -> None:
    whose = {"service": run.service.name, "stream": run.partition.stream}
    try:
        while True:
            try:
                readings = islice(await read(), MAX_READINGS)
                METER.readings[read] = [each._replace(labels=each.labels | whose) for each in readings]
            except Exception as fault:
                METER.readings.pop(read, None)
                if not isinstance(fault, Refusal | StorageError):
                    logger.exception("%s failed to read its gauges.", run.service.name)
            await asyncio.sleep(seconds)
    finally:
        METER.readings.pop(read, None)


async def _read_own(
    run: Run, payments: Payments, outbox: Outbox, subscriptions: Sequence[Subscription]
) -> list[Reading]:
    position = run.lease.head.position
    return [
        metrics.LOG_POSITION.at(position),
        metrics.LOG_TERM.at(run.lease.term),
        metrics.JOBS_OPEN.at(run.jobs.open_count),
        metrics.EVENTS_UNPUBLISHED.at(position - outbox.published),
        metrics.PAYMENTS_OPEN.at(len(payments.asked_at)),
        metrics.PAYMENTS_WAIT.at(payments.longest_wait_seconds),
        metrics.PAYMENTS_OWED.at(len(payments.owed)),
        *(metrics.FOLLOWER_LAG.at(subscription.lag, subscription.source) for subscription in subscriptions),
    ]


async def _read_projections(run: Run) -> list[Reading]:
    """The writer tells of them, so that their lag shows when no process runs them."""
    return [metrics.PROJECTION_LAG.at(lag, name) for name, lag in await projection_lags(run)]


async def _read_declared(stage: LiveStage, conditions: Conditions, gauges: Gauges) -> Iterable[Reading]:
    return await gauges.read(stage.reader(), read_world(conditions.rule_files))
