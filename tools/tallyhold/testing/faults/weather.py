"""Which faults a seed has, how often, and the record of those that struck."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Self

PER_MESSAGE = {
    "message lost": 0.02,
    "message repeated": 0.05,
    "message reordered": 0.15,
    "message delayed": 0.02,
}
PER_PUBLICATION = {"publication refused": 0.05, "publication unacknowledged": 0.05, "old events resent": 0.1}
PER_COMMIT = {
    "crash before a commit": 0.006,
    "crash during a commit": 0.006,
    "crash after a commit": 0.006,
    "commit failed, not on disk": 0.015,
    "commit failed, on disk": 0.015,
    "commit failed, on disk later": 0.008,
    "commit hung past the lease": 0.004,
    "stall before a commit": 0.004,
    "stall after a commit": 0.004,
}
PER_SAVE = {
    "cache save failed, not on disk": 0.03,
    "cache save failed, on disk": 0.03,
    "cache save slow": 0.05,
}
PER_READ = {"read failed": 0.003}
PER_TICK = {
    "crash": 0.03,
    "stall": 0.02,
    "orderly restart": 0.03,
    "power cut": 0.015,
    "process cut off from the bus": 0.02,
    "process cut off from the database": 0.02,
    "process cut off from everything": 0.02,
    "JetStream emptied": 0.04,
    "clock set back": 0.05,
    "machines slept": 0.08,
    "every clock wrong for a moment": 0.03,
    "one clock wrong for a moment": 0.04,
}
FAULTS = PER_MESSAGE | PER_PUBLICATION | PER_COMMIT | PER_SAVE | PER_READ | PER_TICK


class Weather:
    """The rate of each fault in one run. `share_of_standbys` of the services have several replicas."""

    def __init__(self, chance: Random, rates: Mapping[str, float], share_of_standbys: float) -> None:
        self.chance = chance
        self.stormy = False
        self.struck = Counter[str]()
        self.story: list[str] = []
        self.share_of_standbys = share_of_standbys
        self._rates = rates

    @classmethod
    def varied(cls, chance: Random, usual: Mapping[str, float]) -> Self:
        """A seed leaves some faults out and makes others common: all at once would hide the rare orders."""
        rates = {fault: rate * chance.choice((0, 0, 1, 1, 3)) for fault, rate in usual.items()}
        return cls(chance, rates, chance.choice((0, 0.3, 0.3, 1)))

    def draw(self, faults: Iterable[str], where: str) -> str | None:
        """One of the faults, or more often None."""
        if self.stormy:
            roll = self.chance.random()
            for fault in faults:
                roll -= self._rates.get(fault, 0)
                if roll < 0:
                    self.note(fault, where)
                    return fault
        return None

    def note(self, fault: str, where: str) -> None:
        self.struck[fault] += 1
        self.tell(f"{fault}: {where}")

    def tell(self, line: str) -> None:
        self.story.append(f"{asyncio.get_running_loop().time():9.4f}  {line}")
