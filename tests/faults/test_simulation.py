"""A few dozen seeds of the simulation. `python -m tests.faults` runs any number."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.faults.simulation import simulate
from tests.faults.storm import CONSEQUENCES, FAULTS
from tests.faults.systems import systems

SEEDS = range(1, 41)


def run_command(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "tests.faults", *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.smoke
def test_the_promise_holds_in_a_few_seeds(seed):
    assert simulate(seed).problems == []


@pytest.mark.timeout(600)
@pytest.mark.long
def test_the_promise_holds_while_every_fault_strikes_and_every_action_gets_through():
    results = [simulate(seed) for seed in SEEDS]

    failures = {result.seed: result.problems[:3] for result in results if result.problems}
    assert failures == {}, "run one again with: python -m tests.faults --first SEED --seeds 1 --story"

    faults, tried, succeeded = (
        sum((getattr(result, counts) for result in results), Counter())
        for counts in ("faults", "tried", "succeeded")
    )
    assert [fault for fault in (*FAULTS, *CONSEQUENCES) if not faults[fault]] == []
    assert len(tried) == sum(len(getattr(system, "ACTIONS", ())) for system in systems().values())
    assert [action for action in tried if succeeded[action] < tried[action] / 6] == []


@pytest.mark.long
def test_a_seed_gives_the_same_logs_and_answers_in_any_process():
    expected = [f"seed {seed}: digest {simulate(seed).digest}" for seed in (3, 2, 1)][::-1]

    for hash_seed in ("1", "2"):
        run = run_command("--seeds", "3", "--jobs", "1", "--story", PYTHONHASHSEED=hash_seed)
        assert [line for line in run.stdout.splitlines() if ": digest " in line] == expected
        assert run.returncode == 0
    assert len({line.rpartition(" ")[2] for line in expected}) == 3
