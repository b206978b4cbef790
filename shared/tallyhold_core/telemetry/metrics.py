"""Every metric of the gateway and the runtime. A label's values come from code, never from a request."""

from tallyhold_core.gauges import Gauge
from tallyhold_core.telemetry.instruments import METER

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_LATE_SECONDS = (0.01, 0.05, 0.25, 1, 5, 30, 300, 3600)
_SIZES = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048)

REQUEST_DURATION = METER.histogram(
    "http.server.request.duration",
    "From a request's headers to its answer.",
    *("http.request.method", "http.route", "http.response.status_code"),
    bounds=_SECONDS,
    unit="s",
)
REQUESTS_SHED = METER.counter("tallyhold.requests.shed", "Requests answered 503 before they were read.")
CALL_DURATION = METER.histogram(
    "tallyhold.call.duration",
    "From a call's arrival at a service to its reply.",
    *("service", "call", "verdict"),
    bounds=_SECONDS,
    unit="s",
)
MESSAGE_SIZE = METER.histogram(
    "tallyhold.message.size", "Calls that arrived as one message.", "service", bounds=_SIZES
)
COMMIT_DURATION = METER.histogram(
    "tallyhold.commit.duration", "One transaction of a writer.", "service", bounds=_SECONDS, unit="s"
)
COMMIT_SIZE = METER.histogram(
    "tallyhold.commit.size", "Events in a commit that has any.", "service", bounds=_SIZES
)
TIMER_LATENESS = METER.histogram(
    "tallyhold.timer.lateness",
    "From a timer's due time until its outcome is on disk.",
    "service",
    bounds=_LATE_SECONDS,
    unit="s",
)
WRITER_STARTS = METER.counter("tallyhold.writer.starts", "Times a writer was loaded.", "service", "stream")

LOG_POSITION = Gauge("tallyhold.log.position", "The end of a log, told by its writer while it has one.")
LOG_TERM = Gauge("tallyhold.log.term", "How many writers a log has had, in any process.")
JOBS_OPEN = Gauge("tallyhold.jobs.open", "Commands that a writer has taken and not yet answered.")
EVENTS_UNPUBLISHED = Gauge("tallyhold.events.unpublished", "Events that JetStream has not yet taken.")
FOLLOWER_LAG = Gauge("tallyhold.follower.lag", "Events of a followed log not yet taken.", ("source",))
PROJECTION_LAG = Gauge(
    "tallyhold.projection.lag", "Events that a projection has not yet taken.", ("projection",)
)
PAYMENTS_OPEN = Gauge("tallyhold.payments.open", "Payments that wait for the ledger's answer.")
PAYMENTS_WAIT = Gauge("tallyhold.payments.wait", "How long the oldest of those has waited.", unit="s")
PAYMENTS_OWED = Gauge("tallyhold.payments.owed", "Debts that the ledger refused, to be tried again.")
