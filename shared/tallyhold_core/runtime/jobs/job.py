"""One thing for the writer to decide: a command, a timer, a followed event or a payment's answer."""

from collections.abc import Callable
from typing import Any

import msgspec

from tallyhold_core.bus.wire import RUNTIME, Reply, ScopedKey
from tallyhold_core.decisions import Actor, Context, Decision, Origin
from tallyhold_core.service import Subjects
from tallyhold_core.state import Slot, State
from tallyhold_core.telemetry.tracing import CURRENT, Span


def decide_nothing(state: State, context: Context[Any]) -> Decision:
    return Decision()


def tell_nobody(reply: Reply) -> None:
    """For a job that no caller waits for."""


class Job(msgspec.Struct, eq=False):
    """A unit of work for the writer. `reply` is called exactly once, and only with what is on disk."""

    decide: Callable[[State, Context[Any]], Decision] = decide_nothing
    reply: Callable[[Reply], None] = tell_nobody
    actor: Actor = RUNTIME
    command: Any = None
    reads: Callable[[Any], Subjects] | None = None
    """Given its command, the entities to load ahead."""
    waits: bool = True
    """Whether it waits for held entities. A read does not."""
    key: ScopedKey | None = None
    stored_key: str | None = None
    """The form in which its key is spent."""
    key_forms: tuple[str, ...] = ()
    """Wherever the first outcome of its key may be stored."""
    fingerprint: bytes = b""
    at: int | None = None
    """Its own game time, if that is not now."""
    origin: Origin | None = None
    subject: Slot | None = None
    """An entity that it holds while it asks another service, so that no later command overtakes it there."""
    decided: Callable[[], None] | None = None
    """Called after a yes or a no, while more can still join the same commit."""
    answers: dict[str, object] | None = None
    """What other services have said for it, and what was worked out aside."""
    repeats: list["Job"] | None = None
    """Requests with the same key that came while it was running."""
    span: Span | None = msgspec.field(default_factory=CURRENT.get)
    """That of the sampled call for which it was made."""
