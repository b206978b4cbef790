"""Reading long rules beside the event loop, so that play goes on meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tallyhold_core.rules.files import RuleFiles

T = TypeVar("T")

_LONG_CHARS = 512 * 1024
# One thread, so that services which are given the same rules find them read by the first.
_READER = ThreadPoolExecutor(1, thread_name_prefix="rules")


def are_long(*versions: RuleFiles) -> bool:
    """Short ones are read at once, which keeps a simulated world deterministic."""
    return any(sum(map(len, files.values())) > _LONG_CHARS for files in versions)


async def aside(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_READER, work)
