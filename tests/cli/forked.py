"""Runs `tallyhold` in a fork of a process that has already imported it, which saves seconds a command."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tallyhold.cli import main

_COMMANDS = ("backup", "balances", "export", "rebuild", "restore", "rules", "verify")
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        "tallyhold.cli",
        "tallyhold_core.storage.postgres",
        *(f"tallyhold.commands.{name}" for name in _COMMANDS),
    ]
)


def run_forked(arguments, environment, cwd, timeout):
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "stdout"), Path(folder, "stderr")
        process = _PROCESSES.Process(target=_as_the_program, args=(arguments, environment, cwd, files))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        printed = (file.read_text("utf-8") for file in files)
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _as_the_program(arguments, environment, cwd, files):
    for descriptor, file in enumerate(files, 1):
        with file.open("wb") as opened:
            os.dup2(opened.fileno(), descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["tallyhold", *arguments]
    main()
