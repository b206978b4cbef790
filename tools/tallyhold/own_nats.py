"""The `nats-server` that `up` runs for itself: on loopback, behind a token, in the data folder."""

import asyncio
import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from tallyhold.children import Child
from tallyhold.data_folder import write_privately
from tallyhold.failures import CommandError

PROGRAM = "nats-server"

_LOOPBACK = "127.0.0.1"
_ANY_FREE_PORT = -1
_START_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.01


def find_program() -> str | None:
    # Debian keeps it off an ordinary user's PATH.
    return shutil.which(PROGRAM, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


class OwnNats:
    """Every start after the first uses the same port and token, so that clients reconnect."""

    def __init__(self, program: str, folder: Path) -> None:
        self._program = program
        self._folder = folder
        self._log = folder / "server.log"
        self._token = secrets.token_hex(32)
        self._port = _ANY_FREE_PORT

    @property
    def url(self) -> str:
        return f"nats://{self._token}@{_LOOPBACK}:{self._port}"

    async def start(self) -> Child:
        child = self._launch()
        try:
            self._port = await self._port_of(child)
        except BaseException:
            await child.stop()
            raise
        return child

    def _launch(self) -> Child:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for stale in self._folder.glob("*.ports"):
            stale.unlink()
        # On the command line, every user of the machine could read the token.
        config = self._folder / "server.conf"
        write_privately(config, f'authorization {{ token: "{self._token}" }}\n')
        folder = str(self._folder)
        address = ["--addr", _LOOPBACK, "--port", str(self._port), "--ports_file_dir", folder]
        command = [self._program, "--config", str(config), *address, "--jetstream", "--store_dir", folder]
        write_privately(self._log, "")
        with self._log.open("wb") as log:
            return Child(command, stdout=log, stderr=log, umask=0o077)

    async def _port_of(self, child: Child) -> int:
        """The server writes a ports file once it accepts clients."""
        for _ in range(int(_START_PATIENCE_SECONDS / _POLL_SECONDS)):
            for file in self._folder.glob("*.ports"):
                with suppress(ValueError, FileNotFoundError):  # Half written, or gone with the server.
                    return int(json.loads(file.read_bytes())["nats"][0].rpartition(":")[2])
            if not child.is_alive:
                break
            await asyncio.sleep(_POLL_SECONDS)
        last_words = self._log.read_text(errors="replace").strip().rpartition("\n")[2] or "it gave no reason"
        raise CommandError(f"{PROGRAM} did not start ({last_words}); --bus memory runs without it")
