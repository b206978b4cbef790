"""One of several processes that run a service. It serves its share of the partitions, or stands by.

Each watches the leases and the membership, asks for a vacant lease if it is its turn, and lets one go if it
holds too many. All they tell each other is to look now. Whatever they conclude, only a lease's term lets
one write.

- A vacant lease goes to whoever holds fewest, and after a second to anyone, so that no partition waits for a
  replica that is stuck.
- The one that holds most hands one over if it has two more than another. Each move narrows the gap, so the
  moves end.
- One that has had no NATS for a lease's length, while another has it, hands over all that it has.
"""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Awaitable, Callable
from math import inf
from typing import Any

from tallyhold_core.log import LogDamaged
from tallyhold_core.partition import Partition
from tallyhold_core.runtime.cluster.clock_watch import stand_by
from tallyhold_core.runtime.cluster.host import DAMAGED_SECONDS, Host, report_damage
from tallyhold_core.runtime.cluster.shares import holds_too_many, share_of_vacancies
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.runtime.tasks import Tasks
from tallyhold_core.service import Service
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.lease import (
    LEASE_SECONDS,
    RENEW_SECONDS,
    WATCH_SECONDS,
    Lease,
    owner_name,
    release_owner,
)
from tallyhold_core.storage.membership import Member, Membership
from tallyhold_core.storage.store import Stream, select_streams
from tallyhold_core.storage.watch import Watch

BEAT_SECONDS = 1.0
REST_SECONDS = 0.9
"""A replica wakes every `WATCH_SECONDS`, but while nothing moves it does not look for this long."""
PROBATION_SECONDS = 2.5
"""A newcomer is handed nothing until it has been seen to live this long."""
TURN_SECONDS = 1.0
"""A vacancy is left this long to the replica whose turn it is, and then anyone takes it."""
CALM_SECONDS = 15.0
"""After stepping in for another, a replica hands nothing over for this long: the other may fail again."""

_LEAVING_SECONDS = 2

logger = logging.getLogger(__name__)


