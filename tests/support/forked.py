"""Runs `tallyhold` in a fork of a process that has already imported it, which saves seconds a start."""

import gc
import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tallyhold.cli import main

TALLYHOLD = Path(sys.executable).with_name("tallyhold")

_COMMANDS = ("apply_rules", "backup", "balances", "export", "rebuild", "restore", "serve", "up", "verify")
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        "tallyhold.cli",
        *(f"tallyhold.commands.{name}" for name in _COMMANDS),
        "tallyhold_core.bus.nats",
        "tallyhold_core.storage.postgres",
    ]
)


def can_fork(program, env):
    """Benchmarks and long runs start real interpreters, as do the tests of the tutorial and of installing."""
    read_at_start = [name for name in env if name.startswith(("PYTHON", "LC_"))]
    starts_alike = all(env[name] == os.environ.get(name) for name in read_at_start)
    return "PYTEST_CURRENT_TEST" in os.environ and program == TALLYHOLD and starts_alike


class Forked:
    """What the tests use of `subprocess.Popen`. It has a session of its own, and appends to two files."""

    def __init__(self, arguments, stdout, stderr, *, cwd, env):
        self._arguments = [str(each) for each in arguments]
        self._process = _PROCESSES.Process(target=_run, args=(self._arguments, (stdout, stderr), cwd, env))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self._arguments, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


def _run(arguments, files, cwd, env):
    gc.freeze()  # A collection would copy every page that it shares with its parent.
    os.setsid()
    for descriptor, file in enumerate(files, 1):
        with file.open("ab") as opened:
            os.dup2(opened.fileno(), descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = [str(TALLYHOLD), *arguments]
    main()
