"""Whose a request key is and how it is spelt, now and in what release 0.1 stored."""

import asyncio
import contextlib
from functools import partial

import msgspec
import pytest

from tallyhold_core.runtime.serving import intake
from tallyhold_core.storage.world import open_world
from tests.gateway.requests import grant, keyed, problem
from tests.support.shopping import NO_SALE, catalog, cosmetic, lines, until_paying, wallet
from tests.support.world import ok

REPLAYED = "Idempotent-Replayed"
SPELLINGS = [("abc", '"abc"'), ('a"b\\c', r'"a\"b\\c"'), ("k" * 200, f'"{"k" * 200}"')]
EITHER_ORDER = [*SPELLINGS, *(pair[::-1] for pair in SPELLINGS), ('"abc"', r'"\"abc\""')]


@pytest.fixture(autouse=True)
def _made_by_0_1(request, monkeypatch):
    async def open_as_old(*arguments):
        return msgspec.structs.replace(await open_world(*arguments), has_keys_of_0_1=True)

    if "as_in_0_1" in request.fixturenames:
        monkeypatch.setattr("tests.support.world.open_world", open_as_old)


@pytest.fixture
async def shop(make_world):
    world = await make_world(rules=NO_SALE | {"catalog.csv": catalog(hat=cosmetic(100))})
    await world.grant("alice", coins=500)
    return world


@pytest.fixture
def as_in_0_1(monkeypatch):
    """It stored every key just as the gateway sent it."""

    @contextlib.contextmanager
    def patched():
        with monkeypatch.context() as patch:
            patch.setattr(intake, "forms_of", lambda sent, *_: (sent, (sent.stored(),)))
            yield

    return patched


def buy(caller, key, **quantities):
    return caller.post("/v1/shop/purchases", json={"lines": lines(**quantities)}, headers=keyed(key))


def transfer(world, key, amount=100):
    return world.server.post("/v1/transfers", json=grant(amount, "bob"), headers=keyed(key))


def is_repeat(response, first):
    return (response.headers.get(REPLAYED), response.content) == ("true", first.content)


async def test_a_token_can_neither_spend_nor_read_a_key_of_the_games_server(shop):
    token, server = await shop.signed_in("alice"), shop.acting_for("alice")
    refusal = await buy(token, "order-1", hat=99)
    problem(refusal, 409, "insufficient_funds")

    bought = await buy(server, "order-1", hat=1)
    assert (bought.status_code, await wallet(shop, "alice")) == (201, {"coins": 400, "hat": 1})
    assert is_repeat(await buy(token, "order-1", hat=99), refusal)
    assert is_repeat(await buy(server, "order-1", hat=1), bought)

    ok(await buy(server, "order-2", hat=1))
    ok(await buy(token, "order-2", hat=2))
    assert await wallet(shop, "alice") == {"coins": 100, "hat": 4}


async def test_a_players_tokens_share_a_scope_and_so_do_the_keys_that_act_for_the_player(shop):
    operator = shop.client(shop.settings.operator_key, **{"Tallyhold-Player": "alice"})
    tokens = await shop.signed_in("alice"), await shop.signed_in("alice")
    for one, other in (tokens, (shop.acting_for("alice"), operator)):
        first = await buy(one, "order-1", hat=1)
        assert is_repeat(await buy(other, "order-1", hat=1), first)
    assert await wallet(shop, "alice") == {"coins": 300, "hat": 2}


async def test_spaces_in_ids_do_not_let_one_player_spend_anothers_key(world):
    for member, caller in (("a b", "c"), ("a", "b c")):
        token = await world.signed_in(caller)
        response = await token.delete(f"/v1/guilds/none/members/{member}", headers=keyed("k"))
        assert (response.status_code, response.headers.get(REPLAYED)) == (404, None)


async def test_a_quoted_key_and_the_bare_one_are_one_key(world):
    for number, pair in enumerate(EITHER_ORDER):
        one, other = (key.replace("a", str(number), 1).replace("k", str(number), 1) for key in pair)
        first = await transfer(world, one)
        assert is_repeat(await transfer(world, other), first)
        problem(await transfer(world, other, amount=1), 422, "idempotency_conflict")
        for key in filter(lambda key: len(key) <= 200, (one, other)):
            found = ok(await world.server.get("/v1/transfers", params={"key": key}))["items"]
            assert [each["id"] for each in found] == [first.json()["id"]]
    assert await wallet(world, "bob") == {"coins": 100 * len(EITHER_ORDER)}


