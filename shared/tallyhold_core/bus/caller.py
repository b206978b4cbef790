"""The calling side: batches calls on the wire, bounds how many wait, and times them out."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from random import Random

from tallyhold_contracts.messages import A, Command
from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.bus import wire
from tallyhold_core.bus.interface import Bus
from tallyhold_core.bus.wire import RUNTIME, Call, Reply, ScopedKey
from tallyhold_core.decisions import Actor
from tallyhold_core.telemetry.tracing import current_trace

PING = "ping"
"""A call that every service answers while it can serve."""

MAX_WAITING_REQUESTS = 1024
MAX_WAITING_BYTES = 32 * 2**20
_SWEEP_SECONDS = 0.5
_MAX_SILENT_SWEEPS = Command.patience_seconds / _SWEEP_SECONDS
"""For a long call. In sweeps, so that time in which this process stood still is not held against it."""


@dataclass(slots=True, eq=False)
class _Request:
    """Calls that were sent together and are answered together."""

    stream: str
    calls: Sequence[Call]
    size: int
    deadline: float
    is_long: bool
    future: asyncio.Future[list[Reply]]
    replies: dict[int, Reply]
    numbers: range = range(0)


class Caller:
    """Sends commands to services. Every call gets a reply: `unavailable`, if no other comes."""

    def __init__(self, bus: Bus, inbox: str) -> None:
        self._bus = bus
        self._inbox = inbox
        self._loop = asyncio.get_running_loop()
        self._unsent: dict[str, list[_Request]] = {}
        self._waiting: dict[int, _Request] = {}
        self._silent_sweeps: dict[int, int] = {}
        self._next_number = 0
        self._requests_for: Counter[str] = Counter()
        self._bytes_for: Counter[str] = Counter()
        self._sweeper: asyncio.TimerHandle | None = None

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, bus: Bus, entropy: Random | None = None) -> AsyncIterator["Caller"]:
        caller = cls(bus, f"replies.{(entropy or Random()).getrandbits(80):020x}")
        unsubscribe = await bus.subscribe(f"{caller._inbox}.*", caller._receive)
        try:
            yield caller
        finally:
            if caller._sweeper:
                caller._sweeper.cancel()
            await unsubscribe()

    async def ask(self, command: Command[A], actor: Actor = RUNTIME, key: ScopedKey | None = None) -> A:
        """The answer to a command, or its refusal raised."""
        (reply,) = await self.send(
            command.address(actor.player), [Call.of(command, actor, key)], command.patience_seconds
        )
        return reply.answer(command.answer_type())

    async def is_serving(self, service: str) -> bool:
        """Whether all of its partitions answer. The first says how many there are."""
        first = await self._ping(service)
        if not first.verdict.is_final:
            return False
        others = [self._ping(f"{service}-{number}") for number in range(1, int(first.body))]
        return all(reply.verdict.is_final for reply in await asyncio.gather(*others))

    async def _ping(self, address: str) -> Reply:
        (reply,) = await self.send(address, [Call(PING, b"", RUNTIME)], patience_seconds=2)
        return reply

    def send(
        self, stream: str, calls: Sequence[Call], patience_seconds: float = Command.patience_seconds
    ) -> asyncio.Future[list[Reply]]:
        """One reply for each of one or more calls. They arrive together and are decided in order."""
        future: asyncio.Future[list[Reply]] = self._loop.create_future()
        if self._requests_for[stream] >= MAX_WAITING_REQUESTS or self._bytes_for[stream] >= MAX_WAITING_BYTES:
            future.set_result(
                [_unavailable(f"The {_service_at(stream)} service has too much to do.")] * len(calls)
            )
            return future
        if trace := current_trace():
            for call in calls:
                call.trace = trace
        size = sum([len(call.body) for call in calls])
        self._requests_for[stream] += 1
        self._bytes_for[stream] += size
        if not self._unsent:
            self._loop.call_soon(self._flush)
        is_long = patience_seconds > Command.patience_seconds
        request = _Request(stream, calls, size, self._loop.time() + patience_seconds, is_long, future, {})
        self._unsent.setdefault(stream, []).append(request)
        return future

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, {}
        for stream, requests in unsent.items():
            message = wire.Calls(f"{self._inbox}.all", self._next_number, [])
            for request in requests:
                request.numbers = range(self._next_number, self._next_number + len(request.calls))
                self._next_number = request.numbers.stop
                for number in request.numbers:
                    self._waiting[number] = request
                message.calls += request.calls
                if request.is_long:
                    message.long += request.numbers
                    self._silent_sweeps |= dict.fromkeys(request.numbers, 0)
            bounce_to = f"{self._inbox}.{message.first}-{self._next_number}"
            self._bus.send(wire.calls_subject(stream), wire.encode(message), bounce_to)
        if self._sweeper is None:
            self._sweeper = self._loop.call_later(_SWEEP_SECONDS, self._sweep)

    def _receive(self, subject: str, data: bytes) -> None:
        if data:
            for number, reply in wire.decode_replies(data):
                if reply is not None:
                    self._answer(number, reply)
                elif number in self._waiting:
                    self._silent_sweeps[number] = 0
        else:
            first, stop = subject.rpartition(".")[2].split("-")
            self._give_up(range(int(first), int(stop)), "is not running")

    def _sweep(self) -> None:
        now = self._loop.time()
        late = [number for number, request in self._waiting.items() if request.deadline <= now]
        self._silent_sweeps = {
            number: sweeps + 1 for number, sweeps in self._silent_sweeps.items() if number in self._waiting
        }
        lost = [number for number, sweeps in self._silent_sweeps.items() if sweeps > _MAX_SILENT_SWEEPS]
        self._give_up(late + lost, "did not answer in time")
        self._sweeper = self._loop.call_later(_SWEEP_SECONDS, self._sweep) if self._waiting else None

    def _give_up(self, numbers: Sequence[int], why: str) -> None:
        for number in numbers:
            if request := self._waiting.get(number):
                self._answer(number, _unavailable(f"The {_service_at(request.stream)} service {why}."))

    def _answer(self, number: int, reply: Reply) -> None:
        request = self._waiting.pop(number, None)
        if request is None:
            return
        request.replies[number] = reply
        if len(request.replies) == len(request.calls):
            self._requests_for[request.stream] -= 1
            self._bytes_for[request.stream] -= request.size
            if not request.future.done():
                request.future.set_result([request.replies[each] for each in request.numbers])


def _service_at(address: str) -> str:
    return address.partition("-")[0]


def _unavailable(detail: str) -> Reply:
    return Reply.refusing(Unavailable(detail))
