"""NATS and PostgreSQL as production has them: behind TLS and passwords, late, restarted or in a cluster."""

import asyncio
import contextlib
import gc
import http.client
from urllib.parse import quote, urlsplit

import httpx
import nats
import psycopg
import pytest

from tallyhold_core.bus.interface import BusError
from tallyhold_core.bus.nats import NatsBus
from tallyhold_core.bus.nats_access import NatsAccess
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.opening import open_database
from tests.cli.program import output, refusal
from tests.support.certificates import make_certificates
from tests.support.running import Serving
from tests.support.servers import LOOPBACK, NatsServer, PostgresCluster, free_port
from tests.support.waiting import eventually, wait_until

PASSWORD = "hunter2,@/#%"


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("ours"))


@pytest.fixture(scope="module")
def strangers(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("strangers"))


@pytest.fixture(scope="module")
def secure_postgres(ours):
    with PostgresCluster(fsync=False, certificates=ours) as cluster:
        yield cluster


def secure_nats(ours):
    tls = ["--tlsverify", "--tlscert", ours.cert, "--tlskey", ours.key, "--tlscacert", ours.ca]
    return NatsServer(*tls, "--user", "game", "--pass", PASSWORD)


def signed_in(url, password=PASSWORD):
    return url.replace("//", f"//game:{quote(password, safe='')}@")


def verified(url, ca):
    return f"{url}?sslmode=verify-full&sslrootcert={ca}"


def probe(port, path):
    with contextlib.suppress(httpx.TransportError):
        answer = httpx.get(f"http://{LOOPBACK}:{port}{path}", trust_env=False, timeout=30)
        return answer.json().get("status") if answer.is_success else answer.json()["detail"]


def test_processes_wait_for_their_servers_and_then_serve_over_tls_with_passwords(
    servers, ours, secure_postgres
):
    bus = servers.enter_context(contextlib.closing(secure_nats(ours)))
    url = secure_postgres.create_database()
    password = urlsplit(url).password
    env = {
        "TALLYHOLD_NATS_URL": f"nats://{LOOPBACK}:{free_port()},{signed_in(bus.url)}",
        "TALLYHOLD_NATS_CA": str(ours.ca),
        "TALLYHOLD_NATS_CERT": str(ours.cert),
        "TALLYHOLD_NATS_KEY": str(ours.key),
        "TALLYHOLD_DATABASE_URL": verified(url.replace(f":{password}", ""), ours.ca),
        "TALLYHOLD_ONLY": "control",
        "PGPASSWORD": password,
    }
    secure_postgres.stop()
    ports = {"gateway": free_port(), "control": free_port()}
    gateway, control = processes = [
        servers.enter_context(contextlib.closing(Serving(name, "--health-port", port, env=env)))
        for name, port in ports.items()
    ]
    for process in processes:
        process.launch()

    def until(port, path, expected):
        wait_until(lambda: probe(port, path) == expected, timeout_seconds=60, what=expected)

    for port in (gateway.port, *ports.values()):
        until(port, "/healthz", "alive")
    until(gateway.port, "/v1/assets", "Waiting for NATS.")
    until(ports["control"], "/readyz", "Waiting for the database.")
    secure_postgres.start()
    until(ports["control"], "/readyz", "Waiting for NATS.")
    bus.start()
    for port in (gateway.port, *ports.values()):
        until(port, "/readyz", "ready")

    assert control.stop() == 0
    assert probe(gateway.port, "/readyz") == "Not serving: control."
    assert probe(ports["gateway"], "/readyz") == "ready"
    bus.kill()
    until(ports["gateway"], "/readyz", "Waiting for NATS.")
    assert gateway.stop() == 0
    for secret in ("hunter2", password, "Traceback"):
        assert secret not in gateway.output() + control.output()


def test_a_connection_made_while_the_gateway_waits_for_nats_is_still_good_once_it_serves(servers):
    bus = servers.enter_context(contextlib.closing(NatsServer()))
    gateway = servers.enter_context(
        contextlib.closing(Serving("gateway", env={"TALLYHOLD_NATS_URL": bus.url}))
    )
    gateway.launch()
    wait_until(lambda: probe(gateway.port, "/v1/assets") == "Waiting for NATS.", timeout_seconds=60)
    with contextlib.closing(http.client.HTTPConnection(LOOPBACK, gateway.port, timeout=30)) as connection:

        def status():
            connection.request("GET", "/v1/assets")
            with connection.getresponse() as answer:
                answer.read()
                return answer.status

        assert status() == 503
        bus.start()
        gateway.wait_for("is serving")
        assert status() == 401
    assert gateway.stop() == 0


async def test_a_tls_server_that_hangs_up_is_told_of_as_nats_and_by_nobody_else(servers, ours, caplog):
    server = servers.enter_context(secure_nats(ours))
    bus = await NatsBus.connect(NatsAccess(signed_in(server.url), *map(str, ours)))
    await asyncio.to_thread(server.stop)
    await eventually(lambda: not bus.is_connected)
    await bus.close()
    assert {record.name for record in caplog.records} == {"tallyhold_core.bus.nats"}


async def test_a_bus_can_be_closed_at_the_very_moment_that_it_loses_its_server(servers, ours):
    server = servers.enter_context(secure_nats(ours))
    bus = await NatsBus.connect(NatsAccess(signed_in(server.url), *map(str, ours)))
    server.stop()
    async with asyncio.timeout(30):
        while bus.is_connected:  # noqa: ASYNC110  # One turn of the loop later would be too late.
            await asyncio.sleep(0)

    closing = asyncio.create_task(bus.close())

    assert await asyncio.gather(closing, return_exceptions=True) == [None]


