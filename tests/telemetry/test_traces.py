import asyncio
from random import Random

import pytest

from tallyhold_core.telemetry import tracing
from tallyhold_core.telemetry.settings import read_settings
from tallyhold_core.telemetry.tracing import Trace, Tracer
from tests.cli.program import DAGGER, transfer
from tests.faults.simulation import simulate
from tests.support.collector import reporting_to
from tests.support.shopping import until_paying
from tests.support.waiting import eventually
from tests.support.world import ok

CALLER = "00f067aa0ba902b7"
ONLY_IF_ASKED = {
    "OTEL_TRACES_SAMPLER": "parentbased_always_off",
    "OTEL_METRICS_EXPORTER": "none",
}
PURCHASE = [
    ("gateway", "POST /v1/shop/purchases"),
    ("shop", "BuyItems"),
    ("shop", "pay"),
    ("ledger", "MakeTransfer"),
]


def trace_id(number):
    return f"{number:032x}"


def traced(number, flags="01"):
    return {"traceparent": f"00-{trace_id(number)}-{CALLER}-{flags}"}


def buy(world, player, headers):
    return world.acting_for(player).post("/v1/shop/purchases", json=DAGGER, headers=headers)


def lineage(spans, span):
    """From the gateway's span down to this one."""
    by_id, line = {each.id: each for each in spans}, [span]
    while line[0].parent != CALLER:
        line.insert(0, by_id[line[0].parent])
    return [(each.service.removeprefix("tallyhold-"), each.name) for each in line]


async def whole_trace(collector, number):
    """The gateway's span is the last to end."""
    await eventually(lambda: any(span.parent == CALLER for span in collector.spans(trace_id(number))))
    return collector.spans(trace_id(number))


async def test_purchases_that_share_messages_and_commits_each_keep_their_own_trace(
    make_watched_world, collector
):
    world = await make_watched_world(ONLY_IF_ASKED, partitions=1)
    numbers = range(1, 13)
    for number in numbers:
        await world.grant(f"p{number}", coins=1 if number == 4 else 1000)
    flags = {number: "01" if number % 2 == 0 else "00" for number in numbers}
    heard = []
    await world.dependencies.bus.subscribe("calls.ledger", lambda subject, data: heard.append(data))

    await asyncio.gather(*(buy(world, f"p{number}", traced(number, flags[number])) for number in numbers))

    assert max(data.count(b"MakeTransfer") for data in heard) > 2
    for number in numbers[1::2]:
        spans = await whole_trace(collector, number)
        (paid,) = [span for span in spans if span.name == "MakeTransfer"]
        (asked,) = [span for span in spans if span.name == "GetStanding"]
        assert lineage(spans, paid) == PURCHASE
        assert lineage(spans, asked) == [*PURCHASE[:2], ("players", "GetStanding")]
        assert paid.attributes["tallyhold.verdict"] == ("refused" if number == 4 else "done")
        assert not any(span.failed for span in spans)
    assert {span.trace_id for span in collector.spans()} == set(map(trace_id, numbers[1::2]))


async def test_each_transfer_of_a_batch_is_in_its_requests_trace(make_watched_world, collector):
    world = await make_watched_world(ONLY_IF_ASKED)
    transfers = [transfer("ada", 1, key=f"k{number}") for number in range(5)]

    ok(await world.server.post("/v1/transfers/batch", json={"transfers": transfers}, headers=traced(1)))

    spans = await whole_trace(collector, 1)
    assert [lineage(spans, span) for span in spans if span.parent != CALLER] == 5 * [
        [("gateway", "POST /v1/transfers/batch"), ("ledger", "MakeTransfer")]
    ]


async def test_a_payment_stays_in_its_trace_across_a_crash(make_watched_world, collector):
    world = await make_watched_world(ONLY_IF_ASKED, partitions=1)
    await world.grant("ada", coins=1000)
    await world.stop_service("ledger")
    buying = asyncio.create_task(buy(world, "ada", traced(1)))
    await until_paying(world, "shop")

    await world.restart(crash=True)

    assert (await buying).status_code == 503
    await eventually(lambda: [span.name for span in collector.spans(trace_id(1))].count("pay") == 2)
    spans = await whole_trace(collector, 1)
    (paid,) = [span for span in spans if span.name == "MakeTransfer"]
    assert lineage(spans, paid) == PURCHASE
    assert {span.name for span in spans if span.failed} == {"POST /v1/shop/purchases", "BuyItems"}


