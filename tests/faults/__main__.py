"""Runs the fault simulation: `python -m tests.faults --seeds 5000`."""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tallyhold.collector import spare_the_collector
from tests.faults.simulation import Result, simulate

_PROBLEMS_SHOWN = 5


def _positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Simulate faults, and audit.")
    parser.add_argument("--seeds", type=_positive, default=200, help="how many to run (default 200)")
    parser.add_argument("--first", type=_positive, default=1, help="the first seed (default 1)")
    parser.add_argument(
        "--jobs", type=_positive, default=os.cpu_count(), help="processes (default: one a core)"
    )
    parser.add_argument("--story", action="store_true", help="print each seed's faults, log lines and digest")
    return parser.parse_args()


def _run(seed):
    try:
        return simulate(seed)
    except Exception:  # One seed that breaks the simulation must not hide the others.
        return Result(seed, [f"exception: {traceback.format_exc()}"])


def _show(result, story):
    if story:
        print(*result.story, f"seed {result.seed}: digest {result.digest}", sep="\n")
    if result.problems:
        print(f"seed {result.seed} FAILED with {len(result.problems)} problems:")
        for problem in result.problems if story else result.problems[:_PROBLEMS_SHOWN]:
            print(f"  {problem}")
        print(f"  Run it again: python -m tests.faults --first {result.seed} --seeds 1 --story", flush=True)


def main():
    options, began = _options(), time.monotonic()
    seeds = range(options.first, options.first + options.seeds)
    failed, faults, tried, succeeded = [], Counter(), Counter(), Counter()
    with ProcessPoolExecutor(min(options.jobs, len(seeds)), initializer=spare_the_collector) as pool:
        for count, result in enumerate(pool.map(_run, seeds), 1):
            _show(result, options.story)
            failed += [result.seed] * bool(result.problems)
            faults += result.faults
            tried += result.tried
            succeeded += result.succeeded
            if count % 50 == 0:
                seconds = time.monotonic() - began
                print(f"{count:,} of {len(seeds):,} seeds, {len(failed)} failed, {seconds:.0f} s", flush=True)
    print("\nFaults:", *(f"{count:>10,}  {fault}" for fault, count in sorted(faults.items())), sep="\n")
    print("\nActions, and the share that succeeded:")
    for action, count in sorted(tried.items()):
        print(f"{count:>10,}  {succeeded[action] / count:4.0%}  {action}")
    verdict = f"Failed: {' '.join(map(str, failed))}" if failed else "All passed."
    print(f"\n{len(seeds):,} seeds in {time.monotonic() - began:.0f} s. {verdict}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
