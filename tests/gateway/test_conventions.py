import pytest

from tallyhold_contracts.ledger import GetTransfer
from tallyhold_contracts.refusals import Failed, Forbidden, Invalid, NotFound, Refusal, Unavailable, Verdict
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.wire import Reply
from tallyhold_gateway.route import Access, Route
from tests.gateway.requests import grant, keyed, problem

GAME = "https://game.example"


@pytest.mark.parametrize(
    ("refusal", "status", "code"),
    [
        (Refusal("sold_out", "No.", needed=2**70), 409, "sold_out"),
        (Invalid("No.", needed=2**70), 422, "invalid"),
        (NotFound("No.", needed=2**70), 404, "not_found"),
        (Forbidden("No.", code="frozen", needed=2**70), 403, "frozen"),
        (Unavailable("No.", needed=2**70), 503, "unavailable"),
        (Failed("No.", needed=2**70), 500, "failed"),
    ],
)
async def test_a_refusal_becomes_a_problem_with_its_figures(scripted, refusal, status, code):
    scripted.answer = lambda call: Reply.refusing(refusal)
    response = await scripted.client.post("/v1/transfers", json=grant())
    body = problem(response, status, code)
    assert (body["detail"], body["needed"]) == ("No.", 2**70)
    assert ("Retry-After" in response.headers) == (status == 503)


async def test_an_answer_is_passed_on_byte_for_byte(scripted):
    scripted.answer = lambda call: Reply(Verdict.DONE, b'{ "supply" :99999999999999999999999 }')
    response = await scripted.client.get("/v1/assets/coins/flows")
    assert response.content == b'{ "supply" :99999999999999999999999 }'
    assert response.headers["Content-Type"] == "application/json"


async def test_an_unknown_route_or_method_is_a_problem(scripted):
    problem(await scripted.client.get("/v1/nothing"), 404, "not_found")
    response = await scripted.client.delete("/v1/transfers")
    problem(response, 405, "method_not_allowed")
    assert set(response.headers["Allow"].split(", ")) == {"GET", "POST", "OPTIONS"}


async def test_a_fault_in_the_gateway_is_logged_and_not_shown(scripted, monkeypatch, caplog):
    def fail(*arguments):
        raise RuntimeError("inner workings")

    monkeypatch.setattr(Caller, "send", fail)
    response = await scripted.client.get("/v1/accounts")
    problem(response, 500, "failed")
    assert "inner workings" not in response.text
    assert "inner workings" in caplog.text


async def test_a_route_of_a_service_that_is_not_enabled_says_so(scripted):
    response = await scripted.client.get("/v1/shop/offers", headers={"Tallyhold-Player": "alice"})
    assert "shop system is not on" in problem(response, 404, "not_enabled")["detail"]


async def test_a_stopped_service_is_named_and_its_requests_can_be_sent_again(world):
    assert (await world.anyone.get("/readyz")).status_code == 200
    await world.stop_service("ledger")

    assert (await world.anyone.get("/healthz")).status_code == 200
    assert problem(await world.anyone.get("/readyz"), 503, "unavailable")["services"] == ["ledger"]
    unknown = await world.server.post("/v1/transfers", json=grant(), headers=keyed("k"))
    problem(unknown, 503, "unavailable")
    assert int(unknown.headers["Retry-After"]) >= 1

    await world.start_service("ledger")
    assert (await world.anyone.get("/readyz")).status_code == 200
    assert (await world.server.post("/v1/transfers", json=grant(), headers=keyed("k"))).status_code == 201


async def test_a_list_comes_50_at_a_time_unless_asked(world):
    transfers = [grant(player=f"p{number:02}", key=str(number)) for number in range(51)]
    await world.server.post("/v1/transfers/batch", json={"transfers": transfers})

    first = (await world.server.get("/v1/accounts?prefix=player:")).json()
    rest = (
        await world.server.get("/v1/accounts", params={"prefix": "player:", "cursor": first["next"]})
    ).json()
    assert len(first["items"]) == 50
    assert rest == {"items": [{"account": "player:p50", "balances": {"coins": 100}}], "next": None}
    assert len((await world.server.get("/v1/accounts?prefix=player:&limit=500")).json()["items"]) == 51


@pytest.mark.parametrize("at", ["12:30:00Z", "14:30:00%2B02:00", "14:30:00+02:00", "07:30:00.000-05:00"])
async def test_a_time_is_taken_with_any_offset_even_if_its_plus_is_not_escaped(world, at):
    await world.grant("alice", coins=1)
    await world.advance(hours=1)
    await world.grant("alice", coins=10)
    response = await world.server.get(f"/v1/accounts/player:alice?at=2030-01-07T{at}")
    assert response.json()["balances"] == {"coins": 1}


async def test_a_query_that_looks_like_a_number_is_still_text(world):
    await world.server.post("/v1/transfers", json=grant(reference="007"), headers=keyed("true"))
    found = await world.server.get("/v1/transfers?reference=007&key=true")
    assert [transfer["reference"] for transfer in found.json()["items"]] == ["007"]


async def test_the_operator_moves_a_sandboxs_clock_and_any_caller_reads_it(world):
    for seconds, now in ((0, "2030-01-07T12:00:00Z"), (90, "2030-01-07T12:01:30Z")):
        response = await world.operator.post("/v1/sandbox/clock", json={"advance_seconds": seconds})
        assert (response.status_code, response.json()) == (200, {"now": now})
    problem(await world.operator.post("/v1/sandbox/clock", json={"advance_seconds": -1}), 422, "invalid")
    for client in (world.server, await world.signed_in("alice")):
        assert (await client.get("/v1/clock")).json() == {"now": "2030-01-07T12:01:30Z"}


async def test_a_page_of_a_configured_origin_may_call_and_read_the_headers_it_needs(make_world):
    world = await make_world(cors_origins=[f"{GAME}/"])
    needed = "authorization, content-type, idempotency-key"
    asking = {
        "Origin": GAME,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": needed,
    }
    preflight = await world.anyone.options("/v1/transfers", headers=asking)
    assert preflight.is_success
    assert preflight.headers["Access-Control-Allow-Origin"] == GAME
    assert preflight.headers["Access-Control-Allow-Headers"] == needed
    assert "POST" in preflight.headers["Access-Control-Allow-Methods"]

    error = await world.anyone.get("/v1/me/wallet", headers={"Origin": GAME})
    assert (error.status_code, error.headers["Access-Control-Allow-Origin"]) == (401, GAME)
    assert error.headers["Access-Control-Expose-Headers"] == "Idempotent-Replayed, Retry-After"
    assert error.headers["Vary"] == "Origin"


@pytest.mark.parametrize(
    ("origins", "allowed"), [((), None), (["https://other.example"], None), (["*"], "*")]
)
async def test_other_origins_are_let_in_only_by_a_wildcard(make_world, origins, allowed):
    world = await make_world(cors_origins=origins)
    response = await world.anyone.get("/healthz", headers={"Origin": GAME})
    assert response.headers.get("Access-Control-Allow-Origin") == allowed


def test_a_route_cannot_name_a_field_that_its_command_lacks():
    with pytest.raises(ValueError, match="no field of GetTransfer"):
        Route("GET", "/v1/transfers/{number}", Access.SERVER, GetTransfer)