async def test_a_request_with_no_parent_begins_a_trace_that_names_no_player(make_watched_world, collector):
    world = await make_watched_world({"OTEL_SERVICE_NAME": "my-game"})

    await world.anyone.get("/healthz")
    ok(await world.server.get("/v1/accounts/player:someone"))

    (root,) = await eventually(lambda: [span for span in collector.spans() if not span.parent])
    assert (root.service, root.name) == ("my-game", "GET /v1/accounts/{account}")
    assert root.attributes["http.response.status_code"] == 200
    assert not any(b"someone" in body for _, body in collector.received)


def tracer(sampler, ratio="1"):
    variables = {"OTEL_TRACES_SAMPLER": sampler, "OTEL_TRACES_SAMPLER_ARG": ratio}
    settings = read_settings({"OTEL_TRACES_EXPORTER": "otlp", **variables})
    return Tracer(lambda service, name, kind, parent: parent or "root", settings.ratio, settings.obeys_parent)


@pytest.mark.parametrize(
    "header",
    [
        "",
        "nonsense",
        f"00-{trace_id(0)}-{CALLER}-01",
        f"00-{trace_id(1)}-{'0' * 16}-01",
        f"00-{trace_id(1)}-{CALLER.upper()}-01",
        f"00-{trace_id(1)}-{CALLER}-01-more",
        f"00-{trace_id(1)}-{CALLER}-01\n",
        f"ff-{trace_id(1)}-{CALLER}-01",
    ],
)
def test_a_malformed_traceparent_counts_as_none(header):
    assert tracer("parentbased_always_on").start_request("gateway", header) == "root"


def test_a_later_version_of_traceparent_is_read_as_far_as_it_is_known():
    header = f"01-{trace_id(1)}-{CALLER}-03-more"
    assert tracer("parentbased_always_off").start_request("gateway", header) == Trace(trace_id(1), CALLER)


@pytest.mark.parametrize(
    ("sampler", "alone", "if_asked", "if_not"),
    [
        ("always_on", True, True, True),
        ("always_off", False, False, False),
        ("parentbased_always_on", True, True, False),
        ("parentbased_always_off", False, True, False),
    ],
)
def test_each_sampler_heeds_a_parent_or_not(sampler, alone, if_asked, if_not):
    headers = [None, traced(1)["traceparent"], traced(1, "00")["traceparent"]]
    sampled = [bool(tracer(sampler).start_request("gateway", header)) for header in headers]
    assert sampled == [alone, if_asked, if_not]


def test_a_ratio_samples_that_share(monkeypatch):
    monkeypatch.setattr(tracing, "_chance", Random(1).random)
    start = tracer("traceidratio", "0.01").start_request

    assert 150 < sum(bool(start("gateway", None)) for _ in range(20_000)) < 250
    assert start("gateway", traced(2**64 // 101, "00")["traceparent"])
    assert not start("gateway", traced(2**64 // 99)["traceparent"])


@pytest.mark.long
def test_tracing_changes_nothing_in_a_simulated_world(collector):
    unwatched = simulate(3)
    with reporting_to(collector, OTEL_METRICS_EXPORTER="none"):
        watched = simulate(3)

    assert collector.spans()
    assert (watched.digest, watched.problems) == (unwatched.digest, [])


async def test_a_reports_trace_goes_on_through_the_writer_to_the_projections(make_watched_world, collector):
    world = await make_watched_world(ONLY_IF_ASKED)
    await world.grant("ada", coins=5)
    ok(await world.operator.get("/v1/assets/coins/top", headers=traced(1)))

    spans = await whole_trace(collector, 1)
    assert lineage(spans, next(span for span in spans if span.name == "GetStanding")) == [
        ("gateway", "GET /v1/assets/{asset}/top"),
        ("ledger", "ListRichest"),
        ("projections", "report"),
        ("players", "GetStanding"),
    ]
