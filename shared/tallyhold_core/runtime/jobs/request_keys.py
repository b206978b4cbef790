"""Request keys: the first outcome of a key is the only one (LED-6)."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any

import msgspec

from tallyhold_contracts.messages import Command
from tallyhold_contracts.refusals import Invalid
from tallyhold_core.bus.wire import Reply
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.storage.store import Store

_CONFLICT = Reply.refusing(
    Invalid("This Idempotency-Key was already used for a different request.", code="idempotency_conflict")
)
_decode = msgspec.json.Decoder().decode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def fingerprinter(command: type[Command[Any]], secret: bytes) -> Callable[[bytes], bytes]:
    """What tells a repeat from another request under the same key, whatever the order of its fields."""
    prefix, leave_out = secret + command.__name__.encode(), command.unfingerprinted

    def fingerprint(body: bytes) -> bytes:
        fields = _decode(body)
        for name in leave_out:
            fields.pop(name, None)
        return blake2b(prefix + _encode_sorted(fields), digest_size=16).digest()

    return fingerprint


def repeat(first: Reply, first_fingerprint: bytes, job: Job) -> Reply:
    """What a request is told when its key has been used before."""
    if not first.verdict.is_final:
        return first
    return Reply(first.verdict, first.body, True) if job.fingerprint == first_fingerprint else _CONFLICT


class RequestKeys:
    """The request keys of one log. Keys in use are in memory; spent ones stay on disk."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._running: dict[str, Job] = {}

    def begin(self, job: Job) -> bool:
        """False if its key is in use, in which case it is left to wait for that request."""
        if (stored := job.stored_key) is not None:
            for form in job.key_forms or (stored,):
                if first := self._running.get(form):
                    first.repeats = first.repeats or []
                    first.repeats.append(job)
                    return False
            self._running[stored] = job
        return True

    def end(self, job: Job) -> None:
        if job.stored_key is not None:
            del self._running[job.stored_key]

    async def spent(self, jobs: Sequence[Job]) -> dict[Job, tuple[Reply, bytes]]:
        """The first reply and fingerprint for each job whose key is already spent."""
        forms = [form for job in jobs for form in job.key_forms]
        outcomes = await self._store.outcomes(forms) if forms else {}
        spent = {}
        for job in jobs if outcomes else ():
            if found := [outcomes[form] for form in job.key_forms if form in outcomes]:
                # There are two only if 0.1 took the two spellings for two keys.
                first = next((each for each in found if each.fingerprint == job.fingerprint), found[0])
                spent[job] = Reply(first.verdict, first.body, True), first.fingerprint
        return spent