class Replica:
    """One process's part in running a service.

    `can_be_reached` says whether the bus is there. Without it, a replica makes way for the others.
    """

    def __init__(
        self,
        service: Service[Any],
        dependencies: Dependencies,
        *,
        can_be_reached: Callable[[], bool] = lambda: True,
        on_change: Callable[[list[Partition]], None] = lambda _: None,
    ) -> None:
        self._service = service
        self._dependencies = dependencies
        self._can_be_reached = can_be_reached
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._partitions = {each.stream: each for each in service.partitions(dependencies.world.partitions)}
        self._owner = owner_name(dependencies.home, dependencies.new_name())
        self._membership = Membership(dependencies.database, service.name)
        self._leases, self._beats = Watch(), Watch()
        self._hosts: dict[str, Host] = {}
        self._leaving: set[str] = set()
        self._vacant_since: dict[str, float] = {}
        self._damaged_until: dict[str, float] = {}
        self._dead: list[str] = []
        self._has_served: set[str] = set()
        self._reported: list[Partition] = []
        self._last_faults: dict[str, str] = {}
        self._looked_at = self._rests_until = self._calm_until = -inf
        self._subject = f"replicas.{service.name}"
        self._is_roused = False
        self._reached_at = self._loop.time()
        self._tasks = Tasks()
        self._task = asyncio.create_task(self._run(), name=f"a replica of {service.name}")

    @property
    def serving(self) -> list[Partition]:
        return sorted(self._partitions[log] for log, host in self._hosts.items() if host.is_serving)

    @property
    def is_settled(self) -> bool:
        """It serves all that it has taken, which for a standby is nothing."""
        staying = (host for log, host in self._hosts.items() if log not in self._leaving)
        return self._looked_at > -inf and all(host.is_serving for host in staying)

    async def failure(self) -> None:
        """Raises what keeps it from ever serving, such as a damaged log. Returns if it is stopped."""
        await asyncio.wait([self._task])
        if not self._task.cancelled():
            self._task.result()

    async def stop(self) -> None:
        """Hand every partition over. It leaves the membership at once, so that none waits for it."""
        await self._stop_looking()
        leaving = _briefly(self._membership.strike_out(self._owner))
        await asyncio.gather(leaving, *map(self._let_go, self._hosts.values()))
        # It may have a lease with no host, from a run that failed or a claim that was cut short.
        await _briefly(release_owner(self._dependencies.database, self._owner))
        self._rouse_the_others()

    async def kill(self) -> None:
        """Stop at once and leave the leases to lapse, as a crash does."""
        await self._stop_looking()
        for host in self._hosts.values():
            await host.kill()

    async def _stop_looking(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        unsubscribe = await self._dependencies.bus.subscribe(self._subject, self._be_roused)
        try:
            async with self._tasks:
                self._tasks.spawn(self._keep_beating())
                await self._tasks.run_until(self._keep_looking())
        finally:
            await unsubscribe()

    async def _let_go(self, host: Host) -> None:
        await host.stop()
        self._rouse_the_others()

    def _rouse_the_others(self) -> None:
        """If this is lost, they find the vacancy when their rest ends."""
        self._dependencies.bus.send(self._subject, b"")

    def _be_roused(self, subject: str, data: bytes) -> None:
        self._is_roused = True

    async def _keep_beating(self) -> None:
        for beat in itertools.count():
            with contextlib.suppress(StorageError):  # Looking meets the same fault, and reports it.
                if self._can_be_reached():
                    await self._membership.sign(self._owner, Member(self._dependencies.replica, beat))
                while self._dead:
                    await self._membership.strike_out(self._dead.pop())
            await asyncio.sleep(BEAT_SECONDS)

    async def _keep_looking(self) -> None:
        while True:
            self._clear_away_ended_hosts()
            try:
                if self._is_roused or self._loop.time() >= self._rests_until:
                    await self._look()
                    self._last_faults.pop("", None)
            except StorageError as fault:
                self._report("", fault)
                if self._loop.time() - self._looked_at > RENEW_SECONDS:
                    # Nobody can renew while the database is away, so that time is held against nobody.
                    self._leases, self._beats = Watch(), Watch()
            if self.serving != self._reported:
                self._reported = self.serving
                self._on_change(self._reported)
            await asyncio.sleep(WATCH_SECONDS)

    async def _look(self) -> None:
        self._is_roused, self._rests_until = False, -inf
        logs, members = await self._dependencies.database.read(
            lambda session: (select_streams(session), self._membership.select(session)), brief=True
        )
        stand_by(self._dependencies.steady_clock, logs.values())
        self._looked_at = now = self._loop.time()
        rows = {log: logs.get(log) for log in self._partitions if now >= self._damaged_until.get(log, -inf)}
        self._leases.see(rows)
        self._beats.see(members)
        self._dead = [name for name in members if self._beats.seconds_still(name) >= LEASE_SECONDS]
        holders = {log: row.owner for log, row in rows.items() if row and row.owner}
        lapsed = [log for log in holders if self._leases.seconds_still(log) >= LEASE_SECONDS]
        # One of ours without a host is from a run that failed, or a claim whose answer was lost.
        ours = [log for log in holders if holders[log] == self._owner and log not in self._hosts]
        vacant = [
            log for log in rows if (log in lapsed or log not in holders) and log not in (*self._hosts, *ours)
        ]
        self._vacant_since = {log: self._vacant_since.get(log, now) for log in vacant}
        gone = {*self._dead, *(holders[log] for log in lapsed)}
        living = [name for name in members if name not in gone]
        held = {name: list(holders.values()).count(name) for name in (*living, self._owner)}
        if not vacant and all(self._beats.seconds_lived(name) >= PROBATION_SECONDS for name in living):
            stillest = max(map(self._leases.seconds_still, holders), default=0)
            self._rests_until = now + min(REST_SECONDS, LEASE_SECONDS - stillest)

        if not self._can_be_reached():
            return self._make_way(held)
        self._reached_at = now
        if ours or vacant:
            if any(log in lapsed for log in vacant):
                self._calm_until = now + CALM_SECONDS
            return await self._take({log: rows[log] for log in ours + self._our_share(held)})
        return self._even_out(held)

    def _our_share(self, held: dict[str, int]) -> list[str]:
        vacant, now = list(self._vacant_since), self._loop.time()
        share = share_of_vacancies(self._owner, held, len(vacant))
        forsaken = [log for log in vacant[share:] if now - self._vacant_since[log] >= TURN_SECONDS]
        if forsaken:
            self._calm_until = now + CALM_SECONDS
        return vacant[:share] + forsaken

    async def _take(self, rows: dict[str, Stream | None]) -> None:
        for log, row in rows.items():
            lease = await Lease.claim(self._dependencies.database, log, self._owner, row)
            if lease is None:
                return  # Another was quicker, so the shares must be worked out again.
            partition = self._partitions[log]
            self._hosts[log] = Host(self._service, self._dependencies, partition=partition, lease=lease)

    def _even_out(self, held: dict[str, int]) -> None:
        is_at_ease = self.is_settled and not self._leaving and self._loop.time() >= self._calm_until
        if is_at_ease and self._hosts and holds_too_many(self._owner, self._among_the_fit(held)):
            self._hand_over(max(self._hosts, key=self._partitions.__getitem__))

    def _make_way(self, held: dict[str, int]) -> None:
        """Its leases would never lapse, though no caller can reach it. If all are cut off, all stay put."""
        if len(self._among_the_fit(held)) > 1 and self._loop.time() - self._reached_at >= LEASE_SECONDS:
            for log in [log for log in self._hosts if log not in self._leaving]:
                self._hand_over(log)

    def _among_the_fit(self, held: dict[str, int]) -> dict[str, int]:
        return {name: count for name, count in held.items() if name == self._owner or self._is_fit(name)}

    def _is_fit(self, name: str) -> bool:
        """To be handed a partition: it is past its probation, and has missed no beat."""
        beats = self._beats
        return beats.seconds_lived(name) >= PROBATION_SECONDS and beats.seconds_still(name) < 2 * BEAT_SECONDS

    def _hand_over(self, log: str) -> None:
        async def stop() -> None:
            await self._let_go(self._hosts[log])
            del self._hosts[log]
            self._leaving.remove(log)

        self._leaving.add(log)
        self._tasks.spawn(stop())

    def _clear_away_ended_hosts(self) -> None:
        for log, host in list(self._hosts.items()):
            if host.has_served:
                self._has_served.add(log)
                self._last_faults.pop(log, None)
            if host.fault and log not in self._leaving:
                if not (log in self._has_served or isinstance(host.fault, StorageError)):
                    raise host.fault
                del self._hosts[log]
                if isinstance(host.fault, LogDamaged):
                    self._damaged_until[log] = self._loop.time() + DAMAGED_SECONDS
                self._is_roused = True
                self._report(log, host.fault)

    def _report(self, log: str, fault: Exception) -> None:
        """Once, for as long as it is the same. No log stands for the replica itself."""
        if self._last_faults.get(log) == str(fault):
            return
        if isinstance(fault, LogDamaged):
            report_damage(log, fault)
        else:
            what = f"{log} has stopped serving." if log else f"{self._service.name} is waiting."
            logger.error("%s %s", what, fault, exc_info=None if isinstance(fault, StorageError) else fault)
        self._last_faults[log] = str(fault)


async def _briefly(leaving: Awaitable[None]) -> None:
    with contextlib.suppress(StorageError, TimeoutError):  # The others will find it dead.
        async with asyncio.timeout(_LEAVING_SECONDS):
            await leaving
