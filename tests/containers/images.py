"""Builds the real Dockerfile."""

import fcntl
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support.servers import MissingProgram

ROOT = Path(__file__).parents[2]


class Images(NamedTuple):
    tallyhold: str
    nats: str
    postgres: str


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **{"cwd": ROOT, **options})
    if result.returncode:
        raise RuntimeError(f"{command} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def require_docker():
    if not shutil.which("docker") or subprocess.run(["docker", "version"], capture_output=True).returncode:
        raise MissingProgram("Docker is not running here, so no container was tested")


@cache
def images():
    require_docker()
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        lines = run("scripts/stand-in-images", env=os.environ | {"PYTHON": sys.executable})
        bases = dict(line.split("=") for line in lines.split())
        flags = ["--tag=tallyhold-test", f"--build-arg=PYTHON_IMAGE={bases['PYTHON_IMAGE']}"]
        built = run("docker", "build", "--quiet", "--force-rm", *flags, "--file=deploy/Dockerfile", ".")
    return Images(built.strip(), bases["NATS_IMAGE"], bases["POSTGRES_IMAGE"])
