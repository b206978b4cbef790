"""The simulator with 1,000 players for 30 days, beside that of 0.1, and its scratch space."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from tests.bench.report import Figure
from tests.support.servers import find_program

FIRST_RELEASE = "6684d26"
ROOT = Path(__file__).parents[3]
PLAN = ("--players", "1000", "--days", "30", "--seed", "1")


def measure(options):
    """The two run at once, each on a core, and so meet the same noise. Each plays its own sample game."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as at_once:
        archive = [find_program("git"), "archive", FIRST_RELEASE, "services", "shared"]
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(archive, cwd=ROOT))) as files:
            files.extractall(folder, filter="data")
        old_code = {"PYTHONPATH": f"{folder}/services:{folder}/shared"}
        (then, _), (now, scratch) = at_once.map(
            _simulate, (f"{folder}/then", f"{folder}/now"), (old_code, {})
        )
    yield Figure("the simulator of 0.1: CPU", then, "s")
    yield Figure("the simulator: CPU", now, "s")
    yield Figure("its speed over that of 0.1", then / now, "times", 2, at_least=2)
    yield Figure("its scratch file", scratch / 1e6, "MB", at_most=1000)


def _simulate(out, variables):
    """Its CPU seconds, and the most bytes that its open files held."""
    command = [sys.executable, "-m", "tallyhold", "simulate", *PLAN, "--out", f"{out}.html"]
    process = psutil.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL)
    seconds = scratch = 0
    while process.poll() is None:
        with suppress(OSError, psutil.Error):
            seconds = sum(process.cpu_times()[:2])
            files = [each for each in Path(f"/proc/{process.pid}/fd").iterdir() if int(each.name) > 2]
            scratch = max(scratch, sum(each.stat().st_size for each in files))
        time.sleep(0.25)
    if process.returncode:
        raise RuntimeError(f"the simulator ended with status {process.returncode}")
    return seconds, scratch
