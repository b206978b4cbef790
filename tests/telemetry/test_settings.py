import os
import socket
from unittest import mock

import pytest

from tallyhold.failures import CommandError
from tallyhold.reporting import reporting
from tallyhold_core.telemetry import is_wanted
from tallyhold_core.telemetry.settings import read_settings
from tests.support.servers import LOOPBACK

ENDPOINT = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://{LOOPBACK}:4318"}


@pytest.mark.parametrize(
    ("variables", "exporters"),
    [
        ({}, None),
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": " ", "OTEL_SERVICE_NAME": "game"}, None),
        (ENDPOINT | {"OTEL_SDK_DISABLED": "TRUE"}, None),
        (ENDPOINT, ("otlp", "otlp")),
        (ENDPOINT | {"OTEL_TRACES_EXPORTER": "none"}, ("none", "otlp")),
        ({"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"http://{LOOPBACK}/v1/traces"}, ("otlp", "none")),
        ({"OTEL_METRICS_EXPORTER": "Prometheus"}, ("none", "prometheus")),
    ],
)
def test_a_signal_is_exported_only_if_a_variable_asks_for_it(variables, exporters):
    settings = read_settings(variables)
    assert (settings and (settings.traces_exporter, settings.metrics_exporter)) == exporters


def refusal_of(variables):
    with (
        mock.patch.dict(os.environ, variables),
        pytest.raises(CommandError) as refused,
        reporting(is_child=False),
    ):
        pass
    assert not is_wanted()
    return str(refused.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OTEL_EXPORTER_OTLP_ENDPOINT", f"{LOOPBACK}:4318"),
        ("OTEL_EXPORTER_OTLP_METRICS_ENDPOINT", f"http://{LOOPBACK}:port"),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"),
        ("OTEL_TRACES_EXPORTER", "zipkin"),
        ("OTEL_TRACES_SAMPLER", "sometimes"),
        ("OTEL_TRACES_SAMPLER_ARG", "1%"),
        ("OTEL_TRACES_SAMPLER_ARG", "2"),
        ("OTEL_METRIC_EXPORT_INTERVAL", "0"),
    ],
)
def test_a_wrong_variable_is_named(name, value):
    variables = ENDPOINT | {"OTEL_TRACES_SAMPLER": "traceidratio", name: value}
    assert refusal_of(variables).startswith(f"{name} must be ")


def test_a_setting_that_the_sdk_refuses_is_told_in_one_line(collector):
    assert "max_queue_size" in refusal_of(collector.variables | {"OTEL_BSP_MAX_QUEUE_SIZE": "0"})


def test_a_metrics_port_that_is_taken_is_named():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = str(taken.getsockname()[1])
        address = {"OTEL_EXPORTER_PROMETHEUS_HOST": LOOPBACK, "OTEL_EXPORTER_PROMETHEUS_PORT": port}
        assert f"port {port}: Address already in use" in refusal_of(
            address | {"OTEL_METRICS_EXPORTER": "prometheus"}
        )
