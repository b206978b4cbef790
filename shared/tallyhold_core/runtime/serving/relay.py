"""The writer's part in a report: it notes the moment, and passes the query on to the projections."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from tallyhold_contracts.messages import Command, Done
from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import RUNTIME, Call, Reply
from tallyhold_core.decisions import Actor, Context
from tallyhold_core.log import Head, LogDamaged
from tallyhold_core.runtime.projections import calls
from tallyhold_core.runtime.run import CATCH_UP, Run
from tallyhold_core.runtime.serving.reader import QueryReader
from tallyhold_core.runtime.serving.turns import Turns
from tallyhold_core.runtime.writing.conditions import Conditions
from tallyhold_core.state import NotLoaded, Slot, State
from tallyhold_core.times import to_micros

_RETRY_SECONDS = 0.1
_RETRYING_SECONDS = 5
"""A process of projections that is starting, or starting again, is waited for."""


class ReportRelay:
    """So a report meets the same restrictions as any query, and sees the timers that were due."""

    def __init__(self, run: Run, conditions: Conditions, reader_for: Callable[[Actor], QueryReader]) -> None:
        self._run = run
        self._conditions = conditions
        self._reader_for = reader_for
        self._turns = Turns()
        self._entities = {entity.name: entity for entity in run.service.entities}
        self.calls = {
            calls.ENTITIES: self._give_entities,
            CATCH_UP: self._catch_up,
            calls.SIGNAL: self._heed,
        }
        """What the projections may ask in return."""

    async def pass_on(self, query: Command[Any], call: Call) -> Reply:
        def moment(state: State, context: Context[Any]) -> Context[Any]:
            self._conditions.refuse_if_off(query, state, context)
            return context

        run, loop = self._run, asyncio.get_running_loop()
        deadline = loop.time() + query.patience_seconds
        async with self._turns.of(call.actor, deadline):
            context = await self._reader_for(call.actor).look(moment)
            order = calls.Order(
                call.name, call.body, run.lease.head, to_micros(context.now), context.outages.all
            )
            report = Call(calls.REPORT, calls.encode(order), call.actor)
            address, last_try = calls.address_of(run.lease.stream), loop.time() + _RETRYING_SECONDS
            while True:
                (reply,) = await run.caller.send(address, [report], deadline - loop.time())
                if not _may_pass(reply) or loop.time() >= last_try:
                    return reply
                await asyncio.sleep(_RETRY_SECONDS)

    async def _give_entities(self, body: bytes) -> list[bytes]:
        def look(state: State, context: Context[Any]) -> list[bytes]:
            values: list[bytes] = []
            missing: list[Slot] = []
            for name, key in slots:
                try:
                    values.append(self._entities[name].encode(state[self._entities[name], key]))
                except NotLoaded as interruption:
                    missing += interruption.slots
            if missing:
                raise NotLoaded(*missing)
            return values

        slots = calls.decode_slots(body)
        return await self._reader_for(RUNTIME).look(look)

    async def _catch_up(self, source: bytes) -> Head:
        await self._run.catch_up[source.decode()]()
        return await self._reader_for(RUNTIME).head()

    async def _heed(self, body: bytes) -> Done:
        match calls.decode_signal(body):
            case calls.SlowDown(entries_a_second):
                self._run.pace.slow_to(entries_a_second)
            case calls.Suspect(position, fault) if self._run.store.on_damage:
                self._run.store.on_damage(LogDamaged(self._run.lease.stream, position, fault))
        return Done()


def _may_pass(reply: Reply) -> bool:
    return (
        reply.verdict is Verdict.UNAVAILABLE and msgspec.json.decode(reply.body)["code"] != calls.REBUILDING
    )
