import asyncio
from random import Random

import pytest

from tallyhold_core.runtime.writing import outbox
from tests.core.runtime import diary
from tests.core.runtime.stall import Add
from tests.support.waiting import eventually


async def notes(stage):
    return [noted["what"] for noted in await stage.events("diary")]


async def noted(stage, expected):
    """Once the last is there, and time has passed for any stray copy to arrive."""

    async def has_last():
        return expected[-1] in await notes(stage)

    await eventually(has_last, timeout_seconds=120)
    await asyncio.sleep(10)
    return await notes(stage)


@pytest.mark.parametrize("seed", range(5))
async def test_each_event_is_taken_once_and_in_order_whatever_the_bus_and_the_database_do(stage, seed):
    await stage.start("diary")
    random = Random(seed)
    stage.bus.delays = lambda subject: [random.random() for _ in range(random.choice([0, 1, 1, 1, 2, 3]))]

    for number in range(1, 31):
        assert await stage.until_known(Add(by=number), key=f"k{number}") == "done"
        if random.random() < 0.2:
            stage.links[random.choice(["stall", "diary"])].faults.append(random.choice(["lost", "made"]))

    assert await noted(stage, [30]) == [*range(1, 31)]


async def test_a_heartbeat_shows_that_the_last_batch_was_lost(stage):
    await stage.start("diary")
    stage.bus.delays = lambda subject: [] if subject.startswith("events.") else None

    await stage.ask(Add(by=7))

    assert await noted(stage, [7]) == [7]


async def test_a_subscription_that_was_away_pulls_all_that_it_missed_before_it_serves(stage, monkeypatch):
    monkeypatch.setattr(outbox, "_BATCH_BYTES", 500)
    await stage.start("diary")
    await stage.ask(Add(by=0))
    await stage.crash("diary")
    await asyncio.gather(*(stage.ask(Add(by=number)) for number in range(1, 40)))

    await stage.start("diary")

    assert await notes(stage) == [*range(40)]


async def test_a_subscription_starts_without_its_source_and_catches_up_when_that_is_back(stage):
    await stage.ask(Add(by=7))
    await stage.stop("stall")
    await stage.start("diary")

    await stage.start("stall")

    assert await noted(stage, [7]) == [7]


async def test_a_batch_from_a_run_whose_log_is_gone_is_not_taken(stage):
    """As after a restore: the bus still carries events that the database no longer has."""
    await stage.start("diary")
    ghost = b'{"stream":"stall","run":"gone","after":0,"head":1,"entries":[{"position":1,"at":0,'
    ghost += b'"type":"Added","version":1,"event":{"counter":"a","by":666}}]}'
    await stage.bus.publish(outbox.events_subject("stall"), ghost)
    await asyncio.sleep(1)

    await stage.ask(Add(by=7))

    assert await noted(stage, [7]) == [7]


async def test_a_refused_event_is_passed_over_but_one_that_fails_is_never_skipped(stage):
    broken = True

    def note(state, added, context):
        if broken and added.by == 3:
            raise ZeroDivisionError
        return diary.note_addition(state, added, context)

    stage.services["diary"] = diary.make_service(note)
    await stage.start("diary")
    await asyncio.gather(*map(stage.ask, [Add(by=1), Add(by=2, counter="private"), Add(by=3), Add(by=4)]))
    assert await noted(stage, [1]) == [1]

    broken = False

    assert await noted(stage, [4]) == [1, 3, 4]


async def test_a_decision_can_catch_up_with_a_source_whose_batches_are_lost(stage):
    await stage.start("diary")
    stage.bus.delays = lambda subject: [] if subject.startswith(("events.", "heartbeat")) else None
    await stage.ask(Add(by=7))

    await stage.ask(diary.NoteAfterTheStall())

    assert await notes(stage) == [7, "caught up"]
