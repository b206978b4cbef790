"""`GET /v1/system`, and the reports that it is made of."""

import asyncio

import pytest

from tallyhold import wiring
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.bus import wire
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.survey import STATUS, Report
from tests.core.runtime.stage import minute
from tests.core.runtime.stall import Add, Award, Buy, SetAlarm, transfer
from tests.support.world import ok, refused

NOTHING = {"count": 0, "oldest_seconds": None}


async def report_of(stage, stream):
    (reply,) = await stage.caller.send(stream, [Call(STATUS, b"", RUNTIME)])
    return reply.answer(Report).own


def partitions_in(system):
    return {each["log"]: each for service in system["services"] for each in service["partitions"]}


async def test_the_operator_sees_every_partition_with_its_replica_and_head(make_world):
    world = await make_world(partitions=3)
    await world.grant("ada", coins=5)
    await world.grant("bob", coins=5)
    await world.advance(seconds=0)
    refused(await world.server.get("/v1/system"), 403, "forbidden")

    system = ok(await world.operator.get("/v1/system"))

    assert (system["down"], [each["name"] for each in system["services"]]) == ([], sorted(wiring.SERVICES))
    partitions = partitions_in(system)
    assert partitions.keys() == world.hosts.keys()
    assert [each["name"] for each in partitions["ledger"].pop("projections")] == [
        each.name for each in wiring.SERVICES["ledger"].projections
    ]
    assert partitions["ledger"] == {
        "log": "ledger",
        "serving": True,
        "problem": None,
        "replica": world.dependencies.replica,
        "head": len(await world.log("ledger")),
        "following": [{"source": "control", "lag": 0}],
        "payments": NOTHING,
        "debts": NOTHING,
        "late_timers": NOTHING,
    }


async def test_it_names_what_is_stopped_or_silent_and_waits_little_for_them(make_world):
    world = await make_world(partitions=3)
    await world.grant("ada", coins=5)
    for stream in ("control", "ledger", "inbox-0", "kingdom-2"):
        await world.hosts.pop(stream).stop()
    await world.dependencies.bus.subscribe(wire.calls_subject("kingdom-2"), lambda *_: None)

    async with asyncio.timeout(2.5):
        system = ok(await world.operator.get("/v1/system"))

    assert system["down"] == ["control", "inbox", "kingdom", "ledger"]
    partitions = partitions_in(system)
    assert {log: each["problem"] for log, each in partitions.items() if not each["serving"]} == {
        "control": "The control service is not running.",
        "inbox-0": "The inbox service is not running.",
        "kingdom-2": "The kingdom service did not answer in time.",
        "ledger": "The ledger service is not running.",
    }
    assert partitions["inbox-2"]["serving"]
    assert partitions["ledger"]["head"] == len(await world.log("ledger"))


async def test_it_answers_while_every_service_is_down(world):
    await world.shut_down()

    system = ok(await world.operator.get("/v1/system"))

    assert (system["down"], system["now"]) == (sorted(wiring.SERVICES), None)


async def test_payments_and_the_timers_that_wait_for_them_are_counted_while_the_ledger_is_away(make_stage):
    stage = await make_stage(sandbox=False)
    await stage.grant("ada", 100)
    await stage.ask(SetAlarm(name="a", at=minute(1)))
    await stage.ask(SetAlarm(name="later", at=minute(9)))
    await stage.stop("ledger")
    buying = [stage.send(Buy(ticket=ticket, buyer="ada")) for ticket in "ab"]
    await asyncio.sleep(90)

    stall = await report_of(stage, "stall")

    assert (stall.payments.count, stall.payments.oldest_seconds) == (2, pytest.approx(90, abs=1))
    assert (stall.late_timers.count, stall.late_timers.oldest_seconds) == (1, pytest.approx(30, abs=1))
    assert stall.debts.count == 0
    await stage.start("ledger")
    await asyncio.gather(*buying, asyncio.sleep(2))
    stall = await report_of(stage, "stall")
    assert (stall.payments.count, stall.late_timers.count) == (0, 0)


async def test_a_debt_keeps_its_age_across_a_crash(stage):
    await stage.grant("ada", 100)
    await stage.ask(Buy(ticket="a", buyer="ada"))
    await stage.ask(transfer("world:other", "player:full", MAX_AMOUNT))
    await stage.advance(minutes=5)
    await stage.ask(Award(winners=["full"]))
    await stage.advance(minutes=2)
    await stage.crash("stall")
    await stage.start("stall")

    stall = await report_of(stage, "stall")

    assert (stall.debts.count, stall.debts.oldest_seconds, stall.payments.count) == (1, 120, 0)


async def test_a_follower_that_hears_nothing_shows_its_lag(stage):
    await stage.start("diary")
    stage.bus.delays = lambda subject: [] if subject.startswith(("events", "heartbeats")) else None
    for _ in range(3):
        await stage.ask(Add())

    assert {each.source: each.lag for each in (await report_of(stage, "diary")).following}["stall"] == 3
