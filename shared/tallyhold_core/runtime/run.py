"""One run of a log's writer: what its parts share, from taking the lease until a failure or a stop."""

from collections.abc import Awaitable, Callable
from typing import Any

from tallyhold_core.bus.caller import Caller
from tallyhold_core.partition import Partition
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.runtime.jobs.next_commit import NextCommit
from tallyhold_core.runtime.jobs.queue import JobQueue
from tallyhold_core.runtime.pace import Pace
from tallyhold_core.runtime.tasks import Spawn
from tallyhold_core.service import Service
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.store import Store, Stream, select_streams

CATCH_UP = "catch up"
"""A call with the name of a service that the writer follows. It catches up, and answers with its head."""


class Run:
    """What a part is given in place of the writer. It hands work to `jobs`, and adds to `commit`."""

    def __init__(
        self,
        service: Service[Any],
        partition: Partition,
        dependencies: Dependencies,
        lease: Lease,
        store: Store,
        caller: Caller,
        spawn: Spawn,
    ) -> None:
        self.service = service
        self.partition = partition
        self.dependencies = dependencies
        self.lease = lease
        self.store = store
        self.caller = caller
        self.spawn = spawn
        self.jobs = JobQueue(service.name, store, dependencies.bounds)
        self.commit = NextCommit()
        self.pace = Pace()
        self.catch_up: dict[str, Callable[[], Awaitable[None]]] = {}
        """For each log that it subscribes to, what takes all that has been logged there by now."""

    async def logs(self) -> dict[str, Stream]:
        """The row of every log in the world, by name."""
        return await self.dependencies.database.read(select_streams, brief=True)

    async def other_running_logs(self) -> list[str]:
        return [name for name, row in (await self.logs()).items() if row.owner and name != self.lease.stream]
