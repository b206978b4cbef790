"""What a server's whole process tree uses."""

import ctypes
import time
from contextlib import suppress

import psutil

from tests.support.waiting import wait_until

SAMPLE_SECONDS = 0.5
IDLE_SHARE_OF_A_CORE = 0.1


def resident_mib(server):
    return sum(process.memory_info().rss for process in server.processes()) / 2**20


def cpu_seconds(server):
    return sum(_cpu_seconds([server]).values())


def exact_cpu_seconds(server):
    """By each process's own clock, since psutil counts in steps that are coarse beside idling."""
    total, clock = 0, ctypes.c_int()
    for process in server.processes():
        if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)):
            raise RuntimeError(f"process {process.pid} has no CPU clock")
        total += time.clock_gettime(clock.value)
    return total


def wait_until_idle(*servers):
    """Let work that was put off finish, so that it is not charged to the next measurement."""

    def idle():
        before = _cpu_seconds(servers)
        time.sleep(SAMPLE_SECONDS)
        used = sum(seconds - before.get(pid, 0) for pid, seconds in _cpu_seconds(servers).items())
        return used < IDLE_SHARE_OF_A_CORE * SAMPLE_SECONDS

    wait_until(idle, timeout_seconds=300, what="the servers to go idle")


def _cpu_seconds(servers):
    seconds = {}
    for server in servers:
        for process in server.processes():
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                seconds[process.pid] = times.user + times.system
    return seconds
