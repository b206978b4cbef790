"""Metrics and traces. `export` and the `sdk_` modules import OpenTelemetry, once a variable asks for it."""

from tallyhold_core.telemetry import tracing
from tallyhold_core.telemetry.instruments import METER


def is_wanted() -> bool:
    return METER.is_on or tracing.tracer is not None
