"""Times the calls that a service takes, and carries on the traces of those that have one."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from time import perf_counter

from tallyhold_core.bus.wire import Call, Reply
from tallyhold_core.partition import Partition
from tallyhold_core.telemetry import tracing
from tallyhold_core.telemetry.metrics import CALL_DURATION, MESSAGE_SIZE

Respond = Callable[[Reply], None]
Take = Callable[[Call, Respond], None]


class Observer:
    """The metrics and spans of one log's calls.

    `known` are the names of calls. Any other is counted as unknown, so that labels stay bounded.
    """

    def __init__(self, service: str, partition: Partition, known: Container[str]) -> None:
        self._service = service
        self._stream = partition.stream
        self._known = known

    def watching(self, calls: Sequence[Call], take: Take) -> Take:
        """What to call in place of `take`, for the calls of one message."""
        MESSAGE_SIZE.record(len(calls), self._service)
        # The in-process bus delivers a message in the context of whichever call began it.
        tracing.CURRENT.set(None)
        return partial(self._take, take, perf_counter())

    def _take(self, take: Take, arrived: float, call: Call, respond: Respond) -> None:
        name = call.name if call.name in self._known else "unknown"
        span = call.trace and tracing.continue_trace(call.trace, self._service, name, "server")
        if not span:
            return take(call, partial(self._respond, respond, name, arrived, None))
        with tracing.within(span):
            return take(call, partial(self._respond, respond, name, arrived, span))

    def _respond(
        self, respond: Respond, name: str, arrived: float, span: tracing.Span | None, reply: Reply
    ) -> None:
        CALL_DURATION.record(perf_counter() - arrived, self._service, name, reply.verdict)
        if span:
            attributes = {
                "tallyhold.stream": self._stream,
                "tallyhold.verdict": reply.verdict.value,
                "tallyhold.replayed": reply.replayed,
            }
            span.end(attributes, failed=not reply.verdict.is_final)
        respond(reply)
