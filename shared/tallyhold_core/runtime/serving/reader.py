"""The `Reader` that a query is given."""

import base64
import hmac
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from tallyhold_contracts.messages import A, Command, PagedQuery
from tallyhold_contracts.refusals import Invalid
from tallyhold_core.bus.key_forms import forms_of
from tallyhold_core.bus.wire import ScopedKey
from tallyhold_core.decisions import Actor, Context, Decision
from tallyhold_core.keys import END, pack
from tallyhold_core.live import LiveWork
from tallyhold_core.log import EventTypes, Head
from tallyhold_core.reader import E, Found, Span, T
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.snapshots.saver import Saver
from tallyhold_core.state import Record, State, V
from tallyhold_core.times import to_micros

_MAX_ROWS_TRIED = 5000
_SEAL_BYTES = 12


class StoreReader:
    """A `Reader` of one log's store. Before its first read of the database it passes through the writer.

    That shows the lease to be good and, for an index, has the snapshots saved up to this moment.
    """

    def __init__(
        self, run: Run, saver: Saver, live_work: Callable[[], LiveWork | None], actor: Actor
    ) -> None:
        self.actor = actor
        self._run = run
        self._saver = saver
        self._live_work = live_work
        self._store = run.store
        self._passed = False
        self._saved = False

    @property
    def player(self) -> str:
        return self.actor.acting_for()

    async def look(self, look: Callable[[State, Context[Any]], T]) -> T:
        seen = []

        def decide(state: State, context: Context[Any]) -> Decision:
            seen.append(look(state, context))
            return Decision()

        await self._pass(Job(decide, actor=self.actor, waits=False))
        return seen[0]

    async def page(
        self, span: Span[V], query: PagedQuery[Any], keep: Callable[[V], bool] | None = None
    ) -> Found[V]:
        count, _, hex_key = (self.place(query) or "0:").partition(":")
        skipped, last = int(count), bytes.fromhex(hex_key) or None
        rows: list[V] = []
        tried, step = 0, query.limit + 1
        while tried < _MAX_ROWS_TRIED:
            found = await self._scan(span, step, after=last)
            for key, value in found:
                row = span.index.decode(value)
                if keep is None or keep(row):
                    if len(rows) == query.limit:
                        return self._found(query, rows, skipped, last)
                    rows.append(row)
                last = key
            if len(found) < step:
                return Found(rows, skipped, None)
            tried, step = tried + step, 2 * step
        return self._found(query, rows, skipped, last)

    async def scan(self, span: Span[V], limit: int) -> list[V]:
        return [span.index.decode(value) for _, value in await self._scan(span, limit)]

    async def firsts(self, span: Span[V]) -> list[V]:
        rows = await self._scan(span, len(span.prefixes), limit_each=1)
        return [span.index.decode(value) for _, value in rows]

    async def record(self, kind: Record[V], key: str) -> V | None:
        await self._pass_once()
        found = await self._store.get("records", [pack((kind.name, key))])
        return kind.decode(found.popitem()[1]) if found else None

    async def events(self, kind: type[E], positions: Sequence[int]) -> dict[int, E]:
        await self._pass_once()
        types = EventTypes(each for each in self._run.service.events if issubclass(each, kind))
        return {
            entry.position: types.decode(entry.type, entry.version, entry.body)  # type: ignore[misc]
            for entry in await self._store.entries_at(positions)
            if entry.type in types
        }

    async def head(self) -> Head:
        await self._pass_once()
        return self._run.lease.head

    async def position_at(self, time: datetime) -> int:
        await self._pass_once()
        return await self._store.position_at(to_micros(time))

    async def position_of_key(self, scope: str, key: str) -> int | None:
        await self._pass_once()
        _, forms = forms_of(ScopedKey(scope, key), Actor("server", "server"))
        outcomes = await self._store.outcomes(forms)
        return next((outcomes[form].position for form in forms if form in outcomes), None)

    async def ask(self, command: Command[A]) -> A:
        return await self._run.caller.ask(command, Actor.of_service(self._run.service.name))

    def live(self, kind: type[T]) -> T:
        work = self._live_work()
        if not isinstance(work, kind):
            raise TypeError(f"the live work of {self._run.service.name} is no {kind.__name__}")
        return work

    def cursor(self, query: PagedQuery[Any], place: str) -> str:
        return (
            base64.urlsafe_b64encode(self._seal(query, place.encode()) + place.encode()).decode().rstrip("=")
        )

    def place(self, query: PagedQuery[Any]) -> str | None:
        if query.cursor is None:
            return None
        try:
            data = base64.urlsafe_b64decode(query.cursor + "==")
        except ValueError:
            data = b""
        seal, place = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
        if not hmac.compare_digest(seal, self._seal(query, place)):
            raise Invalid("cursor: it is not the `next` of a page of this list with these filters.")
        return place.decode()

    def _seal(self, query: PagedQuery[Any], place: bytes) -> bytes:
        """Ties a cursor to its query, so that it can be neither forged nor used with other filters."""
        filters = query.model_dump_json(exclude={"cursor", "limit"}, exclude_defaults=True)
        about = f"cursor {type(query).__name__} {self.actor.player} {filters} ".encode()
        return hmac.digest(self._run.dependencies.world.secret, about + place, "sha256")[:_SEAL_BYTES]

    def _found(self, query: PagedQuery[Any], rows: list[V], skipped: int, last: bytes | None) -> Found[V]:
        return Found(rows, skipped, self.cursor(query, f"{skipped + len(rows)}:{(last or b'').hex()}"))

    async def _scan(
        self, span: Span[Any], limit: int, *, after: bytes | None = None, limit_each: int | None = None
    ) -> list[tuple[bytes, bytes]]:
        if not self._saved:
            await self._pass_once()
            await self._saver.reach(self._run.lease.head.position)
            self._saved = True
        start = b"" if span.start is None else pack(span.start)
        stop = END if span.stop is None else pack(span.stop)
        if after is not None:
            start, stop = (start, min(stop, after)) if span.descending else (max(start, after + b"\0"), stop)
        prefixes = [pack((span.index.name, *prefix)) for prefix in span.prefixes]
        return await self._store.scan(
            "caches",
            prefixes,
            limit,
            start=start,
            stop=stop,
            descending=span.descending,
            limit_each=limit_each,
        )

    async def _pass_once(self) -> None:
        if not self._passed:
            await self._pass(Job())

    async def _pass(self, job: Job) -> None:
        (await self._run.jobs.do(job)).raise_refusal()
        self._passed = True
