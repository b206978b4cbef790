"""Reads a writer's gauges, and those that its service declares, for as long as it runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from tallyhold_contracts.refusals import Refusal
from tallyhold_core.gauges import Gauges, Reading
from tallyhold_core.rules import read_world
from tallyhold_core.runtime.subscriptions.subscription import Subscription
from tallyhold_core.runtime.writing.writer import Writer
from tallyhold_core.storage.database import StorageError
from tallyhold_core.telemetry import metrics
from tallyhold_core.telemetry.instruments import METER

MAX_READINGS = 1000
"""Of one set of gauges, at one time."""

logger = logging.getLogger(__name__)


def begin_sampling(writer: Writer, subscriptions: Sequence[Subscription]) -> None:
    """Each set has its own task, so that a query which is stuck holds back no other figure."""
    if METER.is_on:
        metrics.WRITER_STARTS.add(1, writer.service.name, writer.partition.stream)
        own = partial(_read_own, writer, subscriptions)
        writer.spawn(_keep_sampling(writer, own, min(METER.sample_seconds, 1)))
        for gauges in writer.service.gauges:
            writer.spawn(
                _keep_sampling(writer, partial(_read_declared, writer, gauges), METER.sample_seconds)
            )


async def _keep_sampling(
    writer: Writer, read: Callable[[], Awaitable[Iterable[Reading]]], seconds: float
) -> None:
    whose = {"service": writer.service.name, "stream": writer.partition.stream}
    try:
        while True:
            try:
                readings = islice(await read(), MAX_READINGS)
                METER.readings[read] = [each._replace(labels=each.labels | whose) for each in readings]
            except Exception as fault:
                METER.readings.pop(read, None)
                if not isinstance(fault, Refusal | StorageError):
                    logger.exception("%s failed to read its gauges.", writer.service.name)
            await asyncio.sleep(seconds)
    finally:
        METER.readings.pop(read, None)


async def _read_own(writer: Writer, subscriptions: Sequence[Subscription]) -> list[Reading]:
    position, payments = writer.lease.head.position, writer.payments
    return [
        metrics.LOG_POSITION.at(position),
        metrics.LOG_TERM.at(writer.lease.term),
        metrics.JOBS_OPEN.at(writer.open_jobs),
        metrics.EVENTS_UNPUBLISHED.at(position - writer.outbox.published),
        metrics.PAYMENTS_OPEN.at(len(payments.asked_at)),
        metrics.PAYMENTS_WAIT.at(payments.longest_wait_seconds),
        metrics.PAYMENTS_OWED.at(len(payments.owed)),
        *(metrics.FOLLOWER_LAG.at(subscription.lag, subscription.source) for subscription in subscriptions),
    ]


async def _read_declared(writer: Writer, gauges: Gauges) -> Iterable[Reading]:
    return await gauges.read(writer.stage.reader(), read_world(writer.rule_files))
