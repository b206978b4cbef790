"""What the pages tell a reader to type or send. The longer examples are tested beside their own systems."""

import ast
import json
import re
import shlex
from random import Random

import httpx
import typer

from tallyhold.cli import app
from tallyhold_battlefield.bots.guilds import BotGuild
from tallyhold_client import AsyncClient
from tallyhold_core.rules import read_world
from tallyhold_gateway.routes import all_routes
from tests.cli.sheets import read_balances
from tests.manual.pages import PAGES, ROOT, blocks, spans
from tests.support.world import OPERATOR_KEY, SERVER_KEY, ok


def code():
    """Every code span, and every line of a shell block, each with its page."""
    for page in PAGES:
        yield from ((page, span.content) for span in spans(page) if span.type == "code_inline")
        yield from ((page, line) for block in blocks(page, "sh") for line in block.splitlines())


def mentions(pattern):
    found = [(page, each) for page, text in code() for each in re.findall(pattern, text)]
    assert found
    return found


def test_every_make_target_that_is_named_exists():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert [each for each in mentions(r"^make ([a-z][\w-]*)") if each[1] not in targets] == []


def test_every_tallyhold_command_that_is_shown_exists_and_takes_its_options():
    program = typer.main.get_command(app)
    for page, line in mentions(r"(?:^|\.venv/bin/|&& )tallyhold ([^&#|]+)"):
        command, words = program, line.split()
        while hasattr(command, "commands") and words and not words[0].startswith("-"):
            assert words[0] in command.commands, (page, line)
            command = command.commands[words.pop(0)]
        flags = {flag for option in command.params for flag in option.opts} | {"--help"}
        assert {word for word in words if word.startswith("--")} <= flags, (page, line)


def test_every_route_that_is_named_in_full_exists():
    routes = [
        re.compile(f"{route.method} " + re.sub(r"{\w+}", "[^/]+", route.path)) for route in all_routes()
    ]
    named = mentions(r"^(?:GET|POST|PUT|PATCH|DELETE) /v1/[^?\s]+")
    assert [each for each in named if not any(route.fullmatch(each[1]) for route in routes)] == []


async def curl(world, command):
    command = command.replace("$TALLYHOLD_SERVER_KEY", SERVER_KEY).replace("\\\n", "")
    _, url, *words = shlex.split(command.replace("$TALLYHOLD_OPERATOR_KEY", OPERATOR_KEY))
    options = list(zip(words[::2], words[1::2], strict=True))
    headers = dict(value.split(": ") for flag, value in options if flag == "-H")
    return await world.anyone.post(httpx.URL(url).path, headers=headers, content=dict(options)["-d"])


async def test_the_api_pages_requests_grant_coins_and_pass_a_week(world):
    grant, advance = (block for block in blocks("docs/api.md", "sh") if " -d " in block)
    ok(await curl(world, grant))
    assert await world.balances("player:alice") == {"coins": 1000}
    assert ok(await curl(world, advance)) == {"now": "2030-01-14T12:00:00Z"}


async def test_the_api_pages_error_is_the_one_that_is_sent(world):
    (shown,) = blocks("docs/api.md", "json")
    await world.grant("alice", coins=40)
    fee = {"from": "player:alice", "to": "world:fees", "asset": "coins", "amount": 100}
    answer = await world.server.post("/v1/transfers", json={"reason": "fee", "moves": [fee]})
    assert answer.json() == json.loads(shown)


def test_the_example_of_opening_balances_can_be_imported(tmp_path):
    (example,) = blocks("docs/command-line.md", "csv")
    (file := tmp_path / "balances.csv").write_text(example)
    assert [(row.player, row.asset, row.amount) for row in read_balances(file) if row.amount] == [
        ("alice", "coins", 1200),
        ("alice", "weapon_1", 1),
    ]


def test_the_examples_of_a_studios_sheets_give_what_the_page_says(tmp_path):
    catalog, balances = blocks("docs/rules/sheets.md", "csv")
    (table,) = blocks("docs/rules/sheets.md", "toml")
    items = read_world({"world.toml": table, "catalog.csv": catalog}).catalog.values()
    assert [(item.price, item.sell_price) for item in items] == [(None, 2), (25, 5), (35_000, 5000)]
    (file := tmp_path / "balances.csv").write_text(balances)
    columns = {"wallet": "dollars", "bank gems": "gems"}
    rows = read_balances(file, player_column="user", asset_columns=columns, rounding="nearest")
    assert [row.amount for row in rows] == [1250, 3, 368]


async def test_the_example_of_a_bot_guild_founds_one(world):
    (example,) = blocks("docs/rules/battlefield.md", "python")
    script = compile(example, "battlefield.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    async with AsyncClient("http://world", SERVER_KEY, transport=httpx.ASGITransport(world.app)) as server:
        await eval(script, {"BotGuild": BotGuild, "Random": Random, "server": server})  # noqa: S307
        assert (await server.players.get("wolf-2")).guild == "wolves"
