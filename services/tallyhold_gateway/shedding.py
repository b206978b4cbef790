"""Says 503 before a request reaches the application. Past capacity, a refusal must cost next to nothing."""

from collections import Counter

import msgspec

from tallyhold_gateway.problems import MEDIA_TYPE, problem_fields

MAX_UNANSWERED = 1000
"""For each family of routes, such as /v1/shop, so that one stalled service does not shut out the others."""

_BODY = msgspec.json.encode(
    problem_fields(503, {"code": "unavailable", "detail": "The server has too much to do."})
)
BUSY = (
    f"HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\ncontent-type: {MEDIA_TYPE}\r\n"
    # It tells nothing, so any web page may read it.
    "access-control-allow-origin: *\r\naccess-control-expose-headers: retry-after\r\n"
    f"content-length: {len(_BODY)}\r\n\r\n"
).encode() + _BODY


def family_of(url: bytes) -> bytes | None:
    """None for what is never shed: health checks, pages, and streams, which have limits of their own."""
    path = url.partition(b"?")[0]
    return path[4:].partition(b"/")[0] if path.startswith(b"/v1/") and not path.endswith(b"/stream") else None


class Unanswered:
    """A request counts once all of it has come, so that slow senders cannot use the places up."""

    def __init__(self) -> None:
        self._counts: Counter[bytes | None] = Counter()

    def is_full(self, family: bytes | None) -> bool:
        return self._counts.get(family, 0) >= MAX_UNANSWERED

    def add(self, family: bytes) -> None:
        self._counts[family] += 1

    def remove(self, family: bytes) -> None:
        if self._counts[family] > 1:
            self._counts[family] -= 1
        else:
            self._counts.pop(family)
