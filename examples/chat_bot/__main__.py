"""`python -m examples.chat_bot` plays the bot in a terminal."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import Coroutine
from typing import Any

from examples.chat_bot.terminal import Terminal
from tallyhold_client import AsyncClient, TallyholdError


def play(terminal: Terminal) -> None:
    # The bot's loop has a thread of its own, so that notices come while this one waits for a line.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def wait_for(work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, loop).result()

    try:
        wait_for(terminal.open())
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            while (line := input(terminal.prompt)).strip() != "/quit":
                wait_for(terminal.enter(line))
    finally:
        wait_for(terminal.close())


def main() -> None:
    url = os.environ.get("TALLYHOLD_URL", "http://127.0.0.1:8000")
    if not (key := os.environ.get("TALLYHOLD_SERVER_KEY")):
        sys.exit("Set TALLYHOLD_SERVER_KEY. After `make up`, this does: . tallyhold-data/secrets.env")
    try:
        play(Terminal(AsyncClient(url, key), os.environ.get("TALLYHOLD_OPERATOR_KEY")))
    except TallyholdError as error:
        sys.exit(f"Cannot play against {url}. {error.detail}")


if __name__ == "__main__":
    main()
