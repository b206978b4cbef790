"""Every error leaves as an RFC 9457 problem, whoever raised it."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import falcon
import msgspec
from falcon.asgi import App, Request, Response

from tallyhold_contracts.refusals import Refusal, Verdict
from tallyhold_core.bus.wire import Reply

MEDIA_TYPE = "application/problem+json"
STATUS_OF = {
    Verdict.REFUSED: 409,
    Verdict.INVALID: 422,
    Verdict.NOT_FOUND: 404,
    Verdict.FORBIDDEN: 403,
    Verdict.UNAVAILABLE: 503,
    Verdict.FAILED: 500,
}

_HEADERS_OF = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_ROUTING_ERRORS = {
    404: ("not_found", "There is no such route. They are all listed at /docs."),
    405: (
        "method_not_allowed",
        "This route does not take that method. The Allow header lists those it does.",
    ),
}
_log = logging.getLogger(__name__)

decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
"""A JSON object's members, each left as the JSON that it is."""


class Problem(Exception):
    """A refusal at the door, of a kind that no service gives."""

    def __init__(
        self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, **figures: Any
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.headers = headers or {}
        self.fields = {"code": code, "detail": detail, **figures}


def write_refusal(response: Response, reply: Reply) -> None:
    _write(response, STATUS_OF[reply.verdict], decode_fields(reply.body))


def answer_errors_as_problems(app: App[Request, Response]) -> None:
    for kind in (Exception, falcon.HTTPError):
        app.add_error_handler(kind, _on_error)


async def _on_error(request: Request, response: Response | None, error: Exception, _: Any, **__: Any) -> None:
    if response is None:
        raise error
    if isinstance(error, Refusal):
        write_refusal(response, Reply.refusing(error))
    elif isinstance(error, Problem):
        response.set_headers(error.headers)
        _write(response, error.status, error.fields)
    elif isinstance(error, falcon.HTTPError):
        code, detail = _ROUTING_ERRORS.get(
            error.status_code, ("invalid", "This is not a valid HTTP request.")
        )
        response.set_headers(error.headers or {})
        _write(response, error.status_code, {"code": code, "detail": detail})
    else:
        _log.error("%s %s failed", request.method, request.uri_template, exc_info=error)
        _write(response, 500, {"code": "failed", "detail": "The server met a fault of its own."})


def problem_fields(status: int, fields: Mapping[str, Any]) -> dict[str, Any]:
    return {**fields, "type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}


def _write(response: Response, status: int, fields: Mapping[str, Any]) -> None:
    response.status = status
    response.content_type = MEDIA_TYPE
    response.set_headers(_HEADERS_OF.get(status, {}))
    response.data = msgspec.json.encode(problem_fields(status, fields))
