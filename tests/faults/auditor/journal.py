"""What callers sent, and what they were told."""

from dataclasses import dataclass
from typing import Any

_SAY_NOTHING = (401, 429)


@dataclass(frozen=True, slots=True)
class Exchange:
    """One try. `began` and `ended` are from any one clock that never goes back."""

    method: str
    path: str
    """With its query, if it has one, and not percent-encoded."""
    player: str | None
    """Whom a token or `Tallyhold-Player` acted for."""
    key: str | None
    """Its `Idempotency-Key`."""
    body: Any
    began: float
    ended: float
    status: int | None
    """None if no answer came."""
    answer: Any = None
    """The parsed JSON."""

    @property
    def route(self):
        return self.path.partition("?")[0]

    @property
    def is_final(self):
        return self.status is not None and self.status < 500 and self.status not in _SAY_NOTHING

    @property
    def succeeded(self):
        return self.is_final and self.status < 300

    def __str__(self):
        about = [f"for {self.player}"] * bool(self.player) + [f"key {self.key}"] * bool(self.key)
        return f"{self.method} {self.path} ({', '.join([*about, f'at {self.began:g}'])})"
