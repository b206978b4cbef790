"""Has projections built again in mid-storm: by `rebuild`, and by a release with other versions of them."""

import asyncio
import copy
import dataclasses
from random import Random

from tallyhold import rebuilding
from tallyhold.testing.faults.cluster import PROJECTIONS
from tallyhold.testing.faults.faulty_database import FaultyDatabase
from tallyhold.testing.faults.processes import Process
from tallyhold_core.storage.database import StorageError

_FINISH_SECONDS = 15


class Rebuilds:
    def __init__(self, cluster):
        self._cluster = cluster
        self._weather = cluster.weather
        self._first_release = dict(cluster.services)
        self._runs = []

    async def run(self):
        """In a process of its own, which is often killed before it ends."""
        process = Process("rebuild")
        self._runs.append((process, asyncio.create_task(self._rebuild(process), context=process.context)))
        if (chance := self._weather.chance).random() < 0.5:
            asyncio.get_running_loop().call_later(chance.uniform(0, 4), self._kill, *self._runs[-1])

    async def change_a_version(self):
        """An upgrade, or the way back. A process that is not restarted now keeps its release."""
        cluster, chance = self._cluster, self._weather.chance
        name = chance.choice(
            ["ledger", *(name for name, each in cluster.services.items() if each.projections)]
        )
        service = cluster.services[name] = copy.copy(self._first_release[name])
        service.projections = [
            dataclasses.replace(each, version=each.version + chance.randint(0, 1))
            for each in service.projections
        ]
        for replica in cluster.replicas:
            if (
                replica.name.startswith(name if cluster.hosts_projections else PROJECTIONS)
                and chance.random() < 0.7
            ):
                replica.process.crash()

    async def end(self):
        """Those that are still alive when the faults stop get a while to finish."""
        if living := [task for process, task in self._runs if process.alive]:
            await asyncio.wait(living, timeout=_FINISH_SECONDS)
        for process, task in self._runs:
            self._kill(process, task)
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()

    def _kill(self, process, task):
        if not task.done():
            self._weather.note("rebuild killed", process.name)
        process.crash()
        self._clear_away(task)

    def _clear_away(self, task):
        """What a dead process still tries on its way out, such as to free a lease, never returns."""
        if task.cancel():
            asyncio.get_running_loop().call_later(0.01, self._clear_away, task)

    async def _rebuild(self, process):
        cluster, entropy = self._cluster, Random(self._weather.chance.getrandbits(64))
        try:
            await rebuilding.rebuild(
                FaultyDatabase(cluster.disk, process), bounds=cluster.bounds, entropy=entropy
            )
        except StorageError as fault:
            self._weather.tell(f"rebuild gave up: {fault}")
        else:
            self._weather.note("rebuild finished", process.name)
