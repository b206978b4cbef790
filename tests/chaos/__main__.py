"""`python -m tests.chaos`, which `make chaos` runs."""

import argparse
import asyncio
import secrets
import signal
import sys
from random import Random

from tests.chaos.blows import LONG_ABSENCE_SECONDS, plan
from tests.chaos.disk import open_disk
from tests.chaos.run import run

_PROBLEMS_SHOWN = 30


def main():
    parser = argparse.ArgumentParser("python -m tests.chaos", description=sys.modules[__package__].__doc__)
    parser.add_argument("--kills", type=int, default=100, help="how many times to use SIGKILL (100)")
    parser.add_argument("--store", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--seed", type=int, help="chooses the blows and their order, but not the timing")
    parser.add_argument(
        "--quick", action="store_true", help=f"do not keep NATS away for {LONG_ABSENCE_SECONDS} seconds"
    )
    options = parser.parse_args()
    if options.kills < 0:
        parser.error("--kills cannot be negative")
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    chance = Random(seed)
    blows = plan(options.kills, options.store, chance, long_absence=not options.quick)

    # As after Ctrl-C, the disk must be unmounted. A script's background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with open_disk(mount=True) as disk:
        print(f"Seed {seed}, on {options.store}. The disk is filled through {disk.description}.", flush=True)
        problems = asyncio.run(run(blows, options.store, disk, chance))
    if problems:
        print(
            "", *problems[:_PROBLEMS_SHOWN], f"FAILED: {len(problems)} problems, with seed {seed}.", sep="\n"
        )
        sys.exit(1)
    print(f"OK: the auditor and verify pass after {options.kills} kills on {options.store}.")


main()
