"""Start-up, memory, reads, writes and verify with 100,000 and with 1,000,000 transfers in the log."""

import random
import sqlite3
import struct
import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from hashlib import sha256
from statistics import median

from tests.bench.load import run_in_turn
from tests.bench.long_logs import LONG_LOG, SHORT_LOG, stopped_world
from tests.bench.report import Figure, progress
from tests.bench.resources import resident_mib, wait_until_idle
from tests.bench.world import PLAYERS

READS = 200
HISTORY_LINES = 10  # A full page in both logs.


def measure(options):
    samples = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        worlds = {size: stack.enter_context(stopped_world(size)) for size in (SHORT_LOG, LONG_LOG)}

        stored = sum(file.stat().st_size for file in worlds[LONG_LOG].data.glob("tallyhold*.db*"))
        verify_seconds, floor_seconds = (
            _timed(_verify, worlds[LONG_LOG]),
            _timed(_read_and_hash, worlds[LONG_LOG]),
        )

        for number in range(1, options.rounds + 1):
            for transfers, world in worlds.items():
                progress(f"  round {number}, {transfers:,} transfers")
                samples["start-up", "s"][transfers].append(_timed(world.start))
                wait_until_idle(world)
                samples["idle memory", "MiB"][transfers].append(resident_mib(world))
                for name, milliseconds in _reads(world, random.Random(number)).items():
                    samples[name, "ms"][transfers].append(milliseconds)
                world.interrupt()

        for transfers, world in worlds.items():
            world.start()
            if world.position() < transfers:
                raise RuntimeError(f"the log of {transfers:,} transfers is shorter after a restart")
        loads = {
            f"{size:,} transfers": world.load("transfers.lua", "spread") for size, world in worlds.items()
        }
        short, long = (result.per_second for result in run_in_turn(loads, worlds.values(), options).values())

    for (name, unit), by_size in samples.items():
        medians = {transfers: median(values) for transfers, values in by_size.items()}
        for transfers, value in medians.items():
            yield Figure(f"{name}, {transfers:,} transfers", value, unit, decimals=2)
        yield Figure(
            f"{name}: long log over short", medians[LONG_LOG] / medians[SHORT_LOG], "times", 2, at_most=1.5
        )
    yield Figure(f"write rate, from {SHORT_LOG:,} transfers", short, "a second")
    yield Figure(f"write rate, from {LONG_LOG:,} transfers", long, "a second")
    yield Figure("write rate: long log over short", long / short, "times", 2, at_least=0.8)
    yield Figure("a one-move transfer on disk, all files", stored / LONG_LOG, "bytes", at_most=700)
    yield Figure(f"verify, {LONG_LOG:,} transfers", verify_seconds, "s", 1)
    yield Figure("only reading and hashing them", floor_seconds, "s", 1)
    yield Figure("verify over reading and hashing", verify_seconds / floor_seconds, "times", 2, at_most=4)


def _timed(action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - began


def _reads(world, chance):
    """The median of each kind of read, each of a player who has not been read before."""
    past = world.client.get("/v1/accounts/player:p1/history", params={"limit": 5}).json()["items"][-1]["at"]
    kinds = {
        "balance": ("", {}),
        "history": ("/history", {"limit": HISTORY_LINES}),
        "as-of read": ("", {"at": past}),
    }
    players = iter(chance.sample(range(PLAYERS), READS * len(kinds)))

    def read(path, query):
        world.client.get(f"/v1/accounts/player:p{next(players)}{path}", params=query).raise_for_status()

    return {name: 1000 * median(_timed(read, *kind) for _ in range(READS)) for name, kind in kinds.items()}


def _verify(world):
    subprocess.run([world.program, "verify", "--data", world.data], check=True, stdout=subprocess.DEVNULL)


def _read_and_hash(world):
    statement = "SELECT position, at, version, type, body, hash FROM log WHERE stream = 'ledger' ORDER BY 1"
    previous = bytes(32)
    with closing(sqlite3.connect(world.data / "tallyhold.db")) as database:
        for position, at, version, kind, body, stored in database.execute(statement):
            numbers = struct.pack(">qqq", position, at, version)
            if sha256(previous + numbers + kind.encode() + b"\0" + body.encode()).digest() != stored:
                raise RuntimeError(f"position {position} does not match its hash")
            previous = stored
