import asyncio
import itertools

import pytest

from tallyhold_core.telemetry.instruments import METER
from tallyhold_kingdom.missions.gauges import MISSIONS, TICK_LAG
from tallyhold_kingdom.missions.play import Play
from tests.kingdom.missions import in_virtual_time, start


@pytest.fixture(autouse=True)
def meter(monkeypatch):
    monkeypatch.setattr(METER, "is_on", True)
    METER.turn_on(sample_seconds=1)


async def sampled():
    await asyncio.sleep(9)
    readings = list(itertools.chain(*METER.readings.values()))
    return [sum(each.value for each in readings if each.gauge == gauge) for gauge in (MISSIONS, TICK_LAG)]


@in_virtual_time(sandbox=False)
async def test_tick_lag_is_the_share_of_real_time_that_missions_lose(world, monkeypatch):
    mission = await start(world, paused=False, seed=1)
    assert await sampled() == [1, 0]
    tick = Play.tick

    async def tick_at_half_speed(play):
        await asyncio.sleep(0.4)
        await tick(play)

    monkeypatch.setattr(Play, "tick", tick_at_half_speed)
    assert await sampled() == [1, pytest.approx(0.5, abs=0.11)]

    await mission.order("pause")
    assert await sampled() == [0, 0]
