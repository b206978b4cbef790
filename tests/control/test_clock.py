import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from tallyhold_core.times import to_micros
from tests.support.world import START, ok, refused


async def advance(client, seconds, **headers):
    return await client.post("/v1/sandbox/clock", json={"advance_seconds": seconds}, headers=headers)


async def ledger_time(world):
    return datetime.fromisoformat((await world.grant("alice", coins=1))["at"])


async def test_a_sandboxs_clock_stands_still_until_it_is_moved(world):
    assert ok(await advance(world.operator, 0)) == {"now": "2030-01-07T12:00:00Z"}
    assert await ledger_time(world) == START

    assert ok(await advance(world.operator, 90)) == {"now": "2030-01-07T12:01:30Z"}

    assert await ledger_time(world) == START + timedelta(seconds=90)
    assert ok(await world.server.get("/v1/clock")) == {"now": "2030-01-07T12:01:30Z"}


async def test_advances_sent_at_once_add_up_and_a_repeat_adds_nothing(world):
    keys = [{"Idempotency-Key": f"step-{n % 5}"} for n in range(10)]

    answers = await asyncio.gather(*(advance(world.operator, 60, **key) for key in keys))

    assert [ok(answer) for answer in answers[:5]] == [ok(answer) for answer in answers[5:]]
    assert await ledger_time(world) == START + timedelta(minutes=5)


@pytest.mark.parametrize("crash", [False, True])
async def test_a_restart_goes_on_from_the_stored_time_or_a_later_one_but_never_an_earlier(world, crash):
    await world.advance(hours=5)

    await world.restart(down_for=timedelta(hours=-2), crash=crash)
    assert await ledger_time(world) == START + timedelta(hours=5)

    await world.restart(down_for=timedelta(hours=2), crash=crash)
    await world.advance(hours=1)
    assert await ledger_time(world) == START + timedelta(hours=8)


async def test_a_service_that_was_stopped_finds_the_clock_where_it_is_now(world):
    await world.stop_service("ledger")
    await world.advance(days=2)

    await world.start_service("ledger")

    assert await ledger_time(world) == START + timedelta(days=2)


async def test_only_an_operator_moves_the_clock_and_only_forward_by_whole_seconds(world):
    refused(await advance(world.server, 1), 403, "forbidden")
    for seconds in (-1, 1.5, True, "7", None, 2**53):
        refused(await advance(world.operator, seconds), 422, "invalid")
    assert await ledger_time(world) == START


async def test_the_clock_stops_short_of_the_last_date_that_can_be_written(make_world):
    world = await make_world(now=datetime(8999, 12, 31, tzinfo=UTC))

    refused(await advance(world.operator, 86_401), 422, "invalid")

    assert ok(await advance(world.operator, 86_400)) == {"now": "9000-01-01T00:00:00Z"}


async def test_a_real_worlds_time_cannot_be_moved_and_does_not_run_backward_with_the_machines(make_world):
    machine = START
    world = await make_world(sandbox=False, clock=lambda: to_micros(machine))
    assert (await advance(world.operator, 60)).is_client_error
    machine = START + timedelta(hours=1)
    assert await ledger_time(world) == machine

    machine = START
    await world.restart(crash=True)

    assert await ledger_time(world) == START + timedelta(hours=1)