@pytest.mark.filterwarnings("ignore::ResourceWarning")
async def test_what_waiting_cannot_mend_about_nats_is_named_at_once(
    servers, ours, strangers, nats_url, caplog
):
    url = servers.enter_context(secure_nats(ours)).url
    ca, cert, key = map(str, ours)
    for access, cause in [
        (NatsAccess(signed_in(url, "hunter3"), ca, cert, key), "Authorization Violation"),
        (NatsAccess(url, ca, cert, key), "Authorization Violation"),
        (NatsAccess(signed_in(url), str(strangers.ca), cert, key), "certificate verify failed"),
        (NatsAccess(signed_in(url)), "certificate verify failed"),
        (NatsAccess(signed_in(url), ca), "certificate"),
        (NatsAccess(signed_in(nats_url), ca), "secure connection"),
        (NatsAccess(url, ca + ".absent"), "No such file"),
        (NatsAccess(url, key), "not unencrypted PEM"),
        (NatsAccess(url, ca, cert, str(strangers.key)), "no pair"),
        (NatsAccess(f"{signed_in(url)},{signed_in(url, 'hunter3')}"), "different credentials"),
        (NatsAccess(nats_url, replicas=3), "not a cluster"),
    ]:
        with pytest.raises(BusError, match=cause) as refused:
            await asyncio.wait_for(NatsBus.connect(access, wait=True), 30)
        assert "hunter" not in f"{refused.value} {access} {caplog.text}"
    del refused
    gc.collect()  # FastStream leaves a refused socket open, and its warning would fail a later test.


async def test_what_waiting_cannot_mend_about_postgres_is_named_at_once(
    secure_postgres, ours, strangers, postgres_url, monkeypatch
):
    monkeypatch.delenv("PGPASSWORD", raising=False)
    url = secure_postgres.create_database()
    password = urlsplit(url).password
    for wrong, cause in [
        (verified(url.replace(password, "hunter2"), ours.ca), "password authentication failed"),
        (url.replace(f":{password}", ""), "no password supplied"),
        (url + "_absent", "does not exist"),
        (verified(url, strangers.ca), "certificate verify failed"),
        (verified(url, f"{ours.ca}.absent"), "root certificate file"),
        (verified(postgres_url, ours.ca), "does not support SSL"),
        (url + "?sslmode=sometimes", "invalid sslmode"),
        (url.replace(password, "hunter2%zz"), "cannot be read"),
        (url.replace(f":{secure_postgres.port}/", ":port/"), "port"),
    ]:
        with pytest.raises(StorageError, match=cause) as refused:
            async with asyncio.timeout(30), open_database(wrong, wait=True):
                pass
        assert not any(word in str(refused.value) for word in ("hunter2", password, "\n"))


async def test_after_postgres_restarts_no_request_fails_but_a_snapshot_does(secure_postgres, ours):
    def pause(session):
        return session.run("SELECT 1 FROM pg_sleep(0.02)")

    async with open_database(verified(secure_postgres.create_database(), ours.ca)) as database:

        async def use_every_connection():
            uses = [database.read, database.write, database.write_caches] * 4
            assert await asyncio.gather(*(use(pause) for use in uses)) == [[(1,)]] * 12

        await use_every_connection()
        async with database.snapshot() as snapshot:
            secure_postgres.stop()
            secure_postgres.start()
            await use_every_connection()
            with pytest.raises(StorageError):
                await snapshot.read(pause)


async def test_migrate_can_be_repeated_and_run_twice_at_once_and_refuses_a_newer_schema(postgres_url):
    runs = [asyncio.to_thread(output, "migrate", "--database-url", postgres_url) for _ in range(2)]
    assert set(await asyncio.gather(*runs)) == {"The database has this release's schema.\n"}
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("SELECT count(*) FROM records").fetchone() == (0,)
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    assert "newer release" in refusal("migrate", "--database-url", postgres_url)


async def test_calls_and_events_go_on_when_one_of_three_nats_servers_is_lost(servers):
    routes = [f"nats://{LOOPBACK}:{free_port()}" for _ in range(3)]
    cluster = ["--cluster_name", "three", "--routes", ",".join(routes)]
    nodes = [
        servers.enter_context(NatsServer("--name", f"node-{number}", "--cluster", route, *cluster))
        for number, route in enumerate(routes)
    ]
    for node in nodes:
        servers.callback(node.kill)  # Asked to stop, each would spend seconds on handing over.
    heard = set()

    async def arrives(word):
        with contextlib.suppress(BusError):
            sender.send("calls.shop", word)
            await sender.publish("events.shop", word)
            return word in heard

    async with contextlib.AsyncExitStack() as stack:
        # Both know only the server that will die, and learn of the others from it.
        sender = await NatsBus.connect(NatsAccess(signed_in(nodes[0].url), replicas=3))
        stack.push_async_callback(sender.close)
        hearer = await NatsBus.connect(nodes[0].url)
        stack.push_async_callback(hearer.close)
        await hearer.subscribe("calls.shop", lambda _, data: heard.add(data))
        await eventually(lambda: arrives(b"before"), timeout_seconds=60)
        nodes[0].kill()
        await eventually(lambda: arrives(b"after"), timeout_seconds=60)
        assert [bus.lost.is_set() for bus in (sender, hearer)] == [False, False]
        async with await nats.connect(nodes[1].url) as client:
            assert (await client.jetstream().stream_info("tallyhold")).config.num_replicas == 3
