"""A request is taken whole or refused, and no caller can hold a connection by being slow."""

import asyncio
import contextlib
import json
import re
import socket
import sys

import psutil
import pytest

from tallyhold_gateway import exchange, server
from tallyhold_gateway.connection import MAX_PIPELINED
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


@pytest.mark.parametrize("count", [1, 3])
async def test_a_caller_who_closes_its_own_side_is_still_told_of_each_transfer(world, count):
    move = {"from": "world:quests", "to": "player:alice", "asset": "coins", "amount": 1}
    body = json.dumps({"reason": "quest", "moves": [move]})
    head = f"POST /v1/transfers HTTP/1.1\r\nAuthorization: Bearer {SERVER_KEY}\r\nContent-Length: {len(body)}"
    async with connected(world.app) as raw:
        await send(raw, f"{head}\r\n\r\n{body}" * count)
        raw.shutdown(socket.SHUT_WR)
        answers = b""
        while more := await read(raw):
            answers += more
    assert answers.count(b"HTTP/1.1 201") == count
    assert await wallet(world, "alice") == {"coins": count}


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


async def echo(scope, receive, send):
    body = b""
    while True:
        body += (event := await receive())["body"]
        if not event["more_body"]:
            break
    names = b",".join(name for name, _ in scope["headers"])
    headers = [(b"x-path", scope["path"].encode())]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"<%b %b %b>" % (scope["raw_path"], names, body)})


async def until_closed(app, *pieces):
    """The statuses of all the answers on one connection, and what `echo` said in them."""
    async with connected(app) as raw:
        for piece in pieces:
            await send(raw, piece)
            await asyncio.sleep(0)
        answers = b""
        while more := await read(raw):
            answers += more
    text = answers.decode()
    return [int(each) for each in re.findall(r"HTTP/1.1 (\d+)", text)], re.findall("<(.*?)>", text)


LAST = "GET /last HTTP/1.1\r\nConnection: close\r\n\r\n"
LAST_ECHO = "/last connection "


@pytest.mark.parametrize("cut", [list, lambda text: [text]], ids=["byte by byte", "at once"])
async def test_requests_sent_ahead_are_answered_in_order_each_with_its_own_body(cut):
    requests = (
        "POST /a HTTP/1.1\r\nContent-Length: 3\r\n\r\none"
        "POST /b HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 3\r\n\r\ntwo"
        "POST /c HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
        "2\r\nth\r\n3\r\nree\r\n0\r\nTallyhold-Player: a trailer\r\n\r\n"
        "HEAD /d HTTP/1.1\r\n\r\n"
        "GET http://x/e?f HTTP/1.0\r\nConnection: keep-alive\r\n\r\n"
    )
    said = ["/a content-length one", "/b connection,content-length two", "/c transfer-encoding three"]
    assert await until_closed(echo, *cut(requests + LAST)) == (
        [200] * 6,
        [*said, "/e connection ", LAST_ECHO],
    )


async def test_only_so_many_requests_can_be_sent_ahead():
    statuses, _ = await until_closed(echo, "GET / HTTP/1.1\r\n\r\n" * (MAX_PIPELINED + 1))
    assert statuses == [200] * MAX_PIPELINED


@pytest.mark.parametrize(
    "head",
    [
        "no request",
        "CONNECT x:1 HTTP/1.1",
        "GET / HTTP/2.0",
        "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2",
        "POST / HTTP/1.1\r\nContent-Length: -1",
        "POST / HTTP/1.1\r\nContent-Length : 1",
        "POST / HTTP/1.1\r\nTransfer-Encoding: gzip",
        "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\nTransfer-Encoding: identity",
        "POST / HTTP/1.0\r\nTransfer-Encoding: chunked",
        "GET / HTTP/1.1\r\nX: a\nY: b",
    ],
)
async def test_a_head_of_doubtful_meaning_gets_400_after_earlier_answers_and_ends_the_connection(head):
    assert await until_closed(echo, f"GET /a HTTP/1.1\r\n\r\n{head}\r\n\r\n{LAST}") == ([200, 400], ["/a  "])


async def test_nothing_is_taken_after_a_request_with_two_lengths():
    first = "POST /a HTTP/1.1\r\nContent-Length: 0\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n"
    assert await until_closed(echo, first + LAST) == ([200], ["/a transfer-encoding x"])


async def test_a_finished_head_past_the_limit_gets_431_even_behind_another_request():
    requests = f"GET /a HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\nX: {'x' * 2**16}\r\n\r\n"
    assert await until_closed(echo, requests) == ([200, 431], ["/a  "])


async def test_a_line_break_cannot_get_into_the_head_of_an_answer(caplog):
    assert await until_closed(echo, f"GET /%0d%0aX:y HTTP/1.1\r\n\r\n{LAST}") == ([500, 200], [LAST_ECHO])
    assert "line break" in caplog.text
    caplog.clear()


async def test_a_refusal_does_not_ask_for_the_body_and_ends_the_connection(scripted):
    head = "POST /v1/transfers HTTP/1.1\r\nContent-Length: 30\r\nExpect: 100-continue\r\n\r\n"
    assert await until_closed(scripted.app, head) == ([401], [])
