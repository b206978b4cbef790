"""Simulated processes on one event loop: each can be stalled, as by SIGSTOP, or killed."""

import asyncio
import contextvars

from tallyhold_core.virtual_time import VirtualTimeLoop

_RUNNING = contextvars.ContextVar("process", default=None)


class Process:
    """Whatever is started in its `context` is part of it. Once it is dead, nothing of it gets out."""

    def __init__(self, name):
        self.name = name
        self.died = asyncio.Event()
        self.held = None
        """While it is stalled, the callbacks that would have run."""
        self.has_stalled = False
        self.context = contextvars.Context()
        self.context.run(_RUNNING.set, self)

    @property
    def alive(self):
        return not self.died.is_set()

    def crash(self):
        self.died.set()
        self._wake()

    def stall(self, seconds):
        if self.alive and self.held is None:
            self.held = []
            self.has_stalled = True
            asyncio.get_running_loop().call_later(seconds, self._wake, context=outside())

    def _wake(self):
        held, self.held = self.held, None
        for callback, arguments, context in held or ():
            asyncio.get_running_loop().call_soon(callback, *arguments, context=context)


def outside():
    """A context for what goes on whatever becomes of the process that began it."""
    return contextvars.Context()


class StallingLoop(VirtualTimeLoop):
    """Every step of a task passes through `call_soon`, so holding those back stops a process whole."""

    def call_soon(self, callback, *arguments, context=None):
        process = _RUNNING.get() if context is None else context.get(_RUNNING)
        if process is None or process.held is None:
            return super().call_soon(callback, *arguments, context=context)
        process.held.append((callback, arguments, context or contextvars.copy_context()))
        return asyncio.Handle(callback, arguments, self)
