"""Runs a log's projections, and answers the reports that its writer passes on."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from typing import Any

from tallyhold_contracts.refusals import Unavailable, Verdict
from tallyhold_core.bus import wire
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.wire import RUNTIME, Call, Reply
from tallyhold_core.log import LogDamaged
from tallyhold_core.partition import Partition
from tallyhold_core.rules.aside import are_long, aside
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.runtime.keep_alives import KeepAlives
from tallyhold_core.runtime.observer import Observer, Respond
from tallyhold_core.runtime.projections import calls
from tallyhold_core.runtime.projections.projector import Projector
from tallyhold_core.runtime.projections.reader import ReportReader
from tallyhold_core.runtime.replying import reply_after
from tallyhold_core.runtime.subscriptions.rules_in_force import RULES_IN_FORCE, read_rules
from tallyhold_core.runtime.tasks import Spawn, Tasks
from tallyhold_core.runtime.writing.outbox import heartbeat_subject
from tallyhold_core.service import Service
from tallyhold_core.storage.database import StorageError
from tallyhold_core.telemetry import is_wanted

_SIGNAL_SECONDS = 2


@contextlib.asynccontextmanager
async def serving_projections(
    service: Service[Any], partition: Partition, dependencies: Dependencies, caller: Caller, spawn: Spawn
) -> AsyncIterator[None]:
    """It holds no lease and no state, so a log can have any number, and each can end at any moment."""
    server = _Server(service, partition, dependencies, caller, spawn)
    bus, log = dependencies.bus, partition.stream
    async with contextlib.AsyncExitStack() as listening:
        listening.push_async_callback(await bus.subscribe(heartbeat_subject(log), server.projector.hear))
        reports = wire.calls_subject(calls.address_of(log))
        listening.push_async_callback(await bus.subscribe(reports, server.receive, shared=True))
        yield


async def serve_projections(
    logs: Iterable[tuple[Service[Any], Partition]],
    dependencies: Dependencies,
    on_serving: Callable[[], object],
) -> None:
    """Apart from their writers, until it is cancelled."""
    async with contextlib.AsyncExitStack() as stack:
        caller = await stack.enter_async_context(Caller.open(dependencies.bus, dependencies.entropy))
        tasks = await stack.enter_async_context(Tasks())
        for service, partition in logs:
            if service.has_reports:
                await stack.enter_async_context(
                    serving_projections(service, partition, dependencies, caller, tasks.spawn)
                )
        on_serving()
        await tasks.run_until(_for_ever())


async def _for_ever() -> None:
    await asyncio.Event().wait()


class _Server:
    def __init__(
        self,
        service: Service[Any],
        partition: Partition,
        dependencies: Dependencies,
        caller: Caller,
        spawn: Spawn,
    ) -> None:
        self._service = service
        self._partition = partition
        self._dependencies = dependencies
        self._caller = caller
        self._spawn = spawn
        self.projector = Projector(service.projections, partition.stream, dependencies, self._signal)
        self._rules: tuple[bytes | None, Any] = (None, None)
        """The record that names them, and the rules that were last wanted."""
        self._reading_rules = asyncio.Lock()
        self._keep_alives = KeepAlives(dependencies.bus, spawn)
        self._observer = Observer("projections", partition, {calls.REPORT}) if is_wanted() else None
        spawn(self.projector.keep_up())
        spawn(self.projector.keep_sweeping())

    def receive(self, subject: str, data: bytes) -> None:
        message = wire.decode_calls(data)
        if message.long:
            self._keep_alives.begin(message.inbox, message.long)
        take = self._observer.watching(message.calls, self._take) if self._observer else self._take
        for number, call in enumerate(message.calls, message.first):
            take(call, partial(self._respond, message.inbox, number))

    def _take(self, call: Call, respond: Respond) -> None:
        self._spawn(reply_after(partial(self._report, call), respond, self._service.name))

    def _respond(self, inbox: str, number: int, reply: Reply) -> None:
        self._keep_alives.end(inbox, [(number, reply)])
        self._dependencies.bus.send(inbox, wire.encode([(number, reply)]))

    async def _report(self, call: Call) -> Reply:
        order = calls.decode_order(call.body)
        if (handler := self._service.reports.get(order.name)) is None:
            raise Unavailable(f"The projections of {self._service.name} are of another release.")
        reader = ReportReader(
            self._service,
            self._partition,
            self._dependencies,
            self._caller,
            self.projector,
            self._read_rules,
            order,
            call.actor,
        )
        try:
            # Its caller's turn ends then. If it went on, abandoned reports would pile up without bound.
            async with asyncio.timeout(handler.message.patience_seconds):
                answer = await handler.read(reader, handler.message.model_validate_json(order.query))
        except TimeoutError:
            raise Unavailable("The report took too long. Ask for less at once.") from None
        except LogDamaged as damage:
            await self._signal(calls.Suspect(damage.position, damage.fault))
            raise StorageError(f"{self._partition.stream} has met damaged data.") from None
        except Exception:
            await reader.confirm()  # A refusal, or a fault, can rest on what was read too.
            raise
        await reader.confirm()
        return Reply(Verdict.DONE, answer.model_dump_json().encode())

    async def _read_rules(self) -> Any:
        """Those that the writer goes by."""
        load = self._service.load_rules
        async with self._reading_rules:
            record = (await self.projector.log.get("records", [RULES_IN_FORCE])).get(RULES_IN_FORCE)
            if load and record and record != self._rules[0]:
                files = await read_rules(self._dependencies.database, record)
                self._rules = record, await aside(partial(load, files)) if are_long(files) else load(files)
            return self._rules[1]

    async def _signal(self, signal: calls.Signal) -> None:
        call = Call(calls.SIGNAL, calls.encode(signal), RUNTIME)
        await self._caller.send(self._partition.stream, [call], _SIGNAL_SECONDS)
