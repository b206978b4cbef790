"""What only a real socket shows: answers arrive whole, and load is shed before the application."""

import asyncio
import socket
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from tallyhold_gateway import shedding
from tallyhold_gateway.server import serving
from tests.support.servers import LOOPBACK
from tests.support.waiting import eventually
from tests.support.world import refused


class Stalling:
    """Answers /v1/shop/... only when told to, and anything else at once."""

    def __init__(self):
        self.go_on = asyncio.Event()
        self.seen = []

    async def __call__(self, scope, receive, send):
        self.seen.append(scope["path"])
        if scope["path"].startswith("/v1/shop/"):
            while (await receive())["more_body"]:
                pass
            await self.go_on.wait()
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"2")]})
        await send({"type": "http.response.body", "body": b"{}"})


@pytest.fixture
async def served(monkeypatch):
    monkeypatch.setattr(shedding, "MAX_UNANSWERED", 2)
    app, listener = Stalling(), socket.create_server((LOOPBACK, 0))
    url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
    async with serving(app, listener), httpx.AsyncClient(base_url=url, trust_env=False) as client:
        yield app, client
        app.go_on.set()


async def test_an_answer_to_head_is_not_kept_waiting_for_a_body(served):
    _, client = served
    assert (await client.head("/healthz")).status_code == 200
    assert (await client.get("/healthz")).json() == {}


async def test_a_full_family_of_routes_is_refused_unread_while_the_others_go_on(served):
    app, client = served
    stalled = [asyncio.create_task(client.post("/v1/shop/stalled", json={})) for _ in range(2)]
    await eventually(lambda: len(app.seen) == 2)
    assert (await client.get("/v1/accounts")).status_code == 200

    busy = await client.post("/v1/shop/shed", json={"long": "x" * 200_000})

    refused(busy, 503, "unavailable")
    assert busy.headers["Retry-After"] == "1"
    # The router passes over extra slashes at the start.
    refused(await client.post(client.base_url.copy_with(raw_path=b"//v1/shop/shed")), 503, "unavailable")
    assert (await client.get("/v1/accounts")).status_code == 200
    app.go_on.set()
    assert [response.status_code for response in await asyncio.gather(*stalled)] == [200, 200]
    assert (await client.post("/v1/shop/again", json={})).status_code == 200
    assert "/v1/shop/shed" not in app.seen


async def test_an_early_answer_reaches_a_caller_who_first_sends_a_long_body_and_asks_to_close(served):
    _, client = served

    def post():
        with closing(HTTPConnection(LOOPBACK, client.base_url.port, timeout=30)) as connection:
            connection.request("POST", "/v1/unread", bytes(16 * 2**20), {"Connection": "close"})
            return connection.getresponse().read()

    assert await asyncio.to_thread(post) == b"{}"


@pytest.mark.parametrize("rest", [b"12345678", b""])
async def test_after_an_early_answer_the_connection_closes_whether_or_not_the_body_comes(served, rest):
    _, client = served
    reader, writer = await asyncio.open_connection(LOOPBACK, client.base_url.port)
    with closing(writer):
        writer.write(
            b"POST /v1/unread HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: 9\r\n\r\n{"
        )
        await reader.readuntil(b"{}")
        writer.write(rest)
        assert await asyncio.wait_for(reader.read(), 30) == b""


async def test_senders_who_never_finish_use_up_no_places(served):
    app, client = served
    writers = [(await asyncio.open_connection(LOOPBACK, client.base_url.port))[1] for _ in range(3)]
    for writer in writers:
        writer.write(b"POST /v1/shop/slow HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
    await eventually(lambda: len(app.seen) == 3)
    await client.get("/v1/accounts")

    answer = asyncio.create_task(client.get("/v1/shop/offers"))
    await eventually(lambda: "/v1/shop/offers" in app.seen)

    app.go_on.set()
    assert (await answer).status_code == 200
    for writer in writers:
        writer.close()
        await writer.wait_closed()
