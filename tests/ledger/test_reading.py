import base64

import pytest

from tallyhold_ledger import search
from tests.ledger.orders import as_service, move, post, transfer
from tests.support.world import every_page, ok, refused

ALICE, BOB, MINT = "player:alice", "player:bob", "world:mint"
NOON, ONE, TWO = "2030-01-07T12:00:00Z", "2030-01-07T13:00:00Z", "2030-01-07T14:00:00Z"


async def play(world):
    """Positions 1 and 2 are at noon, 3 and 4 at one o'clock, and 5 at two."""
    made = [
        await transfer(world, move(MINT, ALICE, 100), move(MINT, ALICE, 3, "gold"), reason="quest", key="k1")
    ]
    made.append(await transfer(world, move(MINT, BOB, 50), reason="quest", reference="q-1"))
    await world.advance(hours=1)
    made.append(await transfer(world, move(ALICE, BOB, 30), move(ALICE, "world:tax", 3), reference="lot-1"))
    made.append(await as_service(world, "shop", move(ALICE, BOB, 3, "gold")))
    await world.advance(hours=1)
    made.append(ok(await post(world.operator, move(BOB, MINT, 20), reason="fine", reference="lot-1")))
    return made


@pytest.fixture
async def played(world):
    await play(world)
    return world


@pytest.mark.rule("LED-9")
async def test_an_account_can_be_read_at_any_past_time_and_line_by_line(make_world, database_url):
    world = await make_world(database_url=database_url)
    made = await play(world)

    for at, balances in {
        "0001-01-01T00:00:00Z": {},
        "2030-01-07T11:59:59.999999Z": {},
        NOON: {"coins": 100, "gold": 3},
        "2030-01-07T14:59:59.999999+02:00": {"coins": 100, "gold": 3},
        ONE: {"coins": 67},
        "9999-12-31T23:59:59.999999Z": {"coins": 67},
    }.items():
        answer = ok(await world.server.get(f"/v1/accounts/{ALICE}", params={"at": at}))
        assert answer == {"account": ALICE, "balances": balances}, at

    lines = await every_page(world.server, f"/v1/accounts/{ALICE}/history", limit=2)
    assert [(x["position"], x["counterparty"], x["asset"], x["change"], x["balance"]) for x in lines] == [
        (4, BOB, "gold", -3, 0),
        (3, "world:tax", "coins", -3, 67),
        (3, BOB, "coins", -30, 70),
        (1, MINT, "gold", 3, 3),
        (1, MINT, "coins", 100, 100),
    ]
    about = {"transfer": made[2]["id"], "at": ONE, "reason": "trade", "reference": "lot-1"}
    assert about.items() <= lines[1].items()
    actors = [each["actor"] for each in await every_page(world.server, "/v1/transfers")]
    assert actors == ["operator", "service:shop", "server", "server", "server"]


async def test_history_is_filtered_by_asset_and_period(played):
    for query, positions in [
        ({"asset": "gold"}, [4]),
        ({"asset": "cash"}, []),
        ({"since": ONE}, [5, 4, 3]),
        ({"until": ONE}, [2]),
        ({"since": ONE, "until": TWO, "asset": "coins"}, [3]),
        ({"since": TWO, "until": ONE}, []),
    ]:
        lines = await every_page(played.server, f"/v1/accounts/{BOB}/history", limit=1, **query)
        assert [line["position"] for line in lines] == positions, query


async def test_transfers_are_found_by_any_mix_of_filters_newest_first(played):
    for query, positions in [
        ({}, [5, 4, 3, 2, 1]),
        ({"key": "k1"}, [1]),
        ({"key": "k1", "since": ONE}, []),
        ({"key": "k1", "reason": "fine"}, []),
        ({"key": "unused"}, []),
        ({"reason": "quest"}, [2, 1]),
        ({"reason": "ques"}, []),
        ({"reference": "lot-1"}, [5, 3]),
        ({"reference": "lot-1", "account": ALICE}, [3]),
        ({"account": ALICE}, [4, 3, 1]),
        ({"account": BOB, "asset": "gold"}, [4]),
        ({"account": BOB, "reason": "trade"}, [4, 3]),
        ({"asset": "gold"}, [4, 1]),
        ({"asset": "gold", "reason": "quest"}, [1]),
        ({"since": ONE}, [5, 4, 3]),
        ({"until": ONE}, [2, 1]),
        ({"since": ONE, "until": TWO, "asset": "coins"}, [3]),
        ({"since": TWO, "until": ONE}, []),
    ]:
        for limit in (1, 50):
            found = await every_page(played.server, "/v1/transfers", limit=limit, **query)
            assert [each["position"] for each in found] == positions, query


