"""Times each request, and begins the trace of those that are sampled."""

from time import perf_counter

from falcon.asgi import Request, Response

from tallyhold_core.telemetry import is_wanted, tracing
from tallyhold_core.telemetry.metrics import REQUEST_DURATION, REQUESTS_SHED

_METHODS = frozenset(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
_PROBES = frozenset(["/healthz", "/readyz"])


class Observer:
    """The middleware that measures requests.

    It records the route's pattern, and never a path, query or header: those hold players and secrets.
    """

    @classmethod
    def if_wanted(cls) -> list["Observer"]:
        REQUESTS_SHED.add(0)  # A rate misses what a series begins with.
        return [cls()] if is_wanted() else []

    async def process_request(self, request: Request, response: Response) -> None:
        if request.path in _PROBES:
            return
        span = tracing.tracer and tracing.tracer.start_request("gateway", request.get_header("traceparent"))
        if span:
            tracing.CURRENT.set(span)
        request.scope["tallyhold.began"] = perf_counter(), span

    async def process_response(
        self, request: Request, response: Response, resource: object, ok: bool
    ) -> None:
        if (began := request.scope.get("tallyhold.began")) is None:
            return
        began_at, span = began
        method = request.method if request.method in _METHODS else "_OTHER"
        route, status = request.uri_template or "unmatched", response.status_code
        REQUEST_DURATION.record(perf_counter() - began_at, method, route, status)
        if span:
            attributes = dict(zip(REQUEST_DURATION.labels, (method, route, status), strict=True))
            span.end(attributes, failed=status >= 500, name=f"{method} {route}")
