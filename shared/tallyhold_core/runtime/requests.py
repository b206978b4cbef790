"""Request keys: the first outcome of a key is the only one (LED-6)."""

from collections.abc import Sequence
from hashlib import blake2b

import msgspec

from tallyhold_contracts.refusals import Invalid
from tallyhold_core.bus.wire import Call, Reply, ScopedKey
from tallyhold_core.runtime.jobs import Job
from tallyhold_core.storage.store import Store

_CONFLICT = Reply.refusing(
    Invalid("This Idempotency-Key was already used for a different request.", code="idempotency_conflict")
)
_decode = msgspec.json.Decoder().decode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def fingerprint(call: Call, leave_out: Sequence[str], secret: bytes) -> bytes:
    """Tells a repeat from another request under the same key, whatever the order of its fields."""
    fields = _decode(call.body)
    for name in leave_out:
        fields.pop(name, None)
    return blake2b(secret + call.name.encode() + _encode_sorted(fields), digest_size=16).digest()


def repeat(first: Reply, first_fingerprint: bytes, job: Job) -> Reply:
    """What a request is told when its key has been used before."""
    if not first.verdict.is_final:
        return first
    return Reply(first.verdict, first.body, True) if job.fingerprint == first_fingerprint else _CONFLICT


class RequestKeys:
    """Keys in use are in memory; spent ones stay on disk."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._running: dict[ScopedKey, Job] = {}

    def begin(self, job: Job) -> bool:
        """False if its key is in use, in which case it is left to wait for that request."""
        first = job if job.key is None else self._running.setdefault(job.key, job)
        if first is not job:
            first.repeats = first.repeats or []
            first.repeats.append(job)
        return first is job

    def end(self, job: Job) -> None:
        if job.key is not None:
            del self._running[job.key]

    async def spent(self, jobs: Sequence[Job]) -> dict[Job, tuple[Reply, bytes]]:
        """The first reply and fingerprint for each job whose key is already spent."""
        by_key = {job.key.stored(): job for job in jobs if job.key is not None}
        outcomes = await self._store.outcomes(list(by_key)) if by_key else {}
        return {
            by_key[key]: (Reply(outcome.verdict, outcome.body, True), outcome.fingerprint)
            for key, outcome in outcomes.items()
        }
