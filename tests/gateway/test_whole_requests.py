"""A request is taken whole or refused, and no caller can hold a connection by being slow."""

import asyncio
import contextlib
import json
import socket
import sys

import psutil
import pytest

from tallyhold_gateway import exchange, server
from tests.support.servers import LOOPBACK
from tests.support.shopping import NO_SALE, catalog, cosmetic, lines, wallet
from tests.support.waiting import eventually
from tests.support.world import SERVER_KEY, ok

CHECKOUT = (
    f"POST /v1/shop/cart/checkout HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {SERVER_KEY}\r\n"
    "Tallyhold-Player: alice\r\n"
)
AT_MOST_1 = '{"max_total": {"coins": 1}}'
CHUNKS = f"{len(AT_MOST_1):x}\r\n{AT_MOST_1}\r\n0\r\n\r\n"
H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQAoAAAAAIAAAAA\r\n"
WEBSOCKET = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
WITH_LENGTH = f"Content-Length: {len(AT_MOST_1)}\r\n\r\n{AT_MOST_1}"


@pytest.fixture
async def shop(make_world):
    """Alice has a hat in her cart, which a checkout whose body was lost would buy."""
    world = await make_world(rules=NO_SALE | {"catalog.csv": catalog(hat=cosmetic(100))})
    await world.grant("alice", coins=500)
    ok(await world.acting_for("alice").put("/v1/shop/cart", json={"lines": lines(hat=1)}))
    yield world
    assert await wallet(world, "alice") == {"coins": 500}


@contextlib.asynccontextmanager
async def connected(app):
    loop, listener = asyncio.get_running_loop(), socket.create_server((LOOPBACK, 0))
    async with server.serving(app, listener), asyncio.timeout(30):
        with socket.socket() as raw:
            raw.setblocking(False)
            await loop.sock_connect(raw, listener.getsockname())
            yield raw


async def send(raw, text):
    await asyncio.get_running_loop().sock_sendall(raw, text.encode())


async def read(raw):
    with contextlib.suppress(ConnectionResetError):
        return await asyncio.get_running_loop().sock_recv(raw, 2**16)
    return b""


async def refusal(raw):
    answer = b""
    while not answer.endswith(b"}") and (more := await read(raw)):
        answer += more
    head, _, body = answer.partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body).get("code") if body else None


async def test_http_1_0_is_served_since_nginx_speaks_it_by_default(shop):
    async with connected(shop.app) as raw:
        await send(raw, CHECKOUT.replace("HTTP/1.1", "HTTP/1.0") + WITH_LENGTH)
        assert await refusal(raw) == (409, "price_changed")


@pytest.mark.parametrize(
    "rest",
    [
        H2C + WITH_LENGTH,
        H2C + f"Transfer-Encoding: chunked\r\n\r\n{CHUNKS}",
        WEBSOCKET + WITH_LENGTH,
        f"Content-Length: 0\r\nTransfer-Encoding: chunked\r\n\r\n{CHUNKS}",
    ],
    ids=["h2c", "h2c in chunks", "websocket", "two lengths"],
)
async def test_a_checkout_keeps_its_body(shop, rest):
    async with connected(shop.app) as raw:
        await send(raw, CHECKOUT + rest)
        assert await refusal(raw) == (409, "price_changed")


@pytest.mark.parametrize("start", ["", "2\r\n{}\r\n"])
async def test_a_body_that_breaks_off_is_refused_even_if_its_start_makes_sense(shop, start):
    async with connected(shop.app) as raw:
        await send(raw, f"{CHECKOUT}Transfer-Encoding: chunked\r\n\r\n{start}no chunk\r\n")
        assert await refusal(raw) == (400, "invalid")


@pytest.mark.parametrize("start", ["", "{}"])
async def test_nothing_is_done_for_a_caller_who_leaves_in_mid_body(shop, start):
    async with connected(shop.app) as raw:
        await send(raw, f"{CHECKOUT}Content-Length: 30\r\nExpect: 100-continue\r\n\r\n")
        assert (await read(raw)).startswith(b"HTTP/1.1 100")
        await send(raw, start)
        raw.shutdown(socket.SHUT_WR)
        assert b"201" not in (await read(raw))[:12]


async def test_a_body_that_stalls_gets_408(shop, monkeypatch):
    monkeypatch.setattr(exchange, "BODY_SECONDS", 0.05)
    async with connected(shop.app) as raw:
        await send(raw, f"{CHECKOUT}Content-Length: 30\r\n\r\n{{}}")
        assert await refusal(raw) == (408, "too_slow")


@pytest.mark.parametrize(
    "headers", [f"X-Long: {'x' * 2**22}", "X-Many: x\r\n" * 101 + "\r\n"], ids=["4 MiB, unfinished", "101"]
)
async def test_too_many_headers_get_431_at_once(scripted, headers):
    async with connected(scripted.app) as raw:
        with contextlib.suppress(ConnectionError):
            await send(raw, f"GET /healthz HTTP/1.1\r\nHost: x\r\n{headers}")
        assert await refusal(raw) == (431, None)


async def test_60_kib_of_headers_are_taken(scripted):
    async with connected(scripted.app) as raw:
        await send(raw, f"GET /healthz HTTP/1.1\r\nHost: x\r\nCookie: {'x' * 60 * 1024}\r\n\r\n")
        assert await refusal(raw) == (200, None)


async def test_a_caller_who_keeps_sending_headers_slowly_is_dropped(scripted, monkeypatch):
    monkeypatch.setattr(server, "SILENCE_SECONDS", 0.2)
    async with connected(scripted.app) as raw:
        await send(raw, "GET /healthz HTTP/1.1\r\nX-Slow: ")

        async def is_dropped():
            try:
                await send(raw, "x")
            except ConnectionError:
                return True

        await eventually(is_dropped)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the socket option")
async def test_a_caller_who_never_reads_the_answer_is_dropped(monkeypatch):
    async def endless(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": bytes(2**24)})

    monkeypatch.setattr(server, "SILENCE_SECONDS", 0.5)
    async with connected(endless) as raw:
        await send(raw, "GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        assert await read(raw)
        ours = raw.getsockname()
        await eventually(lambda: all(each.raddr != ours for each in psutil.Process().net_connections()))
