import asyncio
import json

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import Reply
from tests.gateway.requests import grant, keyed, problem, spend

REPLAYED = "Idempotent-Replayed"


async def test_a_repeat_gets_the_first_answer_from_either_key(world):
    first = await world.server.post("/v1/transfers", json=grant(), headers=keyed("k" * 200))
    repeat = await world.operator.post("/v1/transfers", json=grant(), headers=keyed("k" * 200))
    assert (first.status_code, first.headers.get(REPLAYED)) == (201, None)
    assert (repeat.status_code, repeat.headers.get(REPLAYED), repeat.content) == (201, "true", first.content)
    assert await world.balances("player:alice") == {"coins": 100}


async def test_a_repeat_of_a_running_request_waits_for_it(world):
    sends = [world.server.post("/v1/transfers", json=grant(), headers=keyed("k")) for _ in range(5)]
    responses = await asyncio.gather(*sends)
    assert {(response.status_code, response.content) for response in responses} == {
        (201, responses[0].content)
    }
    assert sum(REPLAYED in response.headers for response in responses) == 4
    assert await world.balances("player:alice") == {"coins": 100}


async def test_a_refusal_is_repeated_too(world):
    first = await world.server.post("/v1/transfers", json=spend(50), headers=keyed("k"))
    await world.grant("alice", coins=100)
    repeat = await world.server.post("/v1/transfers", json=spend(50), headers=keyed("k"))
    assert problem(repeat, 409, "insufficient_funds") == first.json()
    assert repeat.headers[REPLAYED] == "true"


async def test_the_same_key_with_another_body_is_a_conflict(world):
    await world.server.post("/v1/transfers", json=grant(100), headers=keyed("k"))
    other = await world.server.post("/v1/transfers", json=grant(101), headers=keyed("k"))
    problem(other, 422, "idempotency_conflict")
    assert await world.balances("player:alice") == {"coins": 100}


async def test_spacing_and_the_order_of_fields_do_not_make_another_body(world):
    await world.server.post("/v1/transfers", json=grant(), headers=keyed("k"))
    respelt = json.dumps(grant(), indent=2, sort_keys=True)
    repeat = await world.server.post("/v1/transfers", content=respelt, headers=keyed("k"))
    assert (repeat.status_code, repeat.headers[REPLAYED]) == (201, "true")


async def test_without_a_key_each_request_is_new_across_restarts_too(world):
    await world.server.post("/v1/transfers", json=grant())
    await world.server.post("/v1/transfers", json=grant())
    await world.restart()
    await world.server.post("/v1/transfers", json=grant())
    assert await world.balances("player:alice") == {"coins": 300}


async def test_a_write_without_a_key_is_protected_on_the_bus_but_never_called_a_replay(scripted):
    scripted.answer = lambda call: Reply(Verdict.DONE, b"{}", replayed=True)
    responses = [await scripted.client.post("/v1/transfers", json=grant()) for _ in range(2)]
    assert len({call.key.key for call in scripted.calls}) == 2
    assert not any(REPLAYED in response.headers for response in responses)


async def test_a_read_carries_no_key(scripted):
    await scripted.client.get("/v1/accounts", headers=keyed("k"))
    assert [call.key for call in scripted.calls] == [None]


async def test_a_key_is_scoped_to_its_path(world):
    for _ in range(2):
        made = (await world.server.post("/v1/transfers", json=grant())).json()
        url = f"/v1/transfers/{made['id']}/reversal"
        response = await world.operator.post(url, json={"note": "Paid in error"}, headers=keyed("k"))
        assert (response.status_code, response.json()["reverses"]) == (201, made["id"])
    assert await world.balances("player:alice") == {}


async def test_a_key_is_scoped_to_the_player_acted_for(world):
    callers = [await world.signed_in("alice"), await world.signed_in("bob"), await world.signed_in("alice")]
    responses = [await caller.delete("/v1/shop/cart", headers=keyed("k")) for caller in callers]
    assert [response.is_success for response in responses] == [True] * 3
    assert [REPLAYED in response.headers for response in responses] == [False, False, True]


async def test_naming_a_player_does_not_give_a_transfer_another_space_of_keys(world):
    await world.server.post("/v1/transfers", json=grant(), headers=keyed("k"))
    await world.acting_for("bob").post("/v1/transfers", json=grant(), headers=keyed("k"))
    assert await world.balances("player:alice") == {"coins": 100}


async def test_a_dry_run_moves_nothing_and_spends_no_key(world):
    preview = await world.server.post("/v1/transfers?dry_run=true", json=grant(7), headers=keyed("k"))
    assert (preview.status_code, preview.json()["balances_after"]) == (200, {"player:alice": {"coins": 7}})
    overdraft = await world.server.post("/v1/transfers?dry_run=true", json=spend(1), headers=keyed("k"))
    problem(overdraft, 409, "insufficient_funds")

    real = await world.server.post("/v1/transfers?dry_run=false", json=grant(100), headers=keyed("k"))
    assert (real.status_code, real.headers.get(REPLAYED)) == (201, None)
    assert await world.balances("player:alice") == {"coins": 100}
