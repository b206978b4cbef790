"""Reads a JSON body through its guards. Each is linear, and costs a small, plain body next to nothing."""

import json
import re
from itertools import accumulate
from typing import Any

import pydantic_core
from falcon.asgi import Request

from tallyhold_gateway.faults import NOT_TEXT, Location, invalid
from tallyhold_gateway.problems import Problem

_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_SURROGATE_PAIR = re.compile(rb"\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
_BAD_ESCAPE = re.compile(rb"\\u(0000|d[89a-f])", re.IGNORECASE)
_BAD_CHARACTER = re.compile(r"[\x00\ud800-\udfff]")


async def read_json(request: Request, max_bytes: int, max_depth: int) -> bytes:
    """A request's body, still unparsed. An empty one is an empty object."""
    if (request.content_length or 0) <= max_bytes:
        body: bytes = await request.stream.read(max_bytes + 1) or b"{}"
        if len(body) <= max_bytes:
            check_json(body, max_depth)
            return body
    raise Problem(413, "too_large", f"A request's body can be at most {max_bytes:,} bytes.", limit=max_bytes)


def check_json(body: bytes, max_depth: int) -> None:
    """Refuse what a parser would take but a service or its database could not."""
    if body.count(b"{") + body.count(b"[") > max_depth and _depth(body) > max_depth:
        raise invalid((), f"JSON can be nested at most {max_depth} deep")
    if b"\\u" in body and _BAD_ESCAPE.search(_SURROGATE_PAIR.sub(b"", body.replace(b"\\\\", b"__"))):
        try:
            location = _find_bad_text(json.loads(body.decode()))
        except ValueError:
            location = None
        raise invalid(location or (), NOT_TEXT)


def check_metadata(metadata: dict[str, Any] | None, max_bytes: int) -> None:
    if metadata and len(pydantic_core.to_json(metadata)) > max_bytes:
        raise invalid(["metadata"], f"It can be at most {max_bytes:,} bytes of JSON")


def _depth(body: bytes) -> int:
    structure = body.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_DEPTH_STEPS, _NOT_STRUCTURE)
    outside_strings = b"".join(structure.split(b'"')[::2])
    return max(accumulate(memoryview(outside_strings).cast("b")), default=0)


def _find_bad_text(value: Any) -> Location | None:
    if isinstance(value, str):
        return () if _BAD_CHARACTER.search(value) else None
    if isinstance(value, dict | list):
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            if _find_bad_text(step) is not None:
                return ()
            if (below := _find_bad_text(member)) is not None:
                return (step, *below)
    return None
