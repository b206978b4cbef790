import asyncio
import signal
import socket

import httpx
import pytest

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import Reply
from tallyhold_gateway.server import serving
from tests.gateway.requests import bearer, grant, problem
from tests.support.waiting import eventually


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
async def client(listener):
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    async with httpx.AsyncClient(base_url=url, headers=bearer("server-key"), trust_env=False) as client:
        yield client


async def test_stopping_refuses_new_requests_and_finishes_those_accepted(scripted, listener, client):
    stop = asyncio.Event()

    async def serve():
        async with serving(scripted.app, listener):
            await stop.wait()

    scripted.answer = None
    server = asyncio.create_task(serve())
    accepted = asyncio.create_task(client.post("/v1/transfers", json=grant()))
    (message,) = await eventually(lambda: scripted.messages)

    stop.set()

    async def is_refused():
        try:
            await client.get("/healthz")
        except httpx.TransportError as error:
            return isinstance(error, httpx.ConnectError)

    await eventually(is_refused)
    scripted.reply_to(message, lambda call: Reply(Verdict.DONE, b"{}"))
    assert (await accepted).status_code == 201
    await server


async def test_serving_leaves_signals_to_its_owner(scripted, listener):
    before = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
    async with serving(scripted.app, listener):
        assert (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)) == before


async def test_a_client_still_sending_a_large_body_gets_its_413_and_can_go_on(scripted, listener, client):
    async def chunks():
        for _ in range(32):
            yield b" " * 2**16

    async with serving(scripted.app, listener):
        problem(await client.post("/v1/transfers", content=b" " * 2**21), 413, "too_large")
        problem(await client.post("/v1/transfers", content=chunks()), 413, "too_large")
        assert (await client.post("/v1/transfers", json=grant())).status_code == 201
