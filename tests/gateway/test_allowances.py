"""What a token can make the world store is bounded, and is reckoned no lower than it really is."""

import asyncio
import contextlib
import itertools

import pytest

from tallyhold_core.bus.wakeups import Wakeups
from tallyhold_gateway.allowances import Allowances
from tallyhold_gateway.settings import GatewaySettings
from tests.gateway.conftest import SECRETS
from tests.gateway.requests import bearer, keyed, problem
from tests.kingdom.missions import MISSIONS, in_virtual_time, start
from tests.support.shopping import NO_SALE, catalog, cosmetic, lines
from tests.support.streaming import Gateway
from tests.support.world import ok

MIB = 2**20
ITEMS = [f"hat_{number}_{'x' * 50}" for number in range(128)]


async def refusals(token, number):
    key = f"{number}{'🐺' * 195}".encode()
    return [await token.post("/v1/shop/cart/checkout", headers={b"Idempotency-Key": key})]


async def carts(token, number):
    return [await token.put("/v1/shop/cart", json={"lines": lines(**dict.fromkeys(ITEMS, number + 1))})]


async def purchases(token, number):
    return [await token.post("/v1/shop/purchases", json={"lines": lines(**dict.fromkeys(ITEMS, 1))})]


async def small_purchases(token, number):
    return [await token.post("/v1/shop/purchases", json={"lines": lines(**{ITEMS[0]: 1})})]


async def saves(token, number):
    started = await token.post(MISSIONS, json={"level": "demo_3", "paused": True})
    if started.is_error:
        return [started]
    return [started, await token.post(f"{MISSIONS}/{started.json()['id']}/orders", json={"type": "abandon"})]


async def with_hats(make_world, **options):
    rules = NO_SALE | {"catalog.csv": catalog(**dict.fromkeys(ITEMS, cosmetic(1)))}
    world = await make_world(rules=rules, player_burst=10**6, **options)
    await world.grant("alice", coins=10**9)
    return world


async def until_limited(token, play, most=100):
    for number in range(most):
        if (last := (await play(token, number))[-1]).status_code == 429:
            return last
    raise AssertionError(f"{play.__name__} met no limit")


def test_by_default_a_player_has_64_mib_at_once_and_256_mib_a_day():
    now = 0
    allowances = Allowances(GatewaySettings(**SECRETS), lambda: now)
    allowances.charge("alice", 64 * MIB - 1)
    assert allowances.wait_seconds("alice") == 0
    allowances.charge("alice", 256 * MIB)
    assert (allowances.wait_seconds("alice"), allowances.wait_seconds("bob")) == (86_400, 0)
    now = 86_400
    assert allowances.wait_seconds("alice") == 0


@pytest.mark.parametrize("play", [refusals, carts, saves])
async def test_a_token_that_has_had_too_much_stored_must_wait_and_nobody_else(make_world, play):
    world = await with_hats(make_world, max_player_bytes_per_day=200_000)
    limited = await until_limited(await world.signed_in("alice"), play)

    assert "too much stored" in problem(limited, 429, "rate_limited")["detail"]
    assert int(limited.headers["Retry-After"]) > 0
    problem((await play(await world.signed_in("alice"), 0))[0], 429, "rate_limited")
    for other in (await world.signed_in("bob"), world.acting_for("alice")):
        assert (await play(other, 0))[0].status_code != 429


async def test_reads_repeats_and_a_keys_requests_cost_a_player_nothing(make_world):
    world = await with_hats(make_world, max_player_bytes_per_day=8000)
    token = await world.signed_in("alice")
    for number in range(10):
        ok((await carts(world.acting_for("alice"), number))[0])
        ok(await token.get("/v1/shop/cart"))
        problem(
            await token.post("/v1/shop/cart/checkout", json={"max_total": {"coins": 1}}, headers=keyed("k")),
            409,
            "price_changed",
        )


async def test_new_guests_draw_on_one_allowance_for_their_address(make_world):
    world = await with_hats(make_world, allow_guests=True, trusted_proxies=1, max_guest_bytes_per_day=800_000)
    numbers = itertools.count()

    async def new_guest_saves_a_cart(address):
        at = {"X-Forwarded-For": address}
        secret = {"device_secret": f"{next(numbers):016}"}
        signed_in = await world.anyone.post("/v1/tokens/guest", json=secret, headers=at)
        if signed_in.is_error:
            return signed_in.status_code
        return (await carts(world.client(signed_in.json()["token"], **at), 0))[0].status_code

    # A cart of 128 lines is reckoned at about 130,000 bytes, and the address has 200,000 at once.
    household = ["2001:db8::1", "2001:db8::2", "[2001:db8::3]:4711"]
    assert [await new_guest_saves_a_cart(each) for each in household] == [200, 200, 429]
    assert await new_guest_saves_a_cart("2001:db8:0:1::1") == 200
    alice = await world.signed_in("alice")
    ok(await alice.get("/v1/shop/cart", headers={"X-Forwarded-For": household[0]}))


async def test_every_gateway_counts_what_any_let_through_and_ends_the_players_streams(make_world):
    world = await with_hats(make_world, max_player_bytes_per_day=200_000, stream_keep_alive_seconds=0.05)
    token = ok(await world.server.post("/v1/tokens", json={"player": "alice"}))["token"]
    async with Gateway.open(world.dependencies.bus, world.settings) as other:
        stream = await other.listen("/v1/me/inbox/stream", bearer(token))
        await until_limited(world.client(token), carts)
        problem(await other.get("/v1/me/wallet", bearer(token)), 429, "rate_limited")
        assert await stream.rest() == []


@contextlib.asynccontextmanager
async def bills_of(world):
    bills = []
    async with Wakeups.open(world.dependencies.bus) as wakeups:
        wakeups.on_bill.append(lambda player, size: bills.append(size) if player == "alice" else None)
        yield bills


async def bytes_in(world):
    await world.advance(seconds=0)
    await world.restart()  # So that the caches are saved.

    def count(session):
        names = ("page_count", "freelist_count", "page_size")
        pages, free, size = (session.run(f"PRAGMA {name}")[0][0] for name in names)
        return (pages - free) * size

    return await world.database.read(count)


async def compare_bills_with_growth(world, play, times):
    token, before = await world.signed_in("alice"), await bytes_in(world)
    async with bills_of(world) as bills:
        for number in range(times):
            assert (await play(token, number))[-1].status_code < 422
        grown = await bytes_in(world) - before
    print(play.__name__, grown, sum(bills))
    assert grown <= sum(bills) <= 6 * grown


@pytest.mark.parametrize(
    ("play", "times"), [(refusals, 50), (carts, 10), (purchases, 5), (small_purchases, 100), (saves, 10)]
)
async def test_a_bill_is_one_to_six_times_what_the_database_grows_by(make_world, play, times):
    world = await with_hats(make_world)
    await play(await world.signed_in("alice"), 1000)  # The first mission also stores the rules, for everyone.
    await compare_bills_with_growth(world, play, times)


@in_virtual_time()
async def test_a_mission_that_runs_by_itself_is_billed_too(world, monkeypatch):
    mission = await start(world, paused=False, seed=1)

    async def watch(token, number):
        await asyncio.sleep(60)
        return [await token.get(mission.path)]

    await compare_bills_with_growth(world, watch, 15)
