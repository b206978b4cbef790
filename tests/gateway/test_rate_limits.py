import pytest

from tallyhold_gateway import tables
from tallyhold_gateway.problems import Problem
from tallyhold_gateway.rate_limit import RateLimit
from tallyhold_gateway.settings import GatewaySettings
from tests.gateway.conftest import SECRETS
from tests.gateway.requests import problem

NO_REFILL = 1 / 4096


def allowed(limit, caller, tries):
    count = 0
    for _ in range(tries):
        try:
            limit.take(caller)
        except Problem:
            continue
        count += 1
    return count


def test_a_player_gets_a_burst_of_200_and_then_50_a_second():
    settings, now = GatewaySettings(**SECRETS), 0
    limit = RateLimit(settings.player_requests_per_second, settings.player_burst, lambda: now)
    assert allowed(limit, "alice", 1000) == 200
    now = 1
    assert allowed(limit, "alice", 1000) == 50
    now = 1.5
    assert allowed(limit, "alice", 1000) == 25
    now = 3600
    assert allowed(limit, "alice", 1000) == 200


def test_a_crowd_makes_the_limit_forget_the_quiet_and_not_the_busy(monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 10)
    limit = RateLimit(1, 1, lambda: 0)
    limit.take("quiet")
    limit.take("busy")
    for passer in range(20):
        limit.take(str(passer))
        assert allowed(limit, "busy", 1) == 0
    assert allowed(limit, "quiet", 1) == 1


async def test_a_player_past_the_limit_is_told_when_to_come_back(make_world):
    world = await make_world(player_burst=2, player_requests_per_second=NO_REFILL)
    alice, bob = await world.signed_in("alice"), await world.signed_in("bob")
    assert [(await alice.get("/v1/me/wallet")).status_code for _ in range(2)] == [200, 200]

    refused = await (await world.signed_in("alice")).get("/v1/me/wallet")
    problem(refused, 429, "rate_limited")
    assert 3900 < int(refused.headers["Retry-After"]) <= 4096
    assert (await bob.get("/v1/me/wallet")).status_code == 200
    assert (await world.acting_for("alice").get("/v1/me/wallet")).status_code == 200


async def test_keys_have_no_limit_by_default(scripted):
    assert {(await scripted.client.get("/v1/accounts")).status_code for _ in range(400)} == {200}


async def test_keys_can_be_given_a_limit(make_world):
    world = await make_world(key_burst=1, key_requests_per_second=NO_REFILL)
    assert [(await world.server.get("/v1/accounts")).status_code for _ in range(2)] == [200, 429]


@pytest.mark.parametrize(("trusted_proxies", "statuses"), [(0, [201, 429, 429]), (1, [201, 429, 201])])
async def test_guest_sign_ins_are_limited_by_an_address_that_a_client_cannot_choose(
    make_world, trusted_proxies, statuses
):
    world = await make_world(
        allow_guests=True, guest_burst=1, guest_sign_ins_per_second=NO_REFILL, trusted_proxies=trusted_proxies
    )
    responses = [
        await world.anyone.post(
            "/v1/tokens/guest", json={"device_secret": hops * 2}, headers={"X-Forwarded-For": hops}
        )
        for hops in ("192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2")
    ]
    assert [response.status_code for response in responses] == statuses


@pytest.mark.parametrize("trusted_proxies", [0, 1])
async def test_a_forwarded_header_is_not_read(make_world, trusted_proxies):
    world = await make_world(allow_guests=True, trusted_proxies=trusted_proxies)
    hidden_port = {"Forwarded": 'for="192.0.2.1:_hidden"'}
    guest = await world.anyone.post("/v1/tokens/guest", json={"device_secret": "s" * 16}, headers=hidden_port)
    assert guest.status_code == 201
    assert (
        await world.client(guest.json()["token"]).get("/v1/clock", headers=hidden_port)
    ).status_code == 200
