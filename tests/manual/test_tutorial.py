"""Runs the tutorial's commands, on a free port and in a folder of their own, and reads their answers."""

import re
import shutil
import sys
from contextlib import closing, suppress

import psutil

from tests.cli.program import environment
from tests.manual.pages import ROOT, fences
from tests.support.servers import Server, find_program, is_alive
from tests.support.waiting import wait_until

# The real Makefile, told that the environment which runs this test is already installed.
PRELUDE = 'make() { command make --old-file .venv/runtime.stamp "$@"; }\n'

# What the reader does in the first terminal: see the last server end, start one, and wait until it serves.
IN_THE_FIRST_TERMINAL = """
wait
{command} >>first-terminal 2>&1 &
until curl -sf -o /dev/null http://127.0.0.1:8000/readyz; do
  kill -0 $! || {{ cat first-terminal; exit 1; }}
  sleep 0.5
done
"""
CTRL_C = 'kill "$(cat fishing/data/lock)"\nwait $!\n'
END_OF_STEP = "<end of step>"


class Terminal(Server):
    timeout_seconds = 180

    def __init__(self, script, cwd):
        super().__init__()
        self._script = PRELUDE + script.replace(":8000", f":{self.port}")
        self._cwd = cwd

    def command(self):
        return ["/bin/sh", "-ec", self._script]

    def process_options(self):
        address = {"TALLYHOLD_PORT": str(self.port), "TALLYHOLD_URL": f"http://127.0.0.1:{self.port}"}
        # As for a reader who has only Python. tests/system/test_up.py kills a server that uses NATS.
        return {
            "cwd": self._cwd,
            "env": environment(**address, TALLYHOLD_BUS="memory", MAKEFLAGS="", ARGS=""),
        }

    def _dismiss_watchdog(self):
        """Let it kill the shell's process group: a job put in the background outlives a script that fails."""
        if self._watchdog is not None:
            self._watchdog.communicate()
            self._watchdog = None


def test_a_script_that_fails_leaves_no_background_job(tmp_path):
    with closing(Terminal("sleep 600 &\necho $!\nfalse", tmp_path)) as terminal:
        terminal.launch()
        assert terminal.wait() == 1
        pid = int(terminal.output())
    with suppress(psutil.NoSuchProcess):
        job = psutil.Process(pid)
        wait_until(lambda: not is_alive(job), what="the background job to end")


def steps():
    """Each shell block, with the lines of the answer that is shown under it."""
    found = []
    for language, text in fences("docs/tutorial.md"):
        if language == "text":
            found[-1][1].extend(text.splitlines())
        elif text.startswith("make up"):
            found.append((IN_THE_FIRST_TERMINAL.format(command=text.strip()), []))
        else:
            found.append((text, []))
    return found


def test_the_first_purchase_is_the_fifth_command():
    blocks = [text.replace("\\\n", "") for language, text in fences("docs/tutorial.md") if language == "sh"]
    commands = [line for block in blocks for line in block.splitlines() if not line.startswith(" ")]
    assert "--template starter" in commands[0]
    assert ["/v1/shop/purchases" in command for command in commands[:5]] == [False] * 4 + [True]


def test_the_tutorial_runs_and_gets_the_answers_that_it_shows(tmp_path):
    find_program("curl")
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / ".venv").symlink_to(sys.prefix)
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in steps())

    with closing(Terminal(script + CTRL_C, tmp_path)) as terminal:
        terminal.launch()
        assert terminal.wait() == 0, terminal.output()
        *outputs, _ = terminal.output().split(END_OF_STEP)

    for (_, shown), output in zip(steps(), outputs, strict=True):
        remaining = iter(output.splitlines())
        for line in shown:
            pattern = ".*".join(map(re.escape, line.split("…")))
            assert any(re.fullmatch(pattern, each) for each in remaining), f"{line}\nis not in:{output}"
    assert "OK: every balance follows from the log." in shown