async def test_a_move_of_nothing_is_not_among_an_accounts_transfers_whatever_the_other_filters(world):
    await transfer(world, move(ALICE, BOB, 5, up_to=True), reference="r", key="k")

    for query in ({}, {"reference": "r"}, {"key": "k"}):
        assert await every_page(world.server, "/v1/transfers", account=ALICE, **query) == []
    assert len(await every_page(world.server, "/v1/transfers", reference="r")) == 1


async def test_a_search_that_tries_too_many_ends_its_page_short_and_goes_on(world, monkeypatch):
    monkeypatch.setattr(search, "MAX_TRIED", 4)
    for reason in ["rare", *["common"] * 12]:
        await transfer(world, move(MINT, ALICE, 1), reason=reason)
    query = {"account": ALICE, "reason": "rare", "limit": 1}

    first = ok(await world.server.get("/v1/transfers", params=query))

    assert first["items"] == []
    assert [each["position"] for each in await every_page(world.server, "/v1/transfers", **query)] == [1]


async def test_an_id_that_was_never_given_out_is_not_found(played):
    for unknown in ("1", "1-00", "0-00", "6-00", "x", "9" * 18, "9" * 64):
        refused(await played.server.get(f"/v1/transfers/{unknown}"), 404, "not_found")


async def test_accounts_are_listed_by_name_under_a_prefix_without_the_empty_ones(world):
    for player in ("b", "ab", "a", "a|z", "gone", "B"):
        await world.grant(player, coins=1)
    await transfer(world, move("player:gone", "guild:g", 1))

    async def names(**query):
        return [each["account"] for each in await every_page(world.server, "/v1/accounts", limit=2, **query)]

    players = ["player:B", "player:a", "player:ab", "player:a|z", "player:b"]
    assert await names() == ["guild:g", *players, "world:grants"]
    assert await names(prefix="player:a") == players[1:4]
    assert await names(prefix="player:_") == []


async def test_a_wallet_is_the_players_own_account_and_what_is_held_for_them(played):
    await played.grant("alice", weapon_1=1)
    alice = await played.signed_in("alice")
    ok(await alice.put("/v1/me/equipment/weapon", json={"item": "weapon_1"}))

    assert ok(await alice.get("/v1/me/wallet")) == {
        "account": ALICE,
        "balances": {"coins": 67},
        "held": [{"asset": "weapon_1", "amount": 1, "kind": "worn", "reference": "weapon"}],
    }
    assert ok(await alice.get("/v1/me/wallet", params={"at": NOON}))["balances"] == {"coins": 100, "gold": 3}
    history = await every_page(played.server, f"/v1/accounts/{ALICE}/history")
    assert await every_page(alice, "/v1/me/wallet/history", limit=3) == history
    refused(await alice.get("/v1/me/wallet/history", params={"account": BOB}), 422, "invalid")
    refused(await alice.get(f"/v1/accounts/{BOB}"), 403, "forbidden")

    ok(await alice.delete("/v1/me/equipment/weapon"))
    assert ok(await alice.get("/v1/me/wallet"))["held"] == []


async def test_the_richest_are_players_only_ranked_across_pages(world):
    for player, coins in {"ann": 5, "bo": 900, "cy": 70, "di": 70, "ed": 1000}.items():
        await world.grant(player, coins=coins)
    ann = world.acting_for("ann")
    assert ok(await ann.get("/v1/assets/coins/top"))["items"][0]["player"] == "ed"
    await transfer(world, move("player:ed", "guild:rich", 1000))

    ranks = await every_page(ann, "/v1/assets/coins/top", limit=3)

    assert [(rank["rank"], rank["player"], rank["balance"]) for rank in ranks] == [
        (1, "bo", 900),
        (2, "cy", 70),
        (3, "di", 70),
        (4, "ann", 5),
    ]
    assert await every_page(ann, "/v1/assets/gold/top") == []
    refused(await ann.get("/v1/assets/gems/top"), 404, "not_found")


