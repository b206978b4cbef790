"""Rules, events and caches that change from one version to the next."""

import asyncio
import dataclasses

import pytest

from tallyhold_contracts.control import MoveClock
from tallyhold_contracts.messages import Event
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.log import LogDamaged
from tallyhold_core.service import Decision
from tests.core.runtime import stall
from tests.core.runtime.stage import minute
from tests.core.runtime.stall import COUNTER, Add, Read, SetAlarm


class Added(Event):
    """Two releases on, `by` has been renamed and then turned into hundredths."""

    version = 3

    counter: str
    hundredths: int

    @classmethod
    def upgrade(cls, version, fields):
        if version == 1:
            return {"counter": fields["counter"], "units": fields["by"]}
        return {"counter": fields["counter"], "hundredths": 100 * fields["units"]}


def later_release(service):
    def evolve(state, added):
        state[COUNTER, added.counter] += added.hundredths

    later = dataclasses.replace(service, events=[Added], evolve=evolve, cache_version=2)
    later.view(Read, stall.read)
    later.command(Add, lambda state, add, context: Decision([Added(counter="a", hundredths=add.by)]))
    return later


async def test_old_events_are_upgraded_on_reading_and_caches_of_an_old_shape_are_built_again(stage):
    await stage.ask(Add(by=2))
    await stage.stop("stall")
    stage.services["stall"] = later_release(stage.services["stall"])
    assert await stage.problems() == []

    await stage.start("stall")

    assert await stage.count() == 200
    assert (await stage.events("stall"))[0]["by"] == 2


async def test_an_older_release_refuses_events_that_it_cannot_read(stage):
    await stage.stop("stall")
    older = stage.services["stall"]
    stage.services["stall"] = later = later_release(older)
    await stage.start("stall")
    await stage.caller.send("stall", [Call.of(Add(), RUNTIME)])
    await stage.stop("stall")

    stage.services["stall"] = older
    with pytest.raises(LogDamaged, match="version 3, is from a newer release"):
        await stage.start("stall")

    stage.services["stall"] = later


async def test_time_that_passed_under_old_rules_is_settled_by_them(stage):
    await stage.ask(SetAlarm(name="hourly", at=minute(30), repeats=3))
    await stage.crash("stall")
    for at, version in ((100, "second"), (200, "third")):
        await stage.ask(MoveClock(to=minute(at)))
        await stage.publish_rules(version)
    await stage.ask(MoveClock(to=minute(300)))

    await stage.start("stall")

    assert [(rang["time"], rang["rules"]) for rang in await stage.events("stall", "Rang")] == [
        (minute(30), "first"),
        (minute(90), "first"),
        (minute(150), "second"),
        (minute(210), "third"),
    ]


async def test_in_a_real_world_too_downtime_is_settled_by_the_rules_of_its_time(make_stage):
    stage = await make_stage(sandbox=False)
    for name, at in (("before", 1), ("after", 3)):
        await stage.ask(SetAlarm(name=name, at=minute(at)))
    await stage.stop("stall")
    await asyncio.sleep(120)
    await stage.publish_rules("second")
    await asyncio.sleep(120)

    await stage.start("stall")

    assert (await stage.ask(Read())).rules == "second"
    assert [rang["rules"] for rang in await stage.events("stall", "Rang")] == ["first", "second"]


async def test_a_service_decides_once_what_each_version_changes(stage):
    await stage.stop("stall")
    stage.services["stall"].on_rules = lambda state, context: Decision(
        [stall.Added(counter=context.rules, by=1)]
    )
    await stage.start("stall")

    await stage.publish_rules("second")
    await stage.advance()
    await stage.crash("stall")
    await stage.start("stall")

    assert (await stage.ask(Read())).rules == "second"
    assert [event["counter"] for event in await stage.events("stall")] == ["second"]
