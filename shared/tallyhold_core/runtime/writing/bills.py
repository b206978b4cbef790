"""Reckons what each decision makes the world store for a player's token. The gateways hold it to a limit."""

from collections.abc import Sequence

from tallyhold_core.bus.wakeups import Waker
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.payments.saga_state import SagaState

_ROW_BYTES = 400
"""Beside its text, a row has hashes, numbers, and places in indexes."""
_PAYMENT_COPIES = 5
"""A transfer is logged with its balances, and indexed for each account."""
_EVENT_COPIES = 12
"""Others log what follows from an event. A checkpoint's brief list of moves becomes whole transfers."""
_KEY_COPIES = 4
"""It is in a table and in an index, and long ones fill pages badly."""
_MAX_RECORDS = 10_000


class Bills:
    """The reckoning of what players make one log store.

    It errs on the high side: a test compares it with how much a database grows.
    """

    def __init__(self, waker: Waker) -> None:
        self._waker = waker
        self._record_sizes: dict[bytes, int] = {}

    def add_decision(self, job: Job, events: Sequence[bytes], saga: SagaState | None) -> None:
        if saga:
            self._charge(job, sum(_ROW_BYTES + _PAYMENT_COPIES * len(each) for each in saga.texts()))
            self.add_outcome(job, bytes(saga.answer))
        self._charge(job, sum(_ROW_BYTES + _EVENT_COPIES * len(each) for each in events))

    def add_outcome(self, job: Job, answer: bytes) -> None:
        if job.stored_key:
            self._charge(job, _ROW_BYTES + _KEY_COPIES * len(job.stored_key.encode()) + len(answer))

    def add_record(self, job: Job, key: bytes, size: int) -> None:
        """A record replaces itself, as a saved game does, so only its growth counts."""
        if job.actor.role != "player":
            return
        if len(self._record_sizes) >= _MAX_RECORDS:
            self._record_sizes.clear()
        before = self._record_sizes.get(key, 0)
        self._record_sizes[key] = max(size, before)
        self._charge(job, size - before)

    def _charge(self, job: Job, size: int) -> None:
        if size > 0:
            self._waker.bill(job.actor.name.removeprefix("player:"), size)
