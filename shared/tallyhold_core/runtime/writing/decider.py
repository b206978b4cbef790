"""Turns one job into its part of the next commit: events, records, an outcome and perhaps a payment."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from tallyhold_contracts.messages import Command, Done, Model
from tallyhold_contracts.refusals import Failed, Refusal, Verdict
from tallyhold_contracts.trail import AlarmingRefusal
from tallyhold_core.bus.wire import Reply
from tallyhold_core.decisions import Actor, CatchUp, Context, Debt, Decision, Unasked, Unworked, question
from tallyhold_core.keys import pack
from tallyhold_core.live import Deferred
from tallyhold_core.log import chain
from tallyhold_core.rules.aside import aside
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.payments.saga_state import SagaState
from tallyhold_core.runtime.writing.bills import Bills
from tallyhold_core.state import HeldByPayment, NotLoaded, State
from tallyhold_core.telemetry.tracing import Span, within
from tallyhold_core.times import to_micros

if TYPE_CHECKING:
    from tallyhold_core.runtime.writing.writer import Writer

_MAX_LOADS = 10_000

logger = logging.getLogger(__name__)


class Decider:
    """Only the writer's loop calls it, so no two jobs are ever decided at once."""

    def __init__(self, writer: "Writer") -> None:
        self.on_alarm: Callable[[Job, AlarmingRefusal], None] = lambda job, refusal: None
        self._writer = writer
        self._bills = Bills(writer.waker)
        self._deciding = State(writer.fold.find, writer.holds.held)
        self._reading = State(writer.fold.find)

    def decide(self, job: Job) -> Awaitable[None]:
        return self._decide(job) if job.span is None else self._decide_within(job.span, job)

    async def _decide_within(self, span: Span, job: Job) -> None:
        """What it asks, pays and logs then belongs to its own trace, whatever else shares the commit."""
        span.note("decide")
        with within(span):
            await self._decide(job)

    async def _decide(self, job: Job) -> None:
        """Call `decide` until it has all that it needs, or must wait for something."""
        writer, loads = self._writer, 0
        while True:
            try:
                if loads > _MAX_LOADS:
                    raise RuntimeError(
                        "a decision loads without end; it must not read a key that it makes up"
                    )
                decision = job.decide(self._deciding if job.waits else self._reading, self.context(job))
                bodies = [_encode(event) for event in decision.events]
                # An answer that is the event itself is stored once, in the log.
                is_event = bool(bodies) and decision.answer is decision.events[-1]
                answer = bodies[-1] if is_event else _encode(decision.answer)
                saga = self._saga(decision, answer) if decision.pay else None
                break
            except NotLoaded as interruption:
                loads += 1
                await writer.fold.load(interruption.slots)
            except HeldByPayment as interruption:
                return writer.holds.wait(interruption.slot, job)
            except Unasked as interruption:
                if job.subject:
                    writer.holds.held.add(job.subject)
                writer.spawn(self._ask(job, interruption.query))
                return None
            except Unworked as interruption:
                writer.spawn(self._work_out(job, interruption))
                return None
            except Deferred as interruption:
                writer.spawn(writer.stage.carry_out(job, interruption))
                return None
            except Refusal as refusal:
                if isinstance(refusal, AlarmingRefusal) and job.waits:
                    self.on_alarm(job, refusal)
                return self._close(job, Reply.refusing(refusal))
            except Exception:
                logger.exception("%s failed to decide a command.", writer.service.name)
                return self._close(
                    job, Reply.refusing(Failed("The server met a fault. Nothing was changed."))
                )

        if decision.at is not None:
            writer.time.move_to(to_micros(decision.at))
        for event, body in zip(decision.events, bodies, strict=True):
            entry = chain(writer.fold.head, writer.time.micros, event, body)
            await writer.fold.apply(entry, event)
            writer.gathered.entries.append(entry)
            if writer.service.wakes:
                writer.waker.add(writer.service.wakes(event))
        for kind, key, value in decision.keep:
            place, record = pack((kind.name, key)), None if value is None else kind.encode(value)
            writer.keep(place, record)
            self._bills.add_record(job, place, len(record or b""))
            writer.gathered.scrub |= value is None
        self._bills.add_decision(job, bodies, saga)
        if saga is None:
            return self._close(
                job, Reply(Verdict.DONE, answer), writer.fold.head.position if is_event else None
            )
        writer.payments.open(saga, job)
        return job.decided() if job.decided else None

    def _close(self, job: Job, reply: Reply, position: int | None = None) -> None:
        self._bills.add_outcome(job, reply.body)
        self._writer.conclude(job, reply, position)
        if job.decided and reply.verdict.is_final:
            job.decided()

    def context(self, job: Job) -> Context[Any]:
        writer = self._writer
        return Context(
            writer.time.now,
            writer.rules,
            job.actor,
            job.key.key if job.key else None,
            writer.fold.head.position + 1,
            writer.partition,
            writer.dependencies.world.secret,
            writer.dependencies.entropy,
            job.answers or {},
            job.origin,
            writer.outages,
        )

    def _saga(self, decision: Decision, answer: bytes) -> SagaState | None:
        if decision.pay is None or (isinstance(decision.pay, Debt) and not decision.pay.transfers):
            return None
        writer = self._writer
        # Ids sort by age, so that a restart sends payments in the order in which they were decided.
        identifier = f"{writer.fold.head.position:012x}{writer.dependencies.new_name()}"
        saga = SagaState.of(identifier, decision.pay, answer)
        for slot in saga.holds:
            if slot in writer.holds.held:
                raise HeldByPayment(slot)
        return saga

    async def _ask(self, job: Job, query: Command[Any]) -> None:
        writer = self._writer
        answer: Model | Refusal
        try:
            if isinstance(query, CatchUp):
                await writer.catch_up[query.stream]()
                answer = Done()
            else:
                answer = await writer.caller.ask(query, Actor.of_service(writer.service.name))
        except Refusal as refusal:
            answer = refusal
        self._resume(job, question(query), answer)

    async def _work_out(self, job: Job, unworked: Unworked) -> None:
        try:
            result = await aside(unworked.work)
        except Exception as fault:
            result = fault
        self._resume(job, unworked.name, result)

    def _resume(self, job: Job, name: str, answer: object) -> None:
        job.answers = job.answers or {}
        job.answers[name] = answer
        self._writer.resume(job)


def _encode(model: Model | None) -> bytes:
    return b"{}" if model is None else model.__pydantic_serializer__.to_json(model)
