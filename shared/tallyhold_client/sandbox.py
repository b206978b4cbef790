"""A throwaway world for a game's own tests: `tallyhold up --sandbox`, run as a child process."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tallyhold_client.client import AsyncClient, Client
from tallyhold_contracts.ledger import Transfer

START = datetime(2030, 1, 7, 12, tzinfo=UTC)
"""A Monday noon. It is fixed, so that no test depends on the day on which it runs."""

_START_SECONDS = 120
_STOP_SECONDS = 20
_POLL_SECONDS = 0.02
_ADDRESS = re.compile(r"^Tallyhold is running at (\S+)\s", re.MULTILINE)


class SandboxError(Exception):
    """The server did not start. The message has what it printed."""


@dataclass(frozen=True)
class Sandbox:
    """A running world whose clock stands still. `server` and `operator` are clients with those keys."""

    url: str
    server_key: str
    operator_key: str
    server: Client
    operator: Client

    def acting_for(self, player: str) -> Client:
        return self.server.acting_for(player)

    def async_client(self) -> AsyncClient:
        """A new one with the server key, for `async with`."""
        return AsyncClient(self.url, self.server_key)

    def grant(self, player: str, /, **assets: int) -> Transfer:
        return self.server.ledger.grant(player, assets)

    @property
    def now(self) -> datetime:
        return self.server.clock.read().now

    def advance(self, *, days: float = 0, hours: float = 0, minutes: float = 0, seconds: int = 0) -> datetime:
        """Move the clock, and return once every timer due has fired and every service has caught up."""
        step = timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
        return self.operator.clock.advance(round(step.total_seconds())).now


@contextmanager
def open_sandbox(
    *, rules: Path | str | None = None, now: datetime | str = START, args: Sequence[str] = ()
) -> Iterator[Sandbox]:
    """`rules` is a rules folder, and `args` are further options of `tallyhold up`."""
    server_key, operator_key = secrets.token_hex(24), secrets.token_hex(24)
    # A developer's own settings could point the sandbox at a real world's database.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TALLYHOLD_")}
    environment |= {"TALLYHOLD_SERVER_KEY": server_key, "TALLYHOLD_OPERATOR_KEY": operator_key}
    options = ["--now", now if isinstance(now, str) else now.isoformat(), "--port", "0", "--bus", "memory"]
    options += ["--rules", str(Path(rules).absolute())] if rules else []
    with (
        tempfile.TemporaryDirectory(prefix="tallyhold-sandbox-") as folder,
        _serving([*options, *args], environment, Path(folder)) as url,
        Client(url, server_key) as server,
    ):
        yield Sandbox(url, server_key, operator_key, server, server.with_credential(operator_key))


@contextmanager
def _serving(options: list[str], environment: dict[str, str], folder: Path) -> Iterator[str]:
    # A file, since a server that filled a pipe which nobody reads would hang.
    log = folder / "output.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "tallyhold", "up", "--sandbox", *options],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        yield _address(process, log)
    finally:
        process.terminate()
        try:
            process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _address(process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if found := _ADDRESS.search(log.read_text("utf-8", "replace")):
            return found[1]
        time.sleep(_POLL_SECONDS)
    raise SandboxError(f"the sandbox did not start:\n{log.read_text('utf-8', 'replace')}")
