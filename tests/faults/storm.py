"""The faults that come by themselves, and not with a message or a commit."""

import asyncio

from tallyhold import wiring
from tallyhold_contracts.control import ConfirmClock, LoadRules
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.times import from_micros
from tests.faults.bit_rot import BitRot
from tests.faults.clocks import EVERY_MACHINE
from tests.faults.faulty_database import past_the_lease
from tests.faults.systems import systems
from tests.faults.weather import PER_TICK

HOUR_MICROS = 3600 * 10**6

_TICK_SECONDS = 0.25


async def rage(cluster, caller, seconds):
    weather, chance, clocks = cluster.weather, cluster.weather.chance, cluster.clocks
    rot = BitRot(cluster)
    weather.stormy = True
    for _ in range(int(seconds / _TICK_SECONDS)):
        await asyncio.sleep(_TICK_SECONDS)
        replica = _victim(cluster, chance)
        match weather.draw(PER_TICK, replica.name):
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
            case "clock set ahead and confirmed":
                clocks.set_by(int(chance.choice((1, 24)) * chance.random() * HOUR_MICROS))
                confirmation = ConfirmClock(machine_time=from_micros(clocks.shown()))
                caller.send(confirmation.service, [Call.of(confirmation, RUNTIME)])
            case "rules changed":
                change = LoadRules(files=_varied_rules(chance), from_folder=True)
                caller.send(change.service, [Call.of(change, RUNTIME)])
            case "bit flipped in a cache":
                await rot.strike("caches")
            case "bit flipped in a request key":
                await rot.strike("outcomes")
            case "bit flipped in the record":
                await rot.strike(chance.choice(("log", "records", "streams")))
            case _ if chance.random() < 0.05:
                await cluster.disk.sync_caches()
    await rot.undo()
    weather.stormy = False
    weather.tell("the faults stop")


def _victim(cluster, chance):
    """By service, so that partitions do not draw most faults, and most often the ledger, which all need."""
    service = chance.choice(["ledger", "ledger", *wiring.SERVICES])
    return chance.choice([replica for replica in cluster.replicas if replica.name.startswith(service)])


def first_rules():
    return _changed(wiring.default_rules(), "FIRST_RULES", lambda line, other: other)


def _varied_rules(chance):
    return _changed(first_rules(), "RULES", lambda line, other: chance.choice((line, other)))


def _changed(files, hook, choose):
    for name, system in systems().items():
        for file, line, other in getattr(system, hook, ()) if name in wiring.SERVICES else ():
            if line not in files[file]:
                raise ValueError(f"{file} has no line {line!r} to change.")
            files[file] = files[file].replace(line, choose(line, other))
    return files
