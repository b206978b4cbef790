import asyncio
import itertools

import pytest

from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.service import Gauge, Gauges
from tallyhold_core.storage import builds
from tallyhold_core.storage.database import StorageError
from tallyhold_core.telemetry import metrics
from tallyhold_core.telemetry.instruments import METER
from tests.core.runtime.stage import minute
from tests.core.runtime.stall import COUNTER, Add, Award, Buy, SetAlarm, transfer

COUNT = Gauge("stall.count", "A counter's value.", ("counter",))


@pytest.fixture(autouse=True)
def meter(monkeypatch):
    monkeypatch.setattr(METER, "is_on", True)
    METER.turn_on(sample_seconds=1)


async def sampled(gauge, **labels):
    await asyncio.sleep(2.5)
    readings = itertools.chain(*METER.readings.values())
    return [each.value for each in readings if each.gauge == gauge and labels.items() <= each.labels.items()]


async def test_a_refused_debt_counts_as_owed_across_a_crash_until_it_is_paid(stage):
    await stage.grant("ann", 10)
    await stage.grant("full", MAX_AMOUNT)
    await stage.ask(Buy(ticket="t", buyer="ann"))
    await stage.ask(Award(winners=["bob", "full"]))
    assert await sampled(metrics.PAYMENTS_OWED, service="stall") == [1]
    assert await sampled(metrics.PAYMENTS_OPEN, service="stall") == [0]

    await stage.crash("stall")
    assert await sampled(metrics.PAYMENTS_OWED, service="stall") == []
    await stage.start("stall")
    assert await sampled(metrics.PAYMENTS_OWED, service="stall") == [1]

    await stage.ask(transfer("player:full", "world:sink", 5))
    await stage.advance()
    assert await sampled(metrics.PAYMENTS_OWED, service="stall") == [0]


async def test_a_follower_that_cannot_commit_lags_by_what_was_logged_meanwhile(stage):
    await stage.start("diary")
    stage.links["diary"].connected.clear()
    for _ in range(7):
        await stage.ask(Add())
    assert await sampled(metrics.FOLLOWER_LAG, service="diary", source="stall") == [7]

    stage.links["diary"].connected.set()
    assert await sampled(metrics.FOLLOWER_LAG, service="diary", source="stall") == [0]


async def test_a_projection_lags_by_what_was_logged_while_it_could_not_save(stage, monkeypatch):
    async def fail(*arguments):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(builds, "save", fail)
        for _ in range(3):
            await stage.grant("ann", 10)
        await asyncio.sleep(10)
        assert await sampled(metrics.PROJECTION_LAG, service="ledger", projection="history") == [3]

    assert await sampled(metrics.PROJECTION_LAG, service="ledger", projection="history") == [0]


async def test_a_timer_is_as_late_as_its_service_was_down(make_stage):
    stage = await make_stage(sandbox=False)
    await stage.ask(SetAlarm(name="a", at=minute(1)))
    await stage.stop("stall")
    await asyncio.sleep(160)
    await stage.start("stall")
    await stage.count()

    *counts, seconds = metrics.TIMER_LATENESS.series["stall",]
    assert (sum(counts), seconds) == (1, pytest.approx(100, abs=2))


async def test_a_services_gauges_are_bounded_and_their_fault_does_not_stop_it(stage, caplog):
    async def read(reader, world):
        count = await reader.look(lambda state, _: state[COUNTER, "a"])
        return (COUNT.at(6 // count, str(number)) for number in itertools.count())

    stage.services["stall"].measure(Gauges([COUNT], read))
    await stage.stop("stall")
    await stage.start("stall")
    assert await sampled(COUNT) == []
    assert "stall failed to read its gauges" in caplog.text

    await stage.ask(Add(by=2))
    assert await sampled(COUNT, stream="stall") == [3] * 1000
