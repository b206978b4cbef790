import asyncio
import re
import secrets
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tallyhold.failures import CommandError
from tallyhold.lifetime import Lifetime
from tallyhold.nats_connection import join_nats
from tallyhold.wiring import SERVICES, with_needs
from tallyhold_core.bus.nats_access import NatsAccess
from tests.cli.program import balances, buy_dagger, grant, output, refusal
from tests.support.running import Serving
from tests.support.servers import NatsServer
from tests.support.waiting import wait_until

NO_SECRETS = dict.fromkeys(["TALLYHOLD_SERVER_KEY", "TALLYHOLD_OPERATOR_KEY", "TALLYHOLD_TOKEN_SECRET"])


def test_the_gateway_and_each_service_run_as_separate_processes_and_sell_an_item(postgres_url):
    with ExitStack() as stack:
        nats = stack.enter_context(closing(NatsServer()))
        urls = {"TALLYHOLD_NATS_URL": nats.url, "TALLYHOLD_DATABASE_URL": postgres_url}

        def launch(name, **env):
            process = stack.enter_context(closing(Serving(name, env=urls | env)))
            process.launch()
            return process

        gateway = launch("gateway")
        services = {name: launch(name, **NO_SECRETS) for name in SERVICES}
        for process in (gateway, *services.values()):
            process.wait_for("Waiting for NATS")
        nats.start()
        wait_until(gateway.is_ready, timeout_seconds=60)
        grant(gateway.client, "ada", 2500)
        buy_dagger(gateway.client, "ada")
        assert balances(gateway.client, "ada") == {"coins": 1500, "weapon_1": 1}

        standby, spare = launch("ledger"), launch("shop")
        standby.wait_for("standing by")
        spare.wait_for("standing by")
        assert spare.stop() == 0
        assert "is serving" not in standby.output() + spare.output()
        assert services["ledger"].stop() == 0
        standby.wait_for("ledger is serving")
        buy_dagger(gateway.client, "ada")
        assert balances(gateway.client, "ada") == {"coins": 500, "weapon_1": 2}
        assert "OK" in output("verify", "--database-url", postgres_url)

        for process in (gateway, *services.values(), standby, spare):
            assert process.stop() == 0
            assert "Traceback" not in process.output()


def test_the_manuals_example_starts_every_service_that_its_gateway_waits_for():
    manual = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text()
    started = dict(re.findall(r"^tallyhold serve (\w+)(.*)", manual, re.MULTILINE))
    only = re.search(r"--only (\S+)", started.pop("gateway"))
    assert started.keys() == set(with_needs(only[1].split(",")) if only else SERVICES)


def test_the_gateway_refuses_to_start_without_its_secrets(tmp_path):
    env = {"TALLYHOLD_SERVER_KEY": secrets.token_hex(16)}
    line = refusal("serve", "gateway", "--port", 0, env=env, cwd=tmp_path)
    assert "set TALLYHOLD_OPERATOR_KEY, TALLYHOLD_TOKEN_SECRET" in line
    assert list(tmp_path.iterdir()) == []


def test_a_service_refuses_to_start_without_its_urls():
    assert "needs --nats-url" in refusal("serve", "ledger")


async def test_a_server_stops_its_parts_and_fails_when_its_bus_is_lost_for_good(nats_url):
    stopped = asyncio.Event()

    async def start(lifetime):
        bus = await join_nats(lifetime, NatsAccess(nats_url), "lost", wait=False)
        lifetime.callback(stopped.set)
        await bus.close()

    with pytest.raises(CommandError, match="closed for good"):
        await Lifetime().live(start)
    assert stopped.is_set()
