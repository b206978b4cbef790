"""Runs the README's own shell examples, on a free port and in a folder of their own."""

import re
import shutil
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil

from tests.cli.program import environment
from tests.support.servers import Server, find_program, is_alive
from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()
FIRST_BLOCK, *LATER_BLOCKS = re.findall(r"```sh\n(.*?)```", README, re.DOTALL)

# The real Makefile, told that the environment which runs this test is already installed.
PRELUDE = 'make() { command make --old-file .venv/runtime.stamp "$@"; }\n'


class Terminal(Server):
    def __init__(self, script, cwd, port=None):
        super().__init__(port=port)
        self._script = PRELUDE + script.replace(":8000", f":{self.port}")
        self._cwd = cwd

    def command(self):
        return ["/bin/sh", "-ec", self._script]

    def process_options(self):
        return {"cwd": self._cwd, "env": environment(TALLYHOLD_PORT=str(self.port), MAKEFLAGS="", ARGS="")}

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


def test_the_story_runs_as_the_readme_tells_it(tmp_path):
    find_program("curl")
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    make_up, make_test = FIRST_BLOCK.splitlines()
    assert make_test.startswith("make test ")
    story = "".join(LATER_BLOCKS)

    with closing(Terminal(make_up, tmp_path)) as first:
        first.launch()
        wait_until(lambda: "is running at" in first.output() or not first.running, timeout_seconds=60)
        assert first.running, first.output()
        with closing(Terminal(f"{story}wait $!", tmp_path, first.port)) as second:
            second.launch()
            assert second.wait() == 0, second.output()
            promised = re.findall(r"^# (.*)", story, re.MULTILINE)
            assert len(promised) == 2
            assert set(promised) <= set(second.output().splitlines())
        assert first.wait() != 0
