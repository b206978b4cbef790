"""The bot as its README starts it."""

import os
import re
import subprocess
import sys

import pytest

from tallyhold_client.sandbox import open_sandbox
from tests.support.servers import free_port
from tests.support.waiting import wait_until

COMMAND = [sys.executable, "-m", "examples.chat_bot"]


def environment(**settings):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TALLYHOLD_")}
    return kept | {f"TALLYHOLD_{name.upper()}": value for name, value in settings.items()}


@pytest.mark.long
def test_one_person_plays_both_sides_of_an_auction(pytestconfig, tmp_path):
    screen = tmp_path / "screen"
    with open_sandbox() as sandbox, screen.open("w") as output:
        env = environment(url=sandbox.url, server_key=sandbox.server_key, operator_key=sandbox.operator_key)
        options = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output, "text": True}
        with subprocess.Popen(COMMAND, cwd=pytestconfig.rootpath, env=env, **options) as terminal:

            def enter(*lines, until):
                print(*lines, sep="\n", file=terminal.stdin, flush=True)
                return wait_until(lambda: re.search(until, screen.read_text()), what=until)

            lot = enter("!auction list wolf_pelt 8 bid=100", until=r"\n(\S+): 8 Wolf Pelt")[1]
            enter("/as #bob", until="An id is 1 to 128")
            enter("/as bob", f"!auction bid {lot} 100", "/as alice", "/skip 24", until=r"\[to bob\] You won")
        assert terminal.returncode == 0
        assert sandbox.acting_for("alice").wallet().balances["coins"] == 20_095


@pytest.mark.parametrize(
    ("key", "words"), [("", "Set TALLYHOLD_SERVER_KEY"), ("a-key", "Cannot play against")]
)
def test_without_a_key_or_a_server_it_says_so(pytestconfig, key, words):
    env = environment(url=f"http://127.0.0.1:{free_port()}", server_key=key)
    result = subprocess.run(COMMAND, cwd=pytestconfig.rootpath, env=env, capture_output=True, text=True)
    assert (result.returncode, result.stderr.startswith(words)) == (1, True), result.stderr
