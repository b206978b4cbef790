import asyncio

import pytest

from tallyhold_core.bus import caller
from tallyhold_core.bus.wire import RUNTIME, Call
from tests.core.runtime.stall import Add, Buy
from tests.support.waiting import eventually


async def test_a_lone_command_waits_for_no_timer(stage):
    loop = asyncio.get_running_loop()
    before = loop.time()

    assert (await stage.ask(Add())).count == 1

    assert loop.time() == before


# The first goes alone. A few dozen are answered in two halves, to keep the gateway busy meanwhile.
@pytest.mark.parametrize(("commands", "commits"), [(30, 2), (50, 3), (400, 2)])
async def test_commands_that_arrive_while_one_commit_syncs_share_the_next(stage, commands, commits):
    link = stage.links["stall"]
    link.sync_seconds, link.writes = 1, 0
    asked = []
    for _ in range(commands):
        asked.append(asyncio.create_task(stage.ask(Add())))
        await asyncio.sleep(0.5 / commands)

    assert [tally.count for tally in await asyncio.gather(*asked)] == [*range(1, commands + 1)]
    assert link.writes == commits


@pytest.mark.parametrize(("fault", "count_before_repeat"), [("lost", 0), ("made", 5)])
async def test_a_failed_commit_is_unknown_and_its_repeat_counts_once(stage, fault, count_before_repeat):
    stage.links["stall"].faults = [fault]

    assert await stage.send(Add(by=5), key="k") == "unavailable"

    await stage.serving("stall")
    assert await stage.count() == count_before_repeat
    assert (await stage.ask(Add(by=5), key="k")).count == 5
    assert len(await stage.events("stall")) == 1


async def test_a_refusal_that_rests_on_a_lost_commit_is_never_given(stage):
    await stage.ask(Add())
    stage.links["stall"].faults = ["lost"]

    outcomes = await asyncio.gather(stage.send(Add(by=-1)), stage.send(Add(by=-1), key="k"))

    assert outcomes == ["unavailable", "unavailable"]
    await stage.serving("stall")
    assert await stage.send(Add(by=-1), key="k") == "done"


async def test_a_service_comes_back_after_a_long_run_of_database_failures(stage):
    stage.links["stall"].faults = ["lost", "made"] * 10

    assert await stage.send(Add(), key="k") == "unavailable"

    await eventually(lambda: not stage.links["stall"].faults)
    await stage.serving("stall")
    assert (await stage.ask(Add(), key="k")).count == 1


async def test_an_exception_in_decide_fails_that_command_alone_and_spends_no_key(stage):
    commands = [(Add(), None), (Add(counter="breaks decide"), "k"), (Add(), None)]

    assert await asyncio.gather(*(stage.send(*each) for each in commands)) == ["done", "failed", "done"]

    assert (await stage.ask(Add(), key="k")).count == 3


async def test_a_decision_that_would_load_without_end_fails_alone(stage):
    await stage.ask(Add())
    await stage.stop("stall")
    await stage.start("stall")

    assert await stage.send(Add(counter="reads a fresh id")) == "failed"

    assert (await stage.ask(Add())).count == 2


async def test_an_exception_in_evolve_drops_the_whole_batch_and_the_writer_loads_again(stage):
    await stage.ask(Add())

    outcomes = await asyncio.gather(*map(stage.send, [Add(), Add(counter="breaks evolve"), Add()]))

    assert outcomes == ["unavailable"] * 3
    await stage.serving("stall")
    assert (await stage.count(), len(await stage.events("stall"))) == (1, 1)


async def test_entities_that_were_evicted_or_never_saved_come_back_whole(make_stage):
    stage = await make_stage(cached_entities=2, unsaved_entries=7, batch_jobs=3)

    for _ in range(3):
        await asyncio.gather(*(stage.ask(Add(counter=f"c{n}", by=n)) for n in range(20)))
        await stage.crash("stall")
        await stage.start("stall")

    assert [await stage.count(f"c{n}") for n in range(20)] == [3 * n for n in range(20)]


async def test_stopping_finishes_what_was_accepted(stage):
    stage.links["stall"].sync_seconds = 0.5
    sent = [stage.send(Add()) for _ in range(10)]
    await asyncio.sleep(0.1)

    await stage.stop("stall")

    assert await asyncio.gather(*sent) == ["done"] * 10
    assert await stage.send(Add()) == "unavailable"


async def test_past_its_bound_a_writer_says_unavailable_at_once_and_then_recovers(make_stage):
    stage = await make_stage(open_jobs=5)
    await stage.grant("ann", 10)
    await stage.stop("ledger")
    waiting = [stage.send(Buy(ticket="t", buyer="ann")) for _ in range(5)]
    await asyncio.sleep(1)

    async with asyncio.timeout(0.01):
        assert await stage.send(Add()) == "unavailable"

    await stage.start("ledger")
    assert await asyncio.gather(*waiting) == ["done", *["sold_out"] * 4]
    assert (await stage.ask(Add())).count == 1


async def test_past_its_bound_a_caller_says_unavailable_at_once_for_that_service_alone(stage, monkeypatch):
    monkeypatch.setattr(caller, "MAX_WAITING_REQUESTS", 3)
    stage.links["stall"].sync_seconds = 1
    waiting = [stage.send(Add()) for _ in range(3)]

    async with asyncio.timeout(0.01):
        assert await stage.send(Add()) == "unavailable"
        assert await stage.coins("ann") == 0

    await asyncio.gather(*waiting)
    assert await stage.count() == 3


async def test_a_call_whose_reply_is_lost_times_out_as_unknown(stage):
    stage.bus.delays = lambda subject: [] if subject.startswith("replies.") else None

    assert await stage.send(Add(), key="k") == "unavailable"

    stage.bus.delays = lambda subject: None
    assert (await stage.ask(Add(), key="k")).count == 1


async def test_a_call_from_another_release_gets_an_answer_that_is_not_final(stage):
    calls = [Call("Multiply", b"{}", RUNTIME), Call("Add", b'{"times": 2}', RUNTIME), Call.of(Add(), RUNTIME)]

    replies = await stage.caller.send("stall", calls)

    assert [reply.verdict for reply in replies] == ["failed", "failed", "done"]
