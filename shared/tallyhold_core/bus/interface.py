"""What the runtime needs of a bus. Nothing relies on a message arriving, once or in order."""

from collections.abc import Awaitable, Callable
from typing import Protocol

Receive = Callable[[str, bytes], None]
"""Called with a message's subject and data. It must not block."""

Unsubscribe = Callable[[], Awaitable[None]]


class Bus(Protocol):
    """A carrier of messages between processes.

    Subjects are words joined by dots, and never hold a user's text. Data may be of any size.
    """

    async def subscribe(self, subject: str, receive: Receive, *, shared: bool = False) -> Unsubscribe:
        """Hear every message sent after this returns. A last word `*` stands for any one word.

        Of the subscribers that have a subject `shared`, one is enough to hear each message.
        """

    def send(self, subject: str, data: bytes, bounce_to: str = "") -> None:
        """Send without waiting. If nobody listens, an empty message goes to `bounce_to`."""

    async def publish(self, subject: str, data: bytes) -> None:
        """Send to a subject under `events.`, and keep it for later consumers. Raises `BusError`."""

    async def close(self) -> None: ...


class BusError(Exception):
    """The bus cannot be used, for the reason given."""
