"""How `up` spreads a world over the cores that it may use."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tallyhold_core.service import Service

_CORES_A_GATEWAY = 3
"""Beside each gateway, NATS, the writers and the projections take about two more."""
_MOST_USEFUL_GATEWAYS = 4
"""They bring more than the ledger's one writer can take."""
_CORES_TO_SPARE = 8


def gateways_for(cores: int) -> int:
    return max(1, min(cores // _CORES_A_GATEWAY, _MOST_USEFUL_GATEWAYS))


def runs_apart(service: Service[Any], cores: int) -> bool:
    """Whether it gets its own process. One with a single log stays by the ledger, to pay cheaply."""
    return bool(service.live) or (cores >= _CORES_TO_SPARE and service.partitioned)


def usable_cores(root: Path = Path("/")) -> int:
    """Those that this process may run on, or fewer if a container's quota is worth fewer."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min([allowed, *map(math.ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, of its control group and each above it, in either version of cgroups."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers and "cpu" not in controllers.split(","):
                continue
            files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"] if controllers else ["cpu.max"]
            own = Path(group.lstrip("/"))
            for each in [own, *own.parents]:
                folder = root / "sys/fs/cgroup" / controllers / each
                with suppress(OSError, ValueError):  # A container sees only some, and "max" is no quota.
                    quota, period = map(int, " ".join((folder / name).read_text() for name in files).split())
                    if quota > 0:
                        yield quota / period
