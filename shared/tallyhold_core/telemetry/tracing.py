"""Which requests are traced, and which span the running code belongs to.

The gateway decides once. A call carries a `Trace` only if it is sampled, so the others meet no span at all.
"""

import contextlib
import math
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, Protocol

Kind = Literal["server", "client"]
Attributes = Mapping[str, str | int | bool]

_read_traceparent = re.compile(
    r"(?:00|(?!00|ff)(?P<later>[0-9a-f]{2}))-(?!0{32})(?P<trace>[0-9a-f]{32})-(?!0{16})(?P<span>[0-9a-f]{16})"
    r"-(?P<flags>[0-9a-f]{2})(?(later)(?:-.*)?)"
).fullmatch
# Not a world's own entropy, whose draws a simulation repeats.
_chance = Random().random


class Trace(NamedTuple):
    """A place in a sampled trace, in hexadecimal."""

    trace_id: str
    span_id: str


class Span(Protocol):
    @property
    def trace(self) -> Trace | None:
        """None once it has ended, since a task that it started can long outlive it."""

    def note(self, event: str) -> None: ...

    def end(self, attributes: Attributes, *, failed: bool = False, name: str | None = None) -> None: ...


@dataclass
class Tracer:
    start: Callable[[str, str, Kind, Trace | None], Span]
    """Takes a service, the span's name, its kind and its parent."""
    ratio: float
    obeys_parent: bool
    rests_until: float = -math.inf
    """By the monotonic clock. While the collector is down, a span would be made only to be dropped."""

    def start_request(self, service: str, traceparent: str | None) -> Span | None:
        """None unless it is sampled. A malformed header counts as none, as W3C Trace Context asks."""
        if not (traceparent and (header := _read_traceparent(traceparent))):
            return self.start_span(service, "request", "server", None) if _chance() < self.ratio else None
        if self.obeys_parent:
            is_sampled = bool(int(header["flags"], 16) & 1)
        else:
            is_sampled = int(header["trace"][16:], 16) < self.ratio * 2**64
        parent = Trace(header["trace"], header["span"])
        return self.start_span(service, "request", "server", parent) if is_sampled else None

    def start_span(self, service: str, name: str, kind: Kind, parent: Trace | None) -> Span | None:
        return self.start(service, name, kind, parent) if time.monotonic() >= self.rests_until else None


tracer: Tracer | None = None
"""Set while traces are exported."""

CURRENT: ContextVar[Span | None] = ContextVar("span", default=None)


def current_trace() -> Trace | None:
    span = CURRENT.get()
    return None if span is None else span.trace


def continue_trace(parent: Trace | None, service: str, name: str, kind: Kind) -> Span | None:
    return tracer.start_span(service, name, kind, parent) if parent and tracer else None


@contextlib.contextmanager
def within(span: Span | None) -> Iterator[None]:
    token = CURRENT.set(span)
    try:
        yield
    finally:
        CURRENT.reset(token)
