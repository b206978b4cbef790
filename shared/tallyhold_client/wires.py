"""The two ways of doing I/O, which are all that sets the two clients apart.

The rest is written once, as coroutines. On the blocking wire they never suspend, so `finish` runs them to
their end with no event loop, also in a thread that has one.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Generator
from typing import TypeVar

import httpx

T = TypeVar("T")


class Blocking:
    def __init__(self, http: httpx.Client) -> None:
        self.http = http

    async def send(self, request: httpx.Request) -> httpx.Response:
        return self.http.send(request)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251


class Async:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self.http = http

    async def send(self, request: httpx.Request) -> httpx.Response:
        return await self.http.send(request)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


W = TypeVar("W", bound=Blocking | Async)


def finish(work: Awaitable[T]) -> T:
    try:
        next(work.__await__())
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("work on the blocking wire waited for an event loop")


def one_by_one(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    try:
        while True:
            yield finish(anext(items))
    except StopAsyncIteration:
        return
    finally:
        finish(items.aclose())
