"""The faults that come by themselves, and not with a message or a commit."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from tallyhold.testing.faults.clocks import EVERY_MACHINE
from tallyhold.testing.faults.cluster import PROJECTIONS, Cluster, Replica
from tallyhold.testing.faults.faulty_database import past_the_lease
from tallyhold.testing.faults.weather import PER_TICK

HOUR_MICROS = 3600 * 10**6

_TICK_SECONDS = 0.25


async def rage(cluster: Cluster, seconds: float, more: Mapping[str, Callable[[], Awaitable[None]]]) -> None:
    """Let faults strike for so long. `more` are the caller's own, by their names in the weather."""
    weather, chance, clocks = cluster.weather, cluster.weather.chance, cluster.clocks
    weather.stormy = True
    for _ in range(int(seconds / _TICK_SECONDS)):
        await asyncio.sleep(_TICK_SECONDS)
        replica = _victim(cluster)
        match weather.draw([*PER_TICK, *more], replica.name):
            case "crash":
                replica.process.crash()
            case "stall":
                replica.process.stall(past_the_lease(chance))
            case "orderly restart":
                replica.restart_in_order()
            case "power cut":
                await cluster.lose_power()
            case "process cut off from the bus":
                replica.bus.cut_off(chance.uniform(0.2, 5))
            case "process cut off from the database":
                replica.database.cut_off(past_the_lease(chance) + chance.uniform(0, 5))
            case "process cut off from everything":
                # The bus comes back first, so it hears calls while it cannot know that it was replaced.
                seconds_away = past_the_lease(chance)
                replica.bus.cut_off(seconds_away)
                replica.database.cut_off(seconds_away + chance.uniform(0, 4))
            case "JetStream emptied":
                cluster.network.empty_jetstream()
            case "clock set back":
                clocks.set_by(-int(chance.choice((0.001, 1, 30)) * chance.random() * HOUR_MICROS))
            case "machines slept":
                clocks.sleep(int(chance.choice((1, 24, 50)) * chance.random() * HOUR_MICROS))
            case "every clock wrong for a moment" if cluster.is_running():
                clocks.go_wrong(EVERY_MACHINE, chance)
            case "one clock wrong for a moment" if cluster.is_running():
                clocks.go_wrong(replica.name, chance)
            case str(fault) if fault in more:
                await more[fault]()
            case _ if chance.random() < 0.05:
                await cluster.disk.sync_caches()
    weather.stormy = False
    weather.tell("the faults stop")


def _victim(cluster: Cluster) -> Replica:
    """By service, so that partitions do not draw most faults, and most often the ledger, which all need."""
    chance = cluster.weather.chance
    apart = [] if cluster.hosts_projections else [PROJECTIONS, PROJECTIONS]
    service = chance.choice(["ledger", "ledger", *apart, *cluster.services])
    return chance.choice([replica for replica in cluster.replicas if replica.name.startswith(service)])
