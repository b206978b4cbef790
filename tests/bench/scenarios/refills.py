"""Plain transfers beside refills and instances, and idling with 10,000 and 100,000 players who refill."""

import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.load import run_in_turn
from tests.bench.report import Figure, progress
from tests.bench.resources import exact_cpu_seconds, wait_until_idle
from tests.bench.world import World

FEW = 10_000
MANY = 100_000

_PLAIN = {"world.toml": 'currencies = ["coins", "energy"]\n', "catalog.csv": "id,name\nsword,Sword\n"}
# A period ends every second, and no wallet fills while this runs.
_REFILLING = {
    "world.toml": _PLAIN["world.toml"] + "refills.energy = { amount = 1, seconds = 1, up_to = 1_000_000 }\n",
    "catalog.csv": "id,name,instanced\nsword,Sword,yes\n",
    "instances.toml": "properties.sword.attack = { from = 10, to = 20 }\n",
}


def measure(options):
    yield from _plain_transfers(options)
    yield from _idle_players(options)


def _world(stack, files):
    folder = Path(stack.enter_context(TemporaryDirectory()))
    for name, text in files.items():
        (folder / name).write_text(text)
    return stack.enter_context(World("--rules", folder))


def _one_move(source, target, asset, amount):
    return {"reason": "bench", "moves": [{"from": source, "to": target, "asset": asset, "amount": amount}]}


def _spend_energy(world, players):
    world.post_transfers(_one_move(f"player:p{n}", "world:bench", "energy", 900_000) for n in range(players))


def _plain_transfers(options):
    with ExitStack() as stack:
        plain, refilling = _world(stack, _PLAIN), _world(stack, _REFILLING)
        for world in (plain, refilling):
            world.fund_players()
            world.post_transfers(_one_move("world:bench", f"player:p{n}", "sword", 1) for n in range(FEW))
        _spend_energy(refilling, FEW)
        worlds = {"without": plain, "with refills and instances": refilling}
        loads = {name: world.load("transfers.lua", "spread") for name, world in worlds.items()}
        results = run_in_turn(loads, [plain, refilling], options)
    for name, result in results.items():
        yield from result.figures(f"transfers {name}")
    without, beside = (result.per_second for result in results.values())
    yield Figure(
        "transfers: with refills and instances over without", beside / without, "times", 2, at_least=0.95
    )


def _idle_players(options):
    seconds, samples = 2 * options.seconds, {FEW: [], MANY: []}
    with ExitStack() as stack:
        worlds = {players: _world(stack, _REFILLING) for players in samples}
        for players, world in worlds.items():
            progress(f"  {players:,} players spend their energy")
            _spend_energy(world, players)
            world.wait_for_projections()
            # A new process, so that no save of what they did falls on the measurement.
            world.interrupt()
            world.start()
        first = {players: world.position() for players, world in worlds.items()}
        for _ in range(options.rounds):
            wait_until_idle(*worlds.values())
            before = {players: _used(world) for players, world in worlds.items()}
            time.sleep(seconds)
            for players, world in worlds.items():
                samples[players].append(
                    [(now - then) / seconds for now, then in zip(_used(world), before[players], strict=True)]
                )
        logged = sum(world.position() - first[players] - 1 for players, world in worlds.items())
    yield Figure("entries logged while idle", logged, "entries", at_most=0)
    for place, (name, unit) in enumerate([("idle CPU", "ms a second"), ("idle writes", "bytes a second")]):
        few, many = (median(sample[place] for sample in its) for its in samples.values())
        yield Figure(f"{name}, {FEW:,} players", few, unit, decimals=1)
        yield Figure(f"{name}, {MANY:,} players", many, unit, decimals=1)
        yield Figure(f"{name}: many players over few", many / few, "times", decimals=2, at_most=1.2)


def _used(world):
    return 1000 * exact_cpu_seconds(world), sum(each.io_counters().write_chars for each in world.processes())
