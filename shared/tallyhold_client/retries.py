"""How long a request whose outcome is unknown is sent again."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from tallyhold_client.errors import OutcomeUnknown


@dataclass(frozen=True, kw_only=True)
class Retries:
    """The client gives up at whichever bound it meets first. `Retries(attempts=1)` never tries again."""

    attempts: int = 12
    within_seconds: float = 60
    """No try starts later than this after the first."""
    first_pause_seconds: float = 0.1
    """It doubles at each try. A longer `Retry-After` takes its place."""
    longest_pause_seconds: float = 5
    on_retry: Callable[[OutcomeUnknown, int], None] | None = None
    """Called before each pause, with the error and the number of tries so far. It may raise to stop."""


class Attempts:
    """The tries of one request."""

    def __init__(self, retries: Retries) -> None:
        self._retries = retries
        self._failed = 0
        self._pause_seconds = retries.first_pause_seconds
        self._deadline = time.monotonic() + retries.within_seconds

    def pause_after(self, error: OutcomeUnknown) -> float:
        """The seconds to wait before the next try. Raises the error if there is to be none."""
        self._failed += 1
        # Uneven, or all the clients that lost a server would come back to it at the same moment.
        seconds = max(error.retry_after_seconds, self._pause_seconds * random.uniform(0.5, 1))
        if self._failed >= self._retries.attempts or time.monotonic() + seconds > self._deadline:
            raise error
        self._pause_seconds = min(2 * self._pause_seconds, self._retries.longest_pause_seconds)
        if self._retries.on_retry:
            self._retries.on_retry(error, self._failed)
        return seconds
