import asyncio
import re
from pathlib import Path

from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.telemetry.instruments import Histogram
from tests.cli.program import transfer
from tests.support.metrics import every_metric, prometheus_name
from tests.support.shopping import buy, until_paying
from tests.support.waiting import eventually
from tests.support.world import ok

REQUESTS = "http.server.request.duration"


def until(collector, expected, name, **labels):
    return eventually(lambda: collector.value(name, **labels) == expected, what=f"{name} to be {expected}")


def test_a_value_on_a_bound_is_counted_within_it():
    histogram = Histogram("h", "", ("label",), bounds=(1, 10))
    for value in (0, 1, 2, 10, 11):
        histogram.record(value, "x")
    assert histogram.series == {("x",): [2, 2, 1, 24]}


async def test_requests_calls_and_money_are_counted_under_labels_that_name_no_player(
    make_watched_world, collector
):
    world = await make_watched_world()
    await world.grant("someone", coins=2500)
    for _ in range(3):
        await buy(world, "someone", weapon_1=1)
    await world.anyone.get("/v1/accounts/player:someone")
    await world.anyone.request("SOMEONE", "/someone")

    await until(collector, 6, REQUESTS)
    assert {tuple(labels.values()): point.count for labels, point in collector.points(REQUESTS)} == {
        ("POST", "/v1/transfers", 201): 1,
        ("POST", "/v1/shop/purchases", 201): 2,
        ("POST", "/v1/shop/purchases", 409): 1,
        ("GET", "/v1/accounts/{account}", 401): 1,
        ("_OTHER", "unmatched", 404): 1,
    }
    for verdict, count in (("done", 2), ("refused", 1)):
        await until(collector, count, "tallyhold.call.duration", call="BuyItems", verdict=verdict)
    ((_, commits),) = collector.points("tallyhold.commit.size", service="ledger")
    assert (commits.count, commits.sum) == (3, 3)
    for figure, amount in (("supply", 500), ("issued", 2500), ("sunk", 2000)):
        await until(collector, amount, f"tallyhold.currency.{figure}", currency="coins")
    await until(collector, 2500, "tallyhold.reason.issued", currency="coins", reason="grant")
    await until(collector, 2000, "tallyhold.reason.sunk", currency="coins")
    currencies = {labels["currency"] for labels, _ in collector.points("tallyhold.currency.supply")}
    assert currencies == {"coins", "shards", "diamonds", "cash", "gold"}
    assert not any(b"someone" in body.lower() for _, body in collector.received)


async def test_only_the_largest_reasons_have_series(make_watched_world, collector):
    world = await make_watched_world()
    transfers = [transfer("ada", n, key=f"k{n}") | {"reason": f"r{n}"} for n in range(1, 31)]
    ok(await world.server.post("/v1/transfers/batch", json={"transfers": transfers}))
    await world.grant("rich", shards=MAX_AMOUNT)

    await until(collector, MAX_AMOUNT, "tallyhold.currency.supply", currency="shards")
    shown = {labels["reason"] for labels, _ in collector.points("tallyhold.reason.issued", currency="coins")}
    assert shown == {f"r{n}" for n in range(19, 31)}


async def test_a_payment_is_open_while_the_ledger_is_away_and_a_log_with_no_writer_has_no_gauges(
    make_watched_world, collector
):
    world = await make_watched_world(partitions=1)
    await world.grant("ada", coins=1000)
    await until(collector, 1, "tallyhold.log.position", stream="ledger")
    await world.stop_service("ledger")
    buying = asyncio.create_task(buy(world, "ada", weapon_1=1))
    await until_paying(world, "shop")

    await until(collector, 1, "tallyhold.payments.open", service="shop")
    await eventually(lambda: collector.value("tallyhold.payments.wait", service="shop") > 0)
    await until(collector, None, "tallyhold.log.position", stream="ledger")
    await until(collector, None, "tallyhold.currency.supply")

    await world.start_service("ledger")
    await buying
    await until(collector, 0, "tallyhold.payments.open", service="shop")
    await until(collector, 2, "tallyhold.writer.starts", stream="ledger")
    await until(collector, 2, "tallyhold.log.term", stream="ledger")


def test_the_manual_lists_every_metric_and_no_other():
    manual = (Path(__file__).parents[2] / "docs" / "monitoring.md").read_text()
    listed = re.findall(r"^\| `((?:tallyhold|http)_\w+)` \|", manual, re.MULTILINE)
    assert sorted(listed) == sorted(map(prometheus_name, every_metric()))
