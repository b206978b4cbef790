"""The `OTEL_*` variables that say whether, and how much, to report. The SDK reads the others itself."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

_SAMPLERS = ["always_on", "always_off", "traceidratio"]
_PARENT_BASED = "parentbased_"


class TelemetryError(Exception):
    """Telemetry cannot be set up as its variables ask."""


@dataclass(frozen=True)
class Settings:
    traces_exporter: str
    metrics_exporter: str
    ratio: float
    obeys_parent: bool
    export_seconds: float
    prometheus_host: str
    prometheus_port: int


def read_settings(environment: Mapping[str, str]) -> Settings | None:
    """None if nothing is to be exported. An empty variable counts as unset."""
    given = {name: value.strip() for name, value in environment.items() if value.strip()}
    if given.get("OTEL_SDK_DISABLED", "").lower() == "true":
        return None
    traces = _exporter(given, "TRACES", ["otlp", "none"])
    metrics = _exporter(given, "METRICS", ["otlp", "prometheus", "none"])
    if traces == metrics == "none":
        return None
    samplers = [_PARENT_BASED + each for each in _SAMPLERS] + _SAMPLERS
    sampler = _choice(given, "OTEL_TRACES_SAMPLER", samplers, samplers[0])
    if sampler.endswith("traceidratio"):
        ratio = _number(given, "OTEL_TRACES_SAMPLER_ARG", 1, low=0, high=1)
    else:
        ratio = sampler.endswith("always_on")
    return Settings(
        traces,
        metrics,
        ratio,
        obeys_parent=sampler.startswith(_PARENT_BASED),
        # The SDK's minute is too coarse for the alerts.
        export_seconds=_number(given, "OTEL_METRIC_EXPORT_INTERVAL", 15_000, low=10, high=86_400_000) / 1000,
        prometheus_host=given.get("OTEL_EXPORTER_PROMETHEUS_HOST", "localhost"),
        prometheus_port=int(_number(given, "OTEL_EXPORTER_PROMETHEUS_PORT", 9464, low=1, high=65_500)),
    )


def _exporter(given: Mapping[str, str], signal: str, known: Sequence[str]) -> str:
    endpoint, protocol = (_most_exact(given, signal, setting) for setting in ("ENDPOINT", "PROTOCOL"))
    exporter = _choice(given, f"OTEL_{signal}_EXPORTER", known, "otlp" if endpoint in given else "none")
    if exporter == "otlp":
        _choice(given, protocol, ["http/protobuf"], "http/protobuf")
        if endpoint in given and not _is_http_url(given[endpoint]):
            raise TelemetryError(f"{endpoint} must be an HTTP URL, such as http://collector:4318")
    return exporter


def _most_exact(given: Mapping[str, str], signal: str, setting: str) -> str:
    name = f"OTEL_EXPORTER_OTLP_{signal}_{setting}"
    return name if name in given else f"OTEL_EXPORTER_OTLP_{setting}"


def _is_http_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False


def _choice(given: Mapping[str, str], name: str, known: Sequence[str], default: str) -> str:
    value = given.get(name, default).lower()
    if value not in known:
        raise TelemetryError(f"{name} must be {' or '.join(known)}")
    return value


def _number(given: Mapping[str, str], name: str, default: float, *, low: int, high: int) -> float:
    try:
        value = float(given.get(name, default))
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise TelemetryError(f"{name} must be a number from {low} to {high}")
    return value
