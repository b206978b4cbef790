"""The `Reader` that a report is given."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime
from typing import Any

from tallyhold_contracts.messages import Done, Model
from tallyhold_contracts.refusals import Refusal, Unavailable
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.decisions import Actor, CatchUp, Context, Unasked, question
from tallyhold_core.log import Head
from tallyhold_core.outages import Outages
from tallyhold_core.partition import Partition
from tallyhold_core.projection import Projection
from tallyhold_core.reader import T
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.runtime.projections import calls
from tallyhold_core.runtime.projections.projector import Projector
from tallyhold_core.runtime.reading import StoredReader
from tallyhold_core.runtime.run import CATCH_UP
from tallyhold_core.service import Service
from tallyhold_core.state import Entity, Index, Interruption, NotLoaded, Slot, State, pack_slot
from tallyhold_core.storage.builds import Checkpoint
from tallyhold_core.storage.database import CachesDamaged
from tallyhold_core.storage.store import Store
from tallyhold_core.times import from_micros

_MAX_ROUNDS = 1000
_UNREAD = object()


class _RulesWanted(Interruption):
    """Most reports read no rules, and a long catalog takes seconds to load."""


class _ReportContext(Context[Any]):
    __slots__ = ("_rules",)

    @property
    def rules(self) -> Any:
        if self._rules is _UNREAD:
            raise _RulesWanted
        return self._rules

    @rules.setter
    def rules(self, rules: Any) -> None:
        self._rules = rules


class ReportReader(StoredReader):
    """It waits for each projection that it reads to reach the position at which its query arrived.

    An entity that is no projection's is fetched from the writer.
    """

    def __init__(
        self,
        service: Service[Any],
        partition: Partition,
        dependencies: Dependencies,
        caller: Caller,
        projector: Projector,
        read_rules: Callable[[], Awaitable[Any]],
        order: calls.Order,
        actor: Actor,
    ) -> None:
        super().__init__(service, projector.log, caller, dependencies.world.secret, actor)
        self._database = dependencies.database
        self._projector = projector
        self._read_rules = read_rules
        self._head = order.head
        self._reached: dict[Projection, Checkpoint] = {}
        self._answers: dict[str, Model | Refusal] = {}
        self._context = _ReportContext(
            from_micros(order.micros),
            _UNREAD,
            actor,
            None,
            order.head.position + 1,
            partition,
            dependencies.world.secret,
            dependencies.entropy,
            self._answers,
            outages=Outages(order.outages),
        )

    async def look(self, look: Callable[[State, Context[Any]], T]) -> T:
        values: dict[Slot, Any] = {}
        entities: dict[str, Entity[Any]] = {}

        def find(entity: Entity[Any], slot: Slot) -> Any:
            if entities.setdefault(entity.name, entity) is not entity:
                raise TypeError(f"a report looks at two entities named {entity.name} at once")
            if slot not in values:
                raise NotLoaded(slot)
            return values[slot]

        for _ in range(_MAX_ROUNDS):
            try:
                return look(State(find), self._context)
            except NotLoaded as interruption:
                # With those that were read before from the same place, so that they are of one moment.
                source = self._service.projection_of(entities[interruption.slots[0][0]])
                slots = dict.fromkeys([*values, *interruption.slots])
                wanted = [slot for slot in slots if self._service.projection_of(entities[slot[0]]) is source]
                for slot, value in zip(wanted, await self._fetch(source, wanted), strict=True):
                    entity = entities[slot[0]]
                    values[slot] = entity.decode(value) if value else entity.blank
            except _RulesWanted:
                self._context.rules = await self._read_rules()
            except Unasked as interruption:
                query = interruption.query
                try:
                    asking = self._catch_up(query) if isinstance(query, CatchUp) else self.ask(query)
                    self._answers[question(query)] = await asking
                except Refusal as refusal:
                    self._answers[question(query)] = refusal
        raise RuntimeError("a report looks without end; read many entities with `state.each`")

    async def head(self) -> Head:
        return self._head

    async def position_at(self, time: datetime) -> int:
        return min(await super().position_at(time), self._head.position + 1)

    def live(self, kind: type[T]) -> T:
        raise TypeError("live work is beside the writer, so serve this query with `SERVICE.query`")

    async def confirm(self) -> None:
        """Raise unless all that was read can be trusted."""
        for projection, checkpoint in self._reached.items():
            if not await self._projector.still_stands(projection, checkpoint):
                raise Unavailable(f"The {projection.name} projection was replaced while it was read.")

    async def _pass_once(self) -> None:
        """It came from there."""

    def _rows_of(self, index: Index[Any]) -> contextlib.AbstractAsyncContextManager[Store]:
        if (projection := self._service.projection_of(index)) is None:
            raise TypeError(f"a report can page only through projections, and {index.name} is in none")
        return self._rows_in(projection)

    @contextlib.asynccontextmanager
    async def _rows_in(self, projection: Projection) -> AsyncIterator[Store]:
        if projection not in self._reached:
            self._reached[projection] = await self._projector.reach(projection, self._head.position)
        build = self._reached[projection].build
        try:
            yield Store(self._database, build)
        except CachesDamaged as damage:
            await self._projector.give_up(projection, build, damage.__cause__ or damage)
            raise Unavailable(f"The {projection.name} projection was damaged, and is built again.") from None

    async def _fetch(self, source: Projection | None, slots: list[Slot]) -> list[bytes]:
        if source:
            keys = [pack_slot(slot) for slot in slots]
            async with self._rows_in(source) as rows:
                found = await rows.get("caches", keys)
            return [found.get(key, b"") for key in keys]
        return calls.decode_values(await self._ask_writer(calls.ENTITIES, calls.encode(slots)))

    async def _catch_up(self, query: CatchUp) -> Done:
        """What is read from here on also reflects the events that this makes the writer log."""
        self._head = calls.decode_head(await self._ask_writer(CATCH_UP, query.stream.encode()))
        await self.confirm()
        self._reached.clear()
        return Done()

    async def _ask_writer(self, name: str, body: bytes) -> bytes:
        (reply,) = await self._caller.send(self._store.stream, [Call(name, body, RUNTIME)])
        reply.raise_refusal()
        return reply.body
