import asyncio
from datetime import timedelta

import pytest

from tallyhold import rebuilding
from tests.ledger.orders import as_service, move, post, reverse
from tests.support.world import ok, refused

GRANT = move("world:mint", "player:alice", 100)
SPEND = move("player:bob", "world:mint", 40)


@pytest.mark.rule("LED-6")
async def test_a_key_is_spent_by_its_first_outcome_for_good(make_world, database_url):
    world = await make_world(database_url=database_url)
    made = await post(world.server, GRANT, key="grant")
    denied = await post(world.server, SPEND, key="spend")
    refused(denied, 409, "insufficient_funds")
    await world.grant("bob", coins=40)

    await world.shut_down(crash=True)
    await rebuilding.rebuild(world.database)
    await world.start_up()
    await world.restart(down_for=timedelta(days=400))

    for client in (world.server, world.operator):
        for first, again in (
            (made, await post(client, GRANT, key="grant")),
            (denied, await post(client, SPEND, key="spend")),
        ):
            assert (again.status_code, again.json()) == (first.status_code, first.json())
            assert again.headers["Idempotent-Replayed"] == "true"
    refused(await post(world.server, GRANT, key="spend"), 422, "idempotency_conflict")
    assert await world.balances("player:alice") == {"coins": 100}
    assert await world.balances("player:bob") == {"coins": 40}

    for service in ("shop", "players", "shop"):
        await as_service(world, service, GRANT, key="grant")
    assert await world.balances("player:alice") == {"coins": 300}


async def test_a_grant_sent_many_times_at_once_with_one_key_is_paid_once(make_world, database_url):
    world = await make_world(database_url=database_url)

    answers = await asyncio.gather(*(post(world.server, GRANT, key="once") for _ in range(20)))

    assert {(answer.status_code, answer.content) for answer in answers} == {(201, answers[0].content)}
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 19
    assert await world.balances("player:alice") == {"coins": 100}


async def test_a_repeated_reversal_gets_its_first_answer(world):
    grant = await world.grant("alice", coins=5)
    key = {"Idempotency-Key": "undo"}

    first, again = [ok(await reverse(world.operator, grant["id"], **key)) for _ in range(2)]

    assert again == first
    assert len(await world.log("ledger")) == 2


async def test_a_request_that_found_the_ledger_down_can_be_sent_again_with_its_key(world):
    await world.stop_service("ledger")
    refused(await post(world.server, GRANT, key="k"), 503, "unavailable")

    await world.start_service("ledger")

    assert "Idempotent-Replayed" not in (await post(world.server, GRANT, key="k")).headers
    assert await world.balances("player:alice") == {"coins": 100}
