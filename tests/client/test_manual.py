"""The examples in docs/client.md. One that starts with a file name is that file; the rest are one script."""

import asyncio
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import pytest

from tallyhold_client import Client
from tallyhold_client.methods import Method, Section
from tallyhold_client.sandbox import open_sandbox
from tests.support.waiting import eventually

pytest_plugins = ["pytester"]

MANUAL = (Path(__file__).parents[2] / "docs/client.md").read_text("utf-8")
BLOCKS = re.findall(r"^```python\n(?:# (\w+)\.py\n)?(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
FILES = {name: code for name, code in BLOCKS if name}


@pytest.fixture
def sandbox(monkeypatch):
    with open_sandbox() as sandbox:
        monkeypatch.setenv("TALLYHOLD_URL", sandbox.url)
        monkeypatch.setenv("TALLYHOLD_SERVER_KEY", sandbox.server_key)
        yield sandbox


@pytest.mark.long
def test_the_examples_run_in_order(sandbox):
    script = "\n".join(code for name, code in BLOCKS if not name)
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert sandbox.acting_for("bob").wallet().balances == {"coins": 400, "wolf_pelt": 8}


@pytest.mark.long
def test_the_example_of_a_game_s_test_passes(pytester):
    pytester.makepyfile(conftest=FILES["conftest"], test_market=FILES["test_market"])
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


@pytest.mark.long
async def test_the_discord_example_replies_and_relays_notices(sandbox, pytester, monkeypatch):
    user, channel = AsyncMock(), AsyncMock()
    chat = AsyncMock(event=lambda handler: handler, get_guild={7: MagicMock(system_channel=channel)}.get)
    chat.fetch_user.side_effect = {41: user}.get
    monkeypatch.setitem(sys.modules, "discord", MagicMock(Client=lambda **_: chat, HTTPException=OSError))
    example = SimpleNamespace(**runpy.run_path(pytester.makepyfile(FILES["discord_bot"])))

    async def say(id, author, text):
        message = AsyncMock(
            id=id, author=MagicMock(id=author, bot=False), guild=MagicMock(id=7), content=text
        )
        await example.on_message(message)
        return message.reply.call_args.args[0]

    sandbox.grant("41", storm_crystal=1)
    sandbox.grant("42", coins=5000)
    async with example.market:
        relay = asyncio.create_task(example.relay_notices(sandbox.server.inbox.feed().page().last_event_id))
        await say(1, 41, "!auction list storm_crystal 1 5000")
        (listing,) = sandbox.acting_for("42").auction.search()
        assert await say(2, 42, f"!auction buy {listing.id}") == r"Bought 1 storm\_crystal for 5,000 coins."
        await eventually(lambda: user.send.called and channel.send.called)
        relay.cancel()
        await asyncio.wait([relay])
    user.send.assert_called_once_with("42 bought your 1 Storm Crystal. You get 4,750 coins after commission.")
    channel.send.assert_called_once_with("41 sold 1 Storm Crystal to 42 for 5,000 coins!")


def test_the_table_of_methods_is_complete():
    rows = re.findall(r"^\| (?:the client|`\.(\w+)`) \| (.*) \|$", MANUAL, re.MULTILINE)
    with Client("http://127.0.0.1") as client:
        sections = {"": client} | {
            name: each for name, each in vars(client).items() if isinstance(each, Section)
        }
    assert {name: set(re.findall(r"\w+", methods)) for name, methods in rows} == {
        name: {each for each in dir(section) if isinstance(getattr(type(section), each, None), Method)}
        for name, section in sections.items()
    }
