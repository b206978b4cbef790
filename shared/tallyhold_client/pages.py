"""A list from the server, as an iterator that asks for a page only once the one before is used up.

An error leaves it where it was, so iterating again goes on from there.
"""

from collections import deque
from collections.abc import AsyncIterator, Iterator
from typing import Any, Generic, TypeVar

from tallyhold_client.calls import Call
from tallyhold_client.session import Session
from tallyhold_client.wires import Async, Blocking, W, finish
from tallyhold_contracts.messages import Page

T = TypeVar("T")
Page_co = TypeVar("Page_co", bound=Page[Any], covariant=True)


class _Pager(Generic[W, T, Page_co]):
    def __init__(self, session: Session[W], call: Call[Page_co]) -> None:
        self._session = session
        self._call = call
        self._items: deque[T] = deque()
        self._cursor: str | None = None
        self._has_more = True

    async def _next(self) -> T:
        while not self._items:
            if not self._has_more:
                raise StopAsyncIteration
            page = await self._page(self._cursor)
            self._items.extend(page.items)
            self._cursor, self._has_more = page.next, page.next is not None
        return self._items.popleft()

    async def _page(self, cursor: str | None) -> Page_co:
        return await self._session.answer(self._call.with_fields(cursor=cursor))


class Pages(_Pager[Blocking, T, Page_co], Iterator[T]):
    def __next__(self) -> T:
        return finish(self._next())

    def page(self, cursor: str | None = None) -> Page_co:
        """Only the first page, or the one at an earlier page's `next`."""
        return finish(self._page(cursor))


class AsyncPages(_Pager[Async, T, Page_co], AsyncIterator[T]):
    async def __anext__(self) -> T:
        return await self._next()

    async def page(self, cursor: str | None = None) -> Page_co:
        """Only the first page, or the one at an earlier page's `next`."""
        return await self._page(cursor)
