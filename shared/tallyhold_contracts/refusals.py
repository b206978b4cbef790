"""The ways in which a service says no."""

from enum import StrEnum
from typing import Any, ClassVar


class Verdict(StrEnum):
    """What became of a command."""

    DONE = "done"
    REFUSED = "refused"
    INVALID = "invalid"
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    UNAVAILABLE = "unavailable"
    FAILED = "failed"

    @property
    def is_final(self) -> bool:
        """Whether the outcome is known. If not, the command is sent again under the same key."""
        return self is not Verdict.UNAVAILABLE and self is not Verdict.FAILED


class Refusal(Exception):
    """The present state does not allow a command.

    `code` is stable, `detail` can be shown to a player, and `figures` are the numbers involved.
    """

    verdict: ClassVar[Verdict] = Verdict.REFUSED

    def __init__(self, code: str, detail: str, **figures: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.figures = figures


class _Coded(Refusal):
    """A refusal whose code is its verdict, unless a more exact one is given."""

    def __init__(self, detail: str, *, code: str | None = None, **figures: Any) -> None:
        super().__init__(code or self.verdict.value, detail, **figures)


class Invalid(_Coded):
    """No state would allow the command."""

    verdict = Verdict.INVALID


class NotFound(_Coded):
    """The command names something that does not exist."""

    verdict = Verdict.NOT_FOUND


class Forbidden(_Coded):
    """The actor may not do this."""

    verdict = Verdict.FORBIDDEN


class Unavailable(_Coded):
    """No answer came: the command may or may not have happened."""

    verdict = Verdict.UNAVAILABLE


class Failed(_Coded):
    """The service met a fault of its own while deciding."""

    verdict = Verdict.FAILED


REFUSAL_TYPES: dict[Verdict, type[Refusal]] = {
    kind.verdict: kind for kind in (Refusal, Invalid, NotFound, Forbidden, Unavailable, Failed)
}
