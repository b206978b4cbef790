"""The spans of sampled requests, made by the SDK."""

from collections.abc import Callable

from opentelemetry import trace as api
from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.sampling import ALWAYS_ON

from tallyhold_core.telemetry.tracing import Attributes, Kind, Trace

_SAMPLED = api.TraceFlags(api.TraceFlags.SAMPLED)


class SdkSpan:
    def __init__(self, span: api.Span) -> None:
        self._span = span
        ids = span.get_span_context()
        self.trace: Trace | None = Trace(f"{ids.trace_id:032x}", f"{ids.span_id:016x}")

    def note(self, event: str) -> None:
        if self.trace:
            self._span.add_event(event)

    def end(self, attributes: Attributes, *, failed: bool = False, name: str | None = None) -> None:
        self.trace = None
        self._span.set_attributes(attributes)
        if name:
            self._span.update_name(name)
        if failed:
            self._span.set_status(api.StatusCode.ERROR)
        self._span.end()


class SdkSpans:
    """Each service has a resource of its own, so that a trace looks the same however they share processes."""

    def __init__(self, processor: SpanProcessor, resource_of: Callable[[str], Resource]) -> None:
        self._processor = processor
        self._resource_of = resource_of
        self._tracers: dict[str, api.Tracer] = {}

    def start(self, service: str, name: str, kind: Kind, parent: Trace | None) -> SdkSpan:
        context = Context()
        if parent:
            ids = api.SpanContext(int(parent.trace_id, 16), int(parent.span_id, 16), True, _SAMPLED)
            context = api.set_span_in_context(api.NonRecordingSpan(ids), context)
        return SdkSpan(self._tracer(service).start_span(name, context, api.SpanKind[kind.upper()]))

    def _tracer(self, service: str) -> api.Tracer:
        if service not in self._tracers:
            provider = TracerProvider(ALWAYS_ON, self._resource_of(service), shutdown_on_exit=False)
            provider.add_span_processor(self._processor)
            self._tracers[service] = provider.get_tracer("tallyhold")
        return self._tracers[service]
