"""The heads of HTTP/1 messages: a request's as an ASGI scope, and an answer's as bytes."""

import time
from collections.abc import Sequence
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from itertools import chain
from typing import Any
from urllib.parse import unquote_to_bytes

from httptools import HttpRequestParser, parse_url

Headers = list[tuple[bytes, bytes]]

MAX_HEAD_BYTES = 64 * 1024
MAX_HEADERS = 100

_ASGI = {"version": "3.0", "spec_version": "2.3"}
_STATUS_LINES = {each.value: f"HTTP/1.1 {each.value} {each.phrase}\r\n".encode() for each in HTTPStatus}


class BadHead(Exception):
    """A request's head that is refused with a bare status, before any application sees it."""

    def __init__(self, status: int) -> None:
        self.status = status


def scope_of(parser: HttpRequestParser, target: bytes, headers: Headers) -> dict[str, Any]:
    if len(headers) > MAX_HEADERS or len(target) + sum(map(len, chain(*headers))) > MAX_HEAD_BYTES:
        raise BadHead(431)
    version = parser.get_http_version()
    if version not in ("1.1", "1.0"):
        raise BadHead(400)
    url = parse_url(target)
    path, query = url.path or b"/", url.query or b""
    if not query.isascii() and query.decode(errors="ignore").encode() != query:
        raise BadHead(400)
    return {
        "type": "http",
        "asgi": _ASGI,
        "http_version": version,
        "method": parser.get_method().decode(),
        "path": (unquote_to_bytes(path) if b"%" in path else path).decode(errors="replace"),
        "raw_path": path,
        "query_string": query,
        "headers": headers,
    }


def head_without_upgrade(parser: HttpRequestParser, target: bytes, headers: Headers) -> bytes:
    method, version = parser.get_method(), parser.get_http_version().encode()
    # CONNECT is an offer without the header, and would be parsed again for ever.
    rest = [(name, value) for name, value in headers if name != b"upgrade"]
    if len(rest) == len(headers):
        raise BadHead(400)
    return b"%b %b HTTP/%b\r\n%b\r\n" % (method, target, version, _lines(rest))


def answer_head(status: int, headers: Sequence[tuple[bytes, bytes]], more_lines: bytes = b"") -> bytes:
    lines = _lines(headers)
    if not lines.count(b"\n") == lines.count(b"\r") == len(headers):
        raise ValueError("a header of an answer holds a line break")
    return b"".join((_STATUS_LINES[status], _date_line(int(time.time())), lines, more_lines, b"\r\n"))


def _lines(headers: Sequence[tuple[bytes, bytes]]) -> bytes:
    return b"".join([b"%b: %b\r\n" % header for header in headers])


@lru_cache(maxsize=1)
def _date_line(second: int) -> bytes:
    return f"date: {formatdate(second, usegmt=True)}\r\n".encode()
