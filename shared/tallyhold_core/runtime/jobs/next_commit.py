"""The commit that is being gathered: its rows, and what waits for them to be on disk."""

from collections.abc import Callable
from itertools import islice

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import Reply
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.storage.lease import Commit

Concluded = list[tuple[Job, Reply]]
Actions = list[Callable[[], object]]

_FINAL = {verdict: verdict.value for verdict in Verdict if verdict.is_final}


class NextCommit:
    """The next commit, so far.

    All that is added while one job is decided reaches the disk together, or not at all.
    """

    def __init__(self) -> None:
        self.rows = Commit()
        self.concluded: Concluded = []
        self.actions: Actions = []

    def keep(self, key: bytes, value: bytes | None) -> None:
        """Write a record, or with None erase it."""
        self.rows.records[key] = value

    def after_commit(self, action: Callable[[], object]) -> None:
        self.actions.append(action)

    def conclude(self, job: Job, reply: Reply, position: int | None = None) -> None:
        """Spend the job's key, and answer once that is on disk. `position` is that of an answering event."""
        if job.stored_key is not None and (verdict := _FINAL.get(reply.verdict)):
            body = reply.body if position is None else None
            self.rows.outcomes.append((job.stored_key, job.fingerprint, verdict, position, body))
        self.concluded.append((job, reply))

    def position_of(self, answer: bytes, latest: int) -> int | None:
        """That of the event, among so many latest, which is the answer itself. It is then stored once."""
        text = answer.decode()
        return next(
            (each.position for each in islice(reversed(self.rows.entries), latest) if each.body == text), None
        )

    def take(self) -> tuple[Commit, Concluded, Actions]:
        """What has been gathered, for the writer to commit. Gathering starts anew."""
        gathered = self.rows, self.concluded, self.actions
        self.rows, self.concluded, self.actions = Commit(), [], []
        return gathered
