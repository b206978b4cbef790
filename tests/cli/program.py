"""Runs `tallyhold` as a user would, and makes the requests that several tests share."""

import os
import pty
import signal
import sqlite3
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from tests.support.forked import TALLYHOLD, Forked, can_fork

_TIMEOUT_SECONDS = 90

# It costs 1,000 coins. Equipment is never on sale, so that holds on any day.
DAGGER = {"lines": [{"item": "weapon_1", "quantity": 1}]}


def environment(**variables):
    """Without a developer's own settings, which could point a test at a real world."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("TALLYHOLD_")}
    return own | {"no_proxy": "127.0.0.1"} | variables


def tallyhold(*args, env=None, program=TALLYHOLD, cwd="/", **options):
    env = environment(**env or {})
    if can_fork(program, env) and not options:
        return _run_forked(args, cwd, env)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    command = [program, *map(str, args)]
    return subprocess.run(command, cwd=cwd, env=env, encoding="utf-8", timeout=_TIMEOUT_SECONDS, **options)


def _run_forked(args, cwd, env):
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(args, *files, cwd=cwd, env=env)
        try:
            status = process.wait(_TIMEOUT_SECONDS)
        finally:
            process.send_signal(signal.SIGKILL)
        return subprocess.CompletedProcess(args, status, *(file.read_text("utf-8") for file in files))


def output(*args, **options):
    result = tallyhold(*args, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def refusal(*args, **options):
    """The one line with which a command fails."""
    result = tallyhold(*args, **options)
    assert result.returncode in (1, 2), result.stdout + result.stderr
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def on_a_terminal(*args):
    """The result of a command whose standard error is a terminal, and all that it showed there."""

    def read_all(screen):
        shown = b""
        # Linux ends a terminal with EIO.
        with os.fdopen(screen, "rb", buffering=0) as file, suppress(OSError):
            while part := file.read(4096):
                shown += part
        return shown

    screen, terminal = pty.openpty()
    with ThreadPoolExecutor(1) as reader:
        shown = reader.submit(read_all, screen)
        with os.fdopen(terminal, "wb") as stderr:
            result = tallyhold(*args, stderr=stderr, env={"TERM": "xterm"})
    return result, shown.result()


def transfer(player, amount, asset="coins", **fields):
    move = {"from": "world:gifts", "to": f"player:{player}", "asset": asset, "amount": amount}
    return {"reason": "gift", "moves": [move], **fields}


def grant(client, *args, **fields):
    answer = client.post("/v1/transfers", json=transfer(*args, **fields))
    assert answer.status_code == 201, answer.text
    return answer.json()


def buy_dagger(client, player):
    answer = client.post("/v1/shop/purchases", json=DAGGER, headers={"Tallyhold-Player": player})
    assert answer.status_code == 201, answer.text
    return answer.json()


def balances(client, player):
    return client.get(f"/v1/accounts/player:{player}").raise_for_status().json()["balances"]


def sql(data, statement, *parameters):
    with closing(sqlite3.connect(data / "tallyhold.db")) as connection, connection:
        connection.execute("ATTACH ? AS beside", [str(data / "tallyhold-caches.db")])
        return connection.execute(statement, parameters).fetchall()
