"""Worlds with a short and a long log. Filling takes minutes, so each is filled once and then copied."""

import atexit
import functools
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests.bench.report import progress
from tests.bench.world import World

SHORT_LOG = 100_000
LONG_LOG = 1_000_000


@contextmanager
def stopped_world(transfers):
    """A world of one's own with so many transfers, for its user to start."""
    with closing(World()) as world:
        shutil.copytree(_filled(transfers), world.data)
        yield world


@functools.cache
def _filled(transfers):
    progress(f"  filling a log with {transfers:,} transfers")
    folder = Path(tempfile.mkdtemp(prefix="tallyhold-log-"))
    atexit.register(shutil.rmtree, folder)
    with World() as world:
        world.fill_log(transfers)
        world.interrupt()
        return world.data.rename(folder / "data")