@pytest.mark.rule("LED-13")
async def test_an_asset_reports_its_supply_and_its_flows_by_reason_and_by_hour(played):
    await transfer(played, move(MINT, "world:other", 999), reason="bookkeeping")
    await played.advance(minutes=59)
    await transfer(played, move(BOB, MINT, 5), move(MINT, BOB, 1), reason="fine")
    hours = [
        {"hour": TWO, "reason": "fine", "entered": 1, "left": 25},
        {"hour": ONE, "reason": "trade", "entered": 0, "left": 3},
        {"hour": NOON, "reason": "quest", "entered": 150, "left": 0},
    ]

    async def flows(asset="coins", **query):
        return ok(await played.operator.get(f"/v1/assets/{asset}/flows", params=query))

    assert await flows() == {
        "asset": "coins",
        "supply": 123,
        "entered": 151,
        "left": 28,
        "by_reason": [
            {"reason": "fine", "entered": 1, "left": 25},
            {"reason": "quest", "entered": 150, "left": 0},
            {"reason": "trade", "entered": 0, "left": 3},
        ],
        "by_hour": hours,
        "next": None,
    }
    assert (await flows(since="2030-01-07T13:30:00Z", until=TWO))["by_hour"] == hours[1:2]
    assert (await flows(until="2030-01-07T13:00:01Z"))["by_hour"] == hours[1:]
    first = await flows(limit=2)
    assert first["by_hour"] + (await flows(cursor=first["next"]))["by_hour"] == hours
    assert [(await flows(asset))["supply"] for asset in ("gold", "cash")] == [3, 0]
    refused(await played.operator.get("/v1/assets/gems/flows"), 404, "not_found")
    refused(await played.server.get("/v1/assets/coins/flows"), 403, "forbidden")


async def test_a_page_is_not_shifted_by_transfers_made_since_the_one_before(played):
    for path, rest in (("/v1/transfers", [3, 2, 1]), (f"/v1/accounts/{BOB}/history", [5, 4, 3, 2])):
        first = ok(await played.server.get(path, params={"limit": 2 if len(rest) == 3 else 1}))
        await transfer(played, move(MINT, BOB, 1))
        later = await every_page(played.server, path, cursor=first["next"])
        assert [each["position"] for each in later] == rest


@pytest.mark.parametrize("path", ["/v1/transfers", "/v1/accounts", f"/v1/accounts/{ALICE}/history"])
async def test_a_cursor_that_this_list_did_not_give_is_refused(played, path):
    cursor = ok(await played.server.get(path, params={"limit": 1}))["next"]
    altered = base64.urlsafe_b64encode(base64.urlsafe_b64decode(cursor + "==") + b"0").decode()
    another_lists = ok(await played.server.get(f"/v1/accounts/{BOB}/history", params={"limit": 1}))["next"]
    other_filter = {"prefix": "player:"} if path == "/v1/accounts" else {"asset": "gold"}

    for forged in ("x", "é", "1", cursor[:-2], altered, another_lists):
        refused(await played.server.get(path, params={"cursor": forged}), 422, "invalid")
    refused(await played.server.get(path, params={"cursor": cursor} | other_filter), 422, "invalid")
    await played.restart()
    assert ok(await played.server.get(path, params={"cursor": cursor}))["items"]


async def test_a_page_holds_50_unless_asked_for_up_to_500(world):
    await transfer(world, *[move(MINT, ALICE, 1)] * 256)
    await transfer(world, *[move(MINT, ALICE, 1)] * 256)
    path = f"/v1/accounts/{ALICE}/history"

    assert len(ok(await world.server.get(path))["items"]) == 50
    assert len(ok(await world.server.get(path, params={"limit": 500}))["items"]) == 500
    refused(await world.server.get(path, params={"limit": 501}), 422, "invalid")
    assert [line["balance"] for line in await every_page(world.server, path, limit=200)] == [
        *range(512, 0, -1)
    ]
