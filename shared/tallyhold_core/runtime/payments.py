"""The one way in which a service pays: commit the intent, ask until the ledger answers, commit the answer."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from tallyhold_contracts.ledger import MakeTransfer
from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import Call, Reply
from tallyhold_core.decisions import Actor, Decision
from tallyhold_core.log import EventTypes
from tallyhold_core.runtime.intents import Intent, open_intents
from tallyhold_core.runtime.jobs import Job
from tallyhold_core.telemetry import tracing

if TYPE_CHECKING:
    from tallyhold_core.runtime.writer import Writer

_FIRST_RESEND_SECONDS = 0.05
_LONGEST_RESEND_SECONDS = 1.0
_FIRST_DEBT_RETRY_SECONDS = 5
_LONGEST_DEBT_RETRY_SECONDS = 3600

logger = logging.getLogger(__name__)


class Payments:
    """The open payments of one writer."""

    def __init__(self, writer: "Writer") -> None:
        self.asked_at: dict[str, float] = {}
        """Those that wait for the ledger, oldest first, and since when on the event loop's clock."""
        self.owed: set[str] = set()
        """The ids of the debts that the ledger has refused."""
        self._clock = asyncio.get_running_loop().time
        self._writer = writer
        self._service = writer.service.name
        self._actor = Actor.of_service(self._service)
        self._events = EventTypes(writer.service.events)
        self._retry_debts = asyncio.Event()

    @property
    def longest_wait_seconds(self) -> float:
        return self._clock() - next(iter(self.asked_at.values())) if self.asked_at else 0

    async def resume(self) -> None:
        """Carry on with what an earlier run left open. A repeat of its request waits as for a running one."""
        for intent in await open_intents(self._writer.store):
            job = Job(key=intent.key, fingerprint=intent.fingerprint)
            self._writer.adopt(job)
            self._begin(intent, job)
            if intent.attempt:
                self.owed.add(intent.id)

    def open(self, intent: Intent, job: Job) -> None:
        intent.key, intent.fingerprint = job.key, job.fingerprint
        intent.trace = job.span.trace if job.span else None
        self._writer.keep(intent.record_key, msgspec.json.encode(intent))
        self._begin(intent, job)

    def retry_debts_now(self) -> None:
        self._retry_debts.set()
        self._retry_debts = asyncio.Event()

    def _begin(self, intent: Intent, job: Job) -> None:
        self._writer.holds.held.update(intent.holds)
        self._writer.after_commit(lambda: self._writer.spawn(self._pay(intent, job)))

    async def _pay(self, intent: Intent, job: Job) -> None:
        self.asked_at[intent.id] = self._clock()
        replies = await (self._ask_ledger_in_trace(intent) if intent.trace else self._ask_ledger(intent))
        del self.asked_at[intent.id]
        made = all(reply.verdict is Verdict.DONE for reply in replies)
        refused = not made and not intent.owed
        events = [
            self._events.decode(name, version, bytes(body))
            for name, version, body in (intent.paid if made else intent.refused)
        ]

        def close() -> None:
            self._writer.holds.release(intent.holds)
            self._writer.keep(intent.record_key, None)
            if intent.owed:
                self._keep_unpaid(intent, replies)
            verdict, body = (
                (replies[0].verdict, replies[0].body) if refused else (intent.verdict, intent.answer)
            )
            if owed := (intent.owed_if_refused if refused else intent.owed_if_paid):
                answer = msgspec.Raw(bytes(body))
                self.open(Intent(f"{intent.id}-owed", owed, owed=True, verdict=verdict, answer=answer), job)
            else:
                self._writer.conclude(job, Reply(verdict, bytes(body)))

        self._writer.enqueue(Job(lambda state, context: Decision(events), decided=close))

    async def _ask_ledger_in_trace(self, intent: Intent) -> list[Reply]:
        """The trace is kept with the intent, so it goes on after a restart."""
        span = tracing.continue_trace(intent.trace, self._service, "pay", "client")
        try:
            with tracing.within(span):
                return await self._ask_ledger(intent)
        finally:
            if span:
                span.end({"tallyhold.payment": intent.id, "tallyhold.owed": intent.owed})

    async def _ask_ledger(self, intent: Intent) -> list[Reply]:
        """A time-out is never taken for a no: the transfer may have been made."""
        calls = [
            Call(intent.command, bytes(transfer), self._actor, key)
            for transfer, key in zip(intent.transfers, intent.ledger_keys(self._service), strict=True)
        ]
        pause = _FIRST_RESEND_SECONDS
        while True:
            replies = await self._writer.caller.send(MakeTransfer.service, calls)
            if all(reply.verdict.is_final for reply in replies):
                return replies
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_RESEND_SECONDS)

    def _keep_unpaid(self, intent: Intent, replies: Sequence[Reply]) -> None:
        unpaid = [
            transfer
            for transfer, reply in zip(intent.transfers, replies, strict=True)
            if reply.verdict is not Verdict.DONE
        ]
        self.owed.discard(intent.id)
        if unpaid:
            self.owed.add(intent.id)
            if not intent.attempt:
                logger.warning("The ledger refused a payment that %s owes (%s).", self._service, intent.id)
            debt = Intent(intent.id, unpaid, owed=True, attempt=intent.attempt + 1, paid=intent.paid)
            self._writer.keep(debt.record_key, msgspec.json.encode(debt))
            hurry = self._retry_debts
            self._writer.after_commit(lambda: self._writer.spawn(self._retry_later(debt, hurry)))

    async def _retry_later(self, debt: Intent, hurry: asyncio.Event) -> None:
        seconds = min(_FIRST_DEBT_RETRY_SECONDS * 2 ** min(debt.attempt - 1, 16), _LONGEST_DEBT_RETRY_SECONDS)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await hurry.wait()
        job = Job()
        self._writer.adopt(job)
        await self._pay(debt, job)
