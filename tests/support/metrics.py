"""The metrics that the product declares."""

from tallyhold import wiring
from tallyhold_core.gauges import Gauge
from tallyhold_core.telemetry import metrics
from tallyhold_core.telemetry.instruments import METER, Counter


def every_metric():
    runtime = [each for each in vars(metrics).values() if isinstance(each, Gauge)]
    declared = [
        each for service in wiring.SERVICES.values() for gauges in service.gauges for each in gauges.declared
    ]
    return [*METER.instruments, *runtime, *declared]


def prometheus_name(metric):
    """By OpenTelemetry's rule for Prometheus, which the collector follows as the SDK's exporter does."""
    unit = {"": "", "s": "_seconds"}[metric.unit]
    return metric.name.replace(".", "_") + unit + "_total" * isinstance(metric, Counter)