def with_two_slashes(caller, path, body, key):
    """As a client does whose base URL ends in a slash."""
    return caller.post(caller.base_url.copy_with(raw_path=f"/{path}".encode()), json=body, headers=keyed(key))


async def test_a_path_that_begins_with_two_slashes_has_the_same_keys(shop):
    alice = shop.acting_for("alice")
    granted, bought = await transfer(shop, "k"), await buy(alice, "k", hat=1)

    assert is_repeat(await with_two_slashes(shop.server, "/v1/transfers", grant(100, "bob"), "k"), granted)
    assert is_repeat(
        await with_two_slashes(alice, "/v1/shop/purchases", {"lines": lines(hat=1)}, "k"), bought
    )


async def test_what_0_1_stored_under_two_slashes_is_still_a_repeat(world, as_in_0_1):
    send = partial(with_two_slashes, world.server, "/v1/transfers", grant(100, "bob"))
    with as_in_0_1():
        first = await send("k")
    assert is_repeat(await send("k"), first)
    assert is_repeat(await send('"k"'), first)


async def test_both_spellings_at_once_and_in_a_batch_pay_once(world):
    batch = {"transfers": [grant(100, "bob", key=key) for key in ('"abc"', "abc")]}
    sends = [
        transfer(world, "abc"),
        transfer(world, '"abc"'),
        world.server.post("/v1/transfers/batch", json=batch),
    ]
    assert all(response.is_success for response in await asyncio.gather(*sends))
    assert await wallet(world, "bob") == {"coins": 100}


async def test_quotes_do_not_count_towards_a_keys_length_and_stray_ones_are_part_of_it(world):
    problem(await transfer(world, f'"{"k" * 201}"'), 422, "invalid")
    for key in ("abc", '"abc', 'abc"', '"a"bc"'):
        assert REPLAYED not in (await transfer(world, key)).headers


@pytest.mark.parametrize("stored", SPELLINGS[1])
async def test_what_0_1_stored_is_a_repeat_in_either_spelling_and_from_either_caller(shop, as_in_0_1, stored):
    callers = await shop.signed_in("alice"), shop.acting_for("alice")
    with as_in_0_1():
        bought, granted = await buy(callers[0], stored, hat=1), await transfer(shop, stored)

    for key in SPELLINGS[1]:
        assert is_repeat(await transfer(shop, key), granted)
        assert ok(await shop.server.get("/v1/transfers", params={"key": key}))["items"] == [granted.json()]
        for caller in callers:
            assert is_repeat(await buy(caller, key, hat=1), bought)
            problem(await buy(caller, key, hat=2), 422, "idempotency_conflict")
    assert await wallet(shop, "alice") == {"coins": 400, "hat": 1}
    assert await wallet(shop, "bob") == {"coins": 100}


@pytest.mark.parametrize("amounts", [(100, 100), (100, 7)])
async def test_where_0_1_took_the_spellings_for_two_keys_each_keeps_its_answer(world, as_in_0_1, amounts):
    requests = list(zip(SPELLINGS[0], amounts, strict=True))
    with as_in_0_1():
        firsts = [await transfer(world, *request) for request in requests]
    for request, first in zip(requests, firsts, strict=True):
        assert is_repeat(await transfer(world, *request), first)


async def test_a_purchase_that_0_1_left_half_paid_is_waited_for_and_not_made_again(shop, as_in_0_1):
    token = await shop.signed_in("alice")
    await shop.stop_service("ledger")
    with as_in_0_1():
        lost = asyncio.create_task(buy(token, '"order-1"', hat=1))
        await until_paying(shop, "shop")
    await shop.hosts.pop("shop").kill()
    assert (await lost).status_code == 503
    await shop.start_service("shop")

    again = asyncio.create_task(buy(token, "order-1", hat=1))
    ok(await token.get("/v1/shop/offers"))
    await shop.start_service("ledger")

    assert (await again).headers[REPLAYED] == "true"
    assert await wallet(shop, "alice") == {"coins": 400, "hat": 1}
