"""Turns a function that describes a call into a method of both clients.

Python's types cannot say "the answer, or an awaitable of it, by the kind of client". A descriptor can: its
`__get__` is overloaded on the wire of the object that it is read from.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from tallyhold_client.calls import Call
from tallyhold_client.pages import AsyncPages, Page_co, Pages
from tallyhold_client.session import Session
from tallyhold_client.streams import AsyncStream, Stream
from tallyhold_client.wires import Async, Blocking, W, finish
from tallyhold_contracts.messages import A, Page
from tallyhold_contracts.streams import StreamBatch

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound=Call[Any])


class Section(Generic[W]):
    """Some of a client's methods. Made from a client, it calls as that client does."""

    def __init__(self, client: "Section[W] | Session[W]") -> None:
        self._session: Session[W] = client._session if isinstance(client, Section) else client


class Method(ABC, Generic[P, C]):
    def __init__(self, describe: Callable[Concatenate[Any, P], C]) -> None:
        self.describe = describe
        self.__doc__ = describe.__doc__

    @abstractmethod
    def _carry_out(self, session: Session[Any], call: C) -> object: ...

    def _bind(self, section: Section[Any] | None) -> Any:
        if section is None:
            return self
        describe = self.describe.__get__(section)

        @functools.wraps(describe)
        def method(*args: Any, **kwargs: Any) -> object:
            return self._carry_out(section._session, describe(*args, **kwargs))

        return method


class answered(Method[P, Call[A]]):  # noqa: N801
    """The method gives the answer."""

    @overload
    def __get__(self, section: Section[Blocking], owner: type) -> Callable[P, A]: ...
    @overload
    def __get__(self, section: Section[Async], owner: type) -> Callable[P, Coroutine[Any, Any, A]]: ...
    def __get__(self, section: Section[Any] | None, owner: type) -> Any:
        return self._bind(section)

    def _carry_out(self, session: Session[Any], call: Call[A]) -> object:
        work = session.answer(call)
        return finish(work) if isinstance(session.wire, Blocking) else work


class paged(Method[P, Call[Page_co]]):  # noqa: N801
    """The method gives the items of every page."""

    @overload
    def __get__(
        self: "paged[P, Page[T]]", section: Section[Blocking], owner: type
    ) -> Callable[P, Pages[T, Page_co]]: ...
    @overload
    def __get__(
        self: "paged[P, Page[T]]", section: Section[Async], owner: type
    ) -> Callable[P, AsyncPages[T, Page_co]]: ...
    def __get__(self, section: Section[Any] | None, owner: type) -> Any:
        return self._bind(section)

    def _carry_out(self, session: Session[Any], call: Call[Page_co]) -> object:
        return Pages(session, call) if isinstance(session.wire, Blocking) else AsyncPages(session, call)


class streamed(Method[P, Call[StreamBatch[T]]]):  # noqa: N801
    """The method gives events as they come."""

    @overload
    def __get__(self, section: Section[Blocking], owner: type) -> Callable[P, Stream[T]]: ...
    @overload
    def __get__(self, section: Section[Async], owner: type) -> Callable[P, AsyncStream[T]]: ...
    def __get__(self, section: Section[Any] | None, owner: type) -> Any:
        return self._bind(section)

    def _carry_out(self, session: Session[Any], call: Call[StreamBatch[T]]) -> object:
        return Stream(session, call) if isinstance(session.wire, Blocking) else AsyncStream(session, call)
