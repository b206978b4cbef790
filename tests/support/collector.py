"""An OTLP/HTTP endpoint on loopback that keeps what it is sent, and the product's export to it."""

import contextlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest import mock

from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tallyhold_core.telemetry import export
from tallyhold_core.telemetry.export import exporting
from tallyhold_core.telemetry.settings import read_settings
from tests.support.servers import LOOPBACK


class Collector:
    """`variables` point a server at it, and have it report often."""

    def __init__(self):
        received = self.received = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                received.append((self.path, self.rfile.read(int(self.headers["Content-Length"]))))
                with contextlib.suppress(OSError):
                    self.send_response(200)
                    self.send_header("Content-Length", "0")
                    self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((LOOPBACK, 0), Handler)
        self.endpoint = f"http://{LOOPBACK}:{self._server.server_port}"
        self.variables = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": self.endpoint,
            "OTEL_BSP_SCHEDULE_DELAY": "20",
            "OTEL_METRIC_EXPORT_INTERVAL": "200",
            "no_proxy": LOOPBACK,
        }
        self._spans, self._metrics, self._read = [], {}, 0

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def spans(self, trace_id=None):
        self._catch_up()
        return [span for span in self._spans if trace_id in (None, span.trace_id)]

    def metrics(self):
        """Those in each process's latest report."""
        self._catch_up()
        return [metric for metrics in self._metrics.values() for metric in metrics]

    def points(self, name, **labels):
        """Each with its labels."""
        found = [
            (_fields(point.attributes), point)
            for metric in self.metrics()
            if metric.name == name
            for point in getattr(metric, metric.WhichOneof("data")).data_points
        ]
        return [(its_own, point) for its_own, point in found if labels.items() <= its_own.items()]

    def value(self, name, **labels):
        """The sum of a gauge's or counter's series, or of a histogram's counts. None if there are none."""
        values = [
            point.count if hasattr(point, "count") else getattr(point, point.WhichOneof("value"))
            for _, point in self.points(name, **labels)
        ]
        return sum(values) if values else None

    def _catch_up(self):
        while self._read < len(self.received):
            path, body = self.received[self._read]
            self._read += 1
            if path == "/v1/traces":
                for group in ExportTraceServiceRequest.FromString(body).resource_spans:
                    service = _fields(group.resource.attributes)["service.name"]
                    self._spans += [
                        _span(service, each) for scope in group.scope_spans for each in scope.spans
                    ]
            else:
                for group in ExportMetricsServiceRequest.FromString(body).resource_metrics:
                    instance = _fields(group.resource.attributes)["service.instance.id"]
                    self._metrics[instance] = [
                        each for scope in group.scope_metrics for each in scope.metrics
                    ]


def _fields(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}


def _span(service, span):
    return SimpleNamespace(
        service=service,
        name=span.name,
        trace_id=span.trace_id.hex(),
        id=span.span_id.hex(),
        parent=span.parent_span_id.hex(),
        attributes=_fields(span.attributes),
        failed=span.status.code == span.status.STATUS_CODE_ERROR,
    )


@contextlib.contextmanager
def reporting_to(collector, farewell_seconds=60, **variables):
    """For worlds in the test's own process, which must be made inside it.

    By default all has arrived at its end, however busy the machine.
    """
    with (
        mock.patch.object(export, "FAREWELL_SECONDS", farewell_seconds),
        mock.patch.dict(os.environ, collector.variables | variables),
        exporting(read_settings(os.environ)),
    ):
        yield
