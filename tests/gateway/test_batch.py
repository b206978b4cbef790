import json

import pytest

from tallyhold_contracts.refusals import Failed, Unavailable, Verdict
from tallyhold_core.bus.wire import Reply
from tests.gateway.requests import grant, keyed, problem, spend


async def send(client, *transfers, headers=None):
    return await client.post("/v1/transfers/batch", json={"transfers": transfers}, headers=headers)


async def test_each_transfer_stands_on_its_own_in_order(world):
    transfers = [spend(30, key="a"), grant(key="b"), spend(30, key="c"), grant(key="b"), grant(5, key="b")]
    response = await send(world.server, *transfers)

    assert response.status_code == 200
    early, granted, spent, repeated, conflicting = response.json()["results"]
    assert early.pop("detail")
    figures = {"asset": "coins", "balance": 0, "needed": 30}
    assert (
        early.items() >= {"status": 409, "code": "insufficient_funds", "replayed": False, **figures}.items()
    )
    assert spent == {"status": 201, "id": spent["id"], "replayed": False}
    assert repeated == {"status": 201, "id": granted["id"], "replayed": True}
    assert (conflicting["status"], conflicting["code"]) == (422, "idempotency_conflict")
    assert (await world.server.get(f"/v1/transfers/{spent['id']}")).json()["key"] == "c"
    assert await world.balances("player:alice") == {"coins": 70}


@pytest.mark.parametrize("key", ["quest-7", "quête-龍-😀", "é" * 200], ids=["plain", "unicode", "longest"])
async def test_an_items_key_is_the_key_of_the_single_route(world, key):
    transfer = grant(reference=None, metadata={"b": 1.5, "a": ["é"]})
    single = await world.server.post("/v1/transfers", json=transfer, headers=keyed(key.encode()))
    batch = await send(world.operator, {"key": key, **transfer})
    assert batch.json() == {"results": [{"status": 201, "id": single.json()["id"], "replayed": True}]}


async def test_a_batch_holds_up_to_1000_transfers(world):
    transfers = [grant(1, key=str(number)) for number in range(1001)]
    assert problem(await send(world.server, *transfers), 422, "invalid")["field"] == "transfers"
    results = (await send(world.server, *transfers[:1000])).json()["results"]
    assert len({result["id"] for result in results}) == 1000
    assert await world.balances("player:alice") == {"coins": 1000}


async def test_an_empty_batch_has_no_results(world):
    assert (await send(world.server)).json() == {"results": []}


async def test_a_malformed_transfer_is_refused_alone_and_spends_no_key(world):
    malformed = [
        *((grant(amount, key="b"), "moves[0].amount") for amount in (0, -5, 1.0, True, "7", 2**53)),
        (grant(key="b", referense="7"), "referense"),
        (grant(key="b", metadata={"a": "x" * 4096}), "metadata"),
        (grant(), "key"),
        (7, "body"),
    ]
    response = await send(world.server, grant(key="a"), *(bad for bad, _ in malformed), grant(5, key="b"))

    assert response.status_code == 200
    first, *refused, last = response.json()["results"]
    assert [(each["status"], each["code"], each["field"], each["replayed"]) for each in refused] == [
        (422, "invalid", field, False) for _, field in malformed
    ]
    assert [(each["status"], each["replayed"]) for each in (first, last)] == [(201, False)] * 2
    assert await world.balances("player:alice") == {"coins": 105}


async def test_a_number_that_json_lacks_refuses_its_transfer(world):
    transfers = [grant(float("nan"), key="a"), grant(key="b", metadata={"a": float("inf")})]
    response = await world.server.post("/v1/transfers/batch", content=json.dumps({"transfers": transfers}))
    assert [each["field"] for each in response.json()["results"]] == ["moves[0].amount", "metadata"]
    assert await world.balances("player:alice") == {}


async def test_a_batchs_own_key_cannot_be_used_for_other_transfers(world):
    first = await send(world.server, grant(key="a"), headers=keyed("payday"))
    repeat = await send(world.server, grant(key="a"), headers=keyed("payday"))
    assert "Idempotent-Replayed" not in first.headers
    assert repeat.headers["Idempotent-Replayed"] == "true"
    assert repeat.json()["results"] == [first.json()["results"][0] | {"replayed": True}]

    for others in ([grant(key="b")], [grant(5, key="a")], [grant(key="a"), grant(0, key="b")]):
        problem(await send(world.server, *others, headers=keyed("payday")), 422, "idempotency_conflict")
    assert await world.balances("player:alice") == {"coins": 100}


async def test_a_batch_travels_as_one_message(scripted):
    await send(scripted.client, grant(key="a"), grant(key="b"))
    assert [[call.key.key for call in message.calls] for message in scripted.messages] == [["a", "b"]]


@pytest.mark.parametrize("unknown", [Unavailable("No answer."), Failed("A fault.")])
async def test_one_unknown_outcome_makes_the_whole_answer_a_503(scripted, unknown):
    replies = {"a": Reply(Verdict.DONE, b'{"id":"1"}'), "b": Reply.refusing(unknown)}
    scripted.answer = lambda call: replies[call.key.key]
    problem(await send(scripted.client, grant(key="a"), grant(key="b")), 503, "unavailable")
