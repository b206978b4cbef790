"""A list from the server, as an iterator over the items of all its pages."""

from collections.abc import AsyncIterator, Iterator
from typing import TypeVar

from tallyhold_client.calls import Call
from tallyhold_client.session import Session
from tallyhold_client.wires import Async, Blocking, finish, one_by_one
from tallyhold_contracts.messages import Page

T = TypeVar("T")


class Pages(Iterator[T]):
    def __init__(self, session: Session[Blocking], call: Call[Page[T]]) -> None:
        self._session, self._call = session, call
        self._items = one_by_one(session.items(call))

    def __next__(self) -> T:
        return next(self._items)

    def page(self, cursor: str | None = None) -> Page[T]:
        """Only the first page, or the one at an earlier page's `next`."""
        return finish(self._session.answer(self._call.with_fields(cursor=cursor)))


class AsyncPages(AsyncIterator[T]):
    def __init__(self, session: Session[Async], call: Call[Page[T]]) -> None:
        self._session, self._call = session, call
        self._items = session.items(call)

    async def __anext__(self) -> T:
        return await anext(self._items)

    async def page(self, cursor: str | None = None) -> Page[T]:
        """Only the first page, or the one at an earlier page's `next`."""
        return await self._session.answer(self._call.with_fields(cursor=cursor))
