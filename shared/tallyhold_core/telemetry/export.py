"""Sets the SDK up. Its threads do all the sending, so the event loop never waits for a collector."""

import contextlib
import errno
import logging
import math
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.metadata import version

from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.exporter.prometheus import PrometheusMetricReader
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import MetricReader, PeriodicExportingMetricReader
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExportResult
from prometheus_client import CollectorRegistry, start_http_server

from tallyhold_core.telemetry import tracing
from tallyhold_core.telemetry.instruments import METER
from tallyhold_core.telemetry.sdk_metrics import Producer
from tallyhold_core.telemetry.sdk_spans import SdkSpans
from tallyhold_core.telemetry.settings import Settings, TelemetryError

FAREWELL_SECONDS = 0.5
"""The longest that a process waits, as it ends, for a collector that has not been seen to fail."""

REST_SECONDS = 30.0
"""How long nothing is traced once the SDK has given a batch of spans up."""

_QUIET_SECONDS = 60
_LONGEST_SAMPLE_SECONDS = 15
_PORTS_FOR_CHILDREN = 32

LastWords = list[Callable[[], object]]
"""What flushes and closes each exporter."""

logger = logging.getLogger(__name__)


@contextlib.contextmanager
def exporting(settings: Settings, *, is_child: bool = False) -> Iterator[None]:
    """A child shares its parent's variables, and so takes the first free port after its parent's."""
    # The handler stays for good, since the SDK's threads may still be trying as the process ends.
    complaints, sdk_logger = _Complaints(), logging.getLogger("opentelemetry")
    sdk_logger.handlers, sdk_logger.propagate = [complaints], False
    resource_of = partial(_resource, Resource.create())
    last_words: LastWords = []
    try:
        try:
            if settings.traces_exporter != "none":
                _export_traces(settings, resource_of, last_words)
            if settings.metrics_exporter != "none":
                _export_metrics(settings, resource_of(None), last_words, is_child)
        except (ValueError, OSError) as fault:
            raise TelemetryError(f"an OTEL_ variable cannot be used: {fault}") from fault
        yield
    finally:
        tracing.tracer, METER.is_on = None, False
        complaints.wait_for(last_words)


def _export_traces(settings: Settings, resource_of: Callable[[str], Resource], last_words: LastWords) -> None:
    exporter = _RestingExporter()
    processor = BatchSpanProcessor(exporter)
    last_words.append(processor.shutdown)
    start = SdkSpans(processor, resource_of).start
    tracing.tracer = exporter.tracer = tracing.Tracer(start, settings.ratio, settings.obeys_parent)


def _export_metrics(settings: Settings, resource: Resource, last_words: LastWords, is_child: bool) -> None:
    METER.turn_on(min(settings.export_seconds, _LONGEST_SAMPLE_SECONDS))
    if settings.metrics_exporter == "otlp":
        reader: MetricReader = PeriodicExportingMetricReader(
            OTLPMetricExporter(), 1000 * settings.export_seconds, metric_producers=[Producer(METER)]
        )
    else:
        reader = _scraped_reader(settings, is_child, last_words)
    last_words.append(MeterProvider([reader], resource, shutdown_on_exit=False).shutdown)


def _resource(given: Resource, service: str | None) -> Resource:
    """Two processes under one instance id would overwrite each other's counts."""
    ours = {
        "service.instance.id": f"{socket.gethostname()}-{os.getpid()}",
        "service.version": version("tallyhold"),
    }
    if str(given.attributes["service.name"]).startswith("unknown_service"):
        ours["service.name"] = f"tallyhold-{service}" if service else "tallyhold"
    return given.merge(Resource(ours))


def _scraped_reader(settings: Settings, is_child: bool, last_words: LastWords) -> MetricReader:
    registry, first = CollectorRegistry(), settings.prometheus_port
    for port in range(first + 1, first + 1 + _PORTS_FOR_CHILDREN) if is_child else [first]:
        try:
            server, _ = start_http_server(port, settings.prometheus_host, registry)
        except OSError as fault:
            cause = fault.strerror
            if fault.errno != errno.EADDRINUSE:
                break
        else:
            last_words += [server.shutdown, server.server_close]
            reader = PrometheusMetricReader(scope_info_enabled=False, registry=registry)
            reader._metric_producers = (Producer(METER),)  # Its constructor, unlike its base's, takes none.
            return reader
    raise TelemetryError(
        f"cannot serve metrics on {settings.prometheus_host}, port {port}: {cause}; "
        "see OTEL_EXPORTER_PROMETHEUS_HOST and OTEL_EXPORTER_PROMETHEUS_PORT"
    )


class _RestingExporter(OTLPSpanExporter):
    """Spares a dead collector's cost: making and encoding spans, and connecting again and again for them."""

    tracer: tracing.Tracer

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        if time.monotonic() < self.tracer.rests_until:
            return SpanExportResult.FAILURE
        result = super().export(spans)
        if result is SpanExportResult.FAILURE:
            self.tracer.rests_until = time.monotonic() + REST_SECONDS
        return result


class _Complaints(logging.Handler):
    """Takes the SDK's warnings, of which a dead collector causes several a second, and logs one a minute."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._told_at = self._heard_at = -math.inf
        self._stop_waiting = threading.Event()

    def emit(self, record: logging.LogRecord) -> None:
        self._heard_at = now = time.monotonic()
        self._stop_waiting.set()
        if now - self._told_at >= _QUIET_SECONDS:
            self._told_at = now
            logger.warning("Telemetry: %s", record.getMessage(), exc_info=record.exc_info)

    def wait_for(self, last_words: LastWords) -> None:
        """Send what is left, unless that is seen to fail: the exporters would go on trying."""

        def say_them() -> None:
            for each in last_words:
                each()
            self._stop_waiting.set()

        self._told_at = math.inf
        if time.monotonic() - self._heard_at > _LONGEST_SAMPLE_SECONDS:
            self._stop_waiting.clear()
        threading.Thread(target=say_them, name="telemetry farewell", daemon=True).start()
        self._stop_waiting.wait(FAREWELL_SECONDS)
