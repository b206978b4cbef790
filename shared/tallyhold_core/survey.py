"""Asks every partition of a world how it is doing, and waits long for none."""

import asyncio
from collections.abc import Collection

from tallyhold_contracts.messages import Model
from tallyhold_contracts.refusals import Refusal
from tallyhold_contracts.system import PartitionStatus, ServiceStatus, SystemStatus
from tallyhold_contracts.values import Time
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.installed import installed_services

STATUS = "status"

_PATIENCE_SECONDS = 1.5


class Report(Model):
    """A writer's answer. What it sees of the others stands in for those that give none."""

    own: PartitionStatus
    now: Time
    partitions: int
    heads: dict[str, int]
    replicas: list[str]


async def survey(caller: Caller, services: Collection[str]) -> SystemStatus:
    asked: dict[str, asyncio.Task[Report | Refusal]] = {}

    def ask_all(total: int) -> None:
        for name in services:
            for stream in _streams(name, total):
                asked[stream] = asked.get(stream) or asking.create_task(_ask(caller, stream))

    async with asyncio.TaskGroup() as asking:
        ask_all(1)
        first = await _first_report(set(asked.values()))
        total = first.partitions if first else 1
        ask_all(total)
    heads = first.heads if first else {}
    found = [
        _status(name, {stream: asked[stream].result() for stream in _streams(name, total)}, heads)
        for name in sorted(services)
    ]
    return SystemStatus(
        down=[each.name for each in found if not each.serving],
        now=first.now if first else None,
        services=found,
    )


def _streams(service: str, total: int) -> list[str]:
    return [each.stream for each in installed_services()[service].partitions(total)]


async def _ask(caller: Caller, stream: str) -> Report | Refusal:
    (reply,) = await caller.send(stream, [Call(STATUS, b"", RUNTIME)], _PATIENCE_SECONDS)
    try:
        return reply.answer(Report)
    except Refusal as refusal:
        return refusal


async def _first_report(waiting: set[asyncio.Task[Report | Refusal]]) -> Report | None:
    while waiting:
        done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            if isinstance(report := task.result(), Report):
                return report
    return None


def _status(name: str, answers: dict[str, Report | Refusal], heads: dict[str, int]) -> ServiceStatus:
    reports = [answer for answer in answers.values() if isinstance(answer, Report)]
    return ServiceStatus(
        name=name,
        serving=len(reports) == len(answers),
        replicas=sorted({replica for report in reports for replica in report.replicas}),
        partitions=[
            answer.own
            if isinstance(answer, Report)
            else PartitionStatus(log=stream, serving=False, problem=answer.detail, head=heads.get(stream))
            for stream, answer in answers.items()
        ],
    )
