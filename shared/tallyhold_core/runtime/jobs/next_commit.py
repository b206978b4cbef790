"""The commit that is being gathered: its rows, and what waits for them to be on disk."""

from collections.abc import Callable

from tallyhold_core.bus.wire import Reply
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.storage.lease import Commit

Concluded = list[tuple[Job, Reply]]
Actions = list[Callable[[], object]]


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
        if job.key is not None and reply.verdict.is_final:
            body = reply.body if position is None else None
            self.rows.outcomes.append(
                (job.key.stored(), job.fingerprint, reply.verdict.value, position, body)
            )
        self.concluded.append((job, reply))

    def take(self) -> tuple[Commit, Concluded, Actions]:
        """What has been gathered, for the writer to commit. Gathering starts anew."""
        gathered = self.rows, self.concluded, self.actions
        self.rows, self.concluded, self.actions = Commit(), [], []
        return gathered
