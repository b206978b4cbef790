"""Simulated processes on one event loop: each can be stalled, as by SIGSTOP, or killed."""

import asyncio
import contextvars
from collections.abc import Callable
from typing import Any, TypeVarTuple

from tallyhold_core.virtual_time import VirtualTimeLoop

Ts = TypeVarTuple("Ts")

_RUNNING = contextvars.ContextVar["Process | None"]("process", default=None)


class Process:
    """A simulated process: whatever is started in its `context`. Once it is dead, nothing of it gets out."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.died = asyncio.Event()
        self.held: list[tuple[Callable[..., object], tuple[Any, ...], contextvars.Context]] | None = None
        """While it is stalled, the callbacks that would have run."""
        self.has_stalled = False
        self.context = contextvars.Context()
        self.context.run(_RUNNING.set, self)

    @property
    def alive(self) -> bool:
        return not self.died.is_set()

    def crash(self) -> None:
        self.died.set()
        self._wake()

    def stall(self, seconds: float) -> None:
        if self.alive and self.held is None:
            self.held = []
            self.has_stalled = True
            asyncio.get_running_loop().call_later(seconds, self._wake, context=outside())

    def _wake(self) -> None:
        held, self.held = self.held, None
        for callback, arguments, context in held or ():
            asyncio.get_running_loop().call_soon(callback, *arguments, context=context)


def outside() -> contextvars.Context:
    """A context for what goes on whatever becomes of the process that began it."""
    return contextvars.Context()


class StallingLoop(VirtualTimeLoop):
    """An event loop that can stop a process whole, since every step of a task passes through `call_soon`."""

    def call_soon(
        self, callback: Callable[[*Ts], object], *arguments: *Ts, context: contextvars.Context | None = None
    ) -> asyncio.Handle:
        process = _RUNNING.get() if context is None else context.get(_RUNNING)
        if process is None or process.held is None:
            return super().call_soon(callback, *arguments, context=context)
        process.held.append((callback, arguments, context or contextvars.copy_context()))
        return asyncio.Handle(callback, arguments, self)
