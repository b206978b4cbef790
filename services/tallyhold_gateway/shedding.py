"""Says 503 before a request reaches the application. Past capacity, a refusal must cost next to nothing."""

from collections import Counter

import msgspec

from tallyhold_gateway.problems import MEDIA_TYPE, problem_fields

MAX_UNANSWERED = 1000
"""For each family of routes, such as /v1/guilds, so that one stalled service does not shut out the others."""

_BODY = msgspec.json.encode(
    problem_fields(503, {"code": "unavailable", "detail": "The server has too much to do."})
)
_HEADERS = [
    (b"retry-after", b"1"),
    (b"content-type", MEDIA_TYPE.encode()),
    # It tells nothing, so any web page may read it.
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"retry-after"),
]
BUSY = 503, _HEADERS, _BODY


def family_of(method: str, path: str) -> str | None:
    """None for what is never shed: health checks, pages, preflights, and streams with their own limits."""
    path = path.lstrip("/")  # As the router does.
    if method == "OPTIONS" or not path.startswith("v1/") or path.endswith("/stream"):
        return None
    return path[3:].partition("/")[0]


class Unanswered:
    """The count of requests that wait for an answer.

    A request counts once all of it has come, so that slow senders cannot use the places up.
    """

    def __init__(self) -> None:
        self._counts: Counter[str | None] = Counter()

    def is_full(self, family: str | None) -> bool:
        return self._counts.get(family, 0) >= MAX_UNANSWERED

    def add(self, family: str) -> None:
        self._counts[family] += 1

    def remove(self, family: str) -> None:
        if self._counts[family] > 1:
            self._counts[family] -= 1
        else:
            self._counts.pop(family)
