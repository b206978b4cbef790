"""Hands the meter's figures to the SDK, on the exporter's thread."""

import time
from collections.abc import Iterator

from opentelemetry.sdk.metrics import export as sdk
from opentelemetry.sdk.util.instrumentation import InstrumentationScope

from tallyhold_core.gauges import Gauge
from tallyhold_core.telemetry.instruments import Counter, Histogram, Meter

_CUMULATIVE = sdk.AggregationTemporality.CUMULATIVE


class Producer(sdk.MetricProducer):
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._since = time.time_ns()

    def produce(self, timeout_millis: float = 10_000) -> list[sdk.ScopeMetrics]:
        now = time.time_ns()
        counted = [
            sdk.Metric(each.name, each.description, each.unit, self._data(each, now))
            for each in self._meter.instruments
            if each.series
        ]
        return [sdk.ScopeMetrics(InstrumentationScope("tallyhold"), [*counted, *self._gauges(now)], "")]

    def _data(self, instrument: Counter | Histogram, now: int) -> sdk.Sum | sdk.Histogram:
        names = instrument.labels
        if isinstance(instrument, Counter):
            totals = [
                sdk.NumberDataPoint(dict(zip(names, labels, strict=True)), self._since, now, total)
                for labels, total in instrument.series.copy().items()
            ]
            return sdk.Sum(totals, _CUMULATIVE, is_monotonic=True)
        points = []
        for labels, cells in instrument.series.copy().items():
            *counts, total = cells.copy()
            point = sdk.HistogramDataPoint(
                dict(zip(names, labels, strict=True)),
                self._since,
                now,
                count=int(sum(counts)),
                sum=total,
                bucket_counts=[int(count) for count in counts],
                explicit_bounds=[float(bound) for bound in instrument.bounds],
                min=None,
                max=None,
            )
            points.append(point)
        return sdk.Histogram(points, _CUMULATIVE)

    def _gauges(self, now: int) -> Iterator[sdk.Metric]:
        points: dict[Gauge, list[sdk.NumberDataPoint]] = {}
        for readings in self._meter.readings.copy().values():
            for gauge, value, labels in readings:
                # A float, since all that was ever issued can pass OTLP's 64 bits.
                points.setdefault(gauge, []).append(
                    sdk.NumberDataPoint(labels, self._since, now, float(value))
                )
        for gauge, its_points in points.items():
            yield sdk.Metric(gauge.name, gauge.description, gauge.unit, sdk.Gauge(its_points))
