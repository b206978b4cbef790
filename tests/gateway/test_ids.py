"""The ids of players and assets stay text, and stay apart, wherever they travel."""

import csv
import io
from urllib.parse import quote

import httpx
import pytest

from tallyhold_client import AsyncClient
from tallyhold_core.transfer_csv import HEADER, csv_of
from tests.auction.trading import listed
from tests.gateway.requests import problem
from tests.support.world import SERVER_KEY, World, every_page, ok

pytestmark = pytest.mark.rule("WLD-5")

LONGEST = "p " * 63 + "pp"
PLAYERS = [
    "a b",
    "a+b",
    "A b",
    "a=b",
    "a|b",
    "a:b",
    "a",
    ".a",
    "..a",
    "-a",
    "=a",
    "@a",
    "+1",
    "1",
    "01",
    LONGEST,
]
ITEMS = ["4096", "04096", "1e3", "master-ball", "HealthPotion", "mod:iron_sword", ".v1.2", "-x", "i" * 64]
CATALOG = "id,name,rarity,sell_price,tradable,slot,effect,amount\n" + "".join(
    f"{item},Thing,common,10,yes,weapon,luck,1\n" for item in ITEMS
)


@pytest.fixture
async def world():
    async with World.open({"catalog.csv": CATALOG, "rewards.toml": "rewards = {}"}) as world:
        yield world


async def test_each_player_has_a_wallet_of_their_own_by_every_way_of_naming_them(world):
    for coins, player in enumerate(PLAYERS, 1):
        await world.grant(player, coins=coins)
    for coins, player in enumerate(PLAYERS, 1):
        account, wallet = f"player:{player}", {"coins": coins}
        assert await world.balances(quote(account, safe="")) == wallet
        for caller in (world.acting_for(player), await world.signed_in(player)):
            own = ok(await caller.get("/v1/me/wallet"))
            assert (own["account"], own["balances"]) == (account, wallet)
        (transfer,) = ok(await world.server.get("/v1/transfers", params={"account": account}))["items"]
        assert transfer["moves"][0]["amount"] == coins
        assert ok(await world.server.get(f"/v1/players/{quote(player, safe='')}"))["id"] == player

    accounts = await every_page(world.server, "/v1/accounts", prefix="player:", limit=1)
    assert [each["account"] for each in accounts] == sorted(f"player:{player}" for player in PLAYERS)
    richest = await every_page(world.server, "/v1/assets/coins/top", limit=1)
    assert [each["player"] for each in richest] == PLAYERS[::-1]


async def test_a_plus_in_a_path_is_a_plus_and_an_escape_is_read_once(world):
    await world.grant("a b", coins=1)
    await world.grant("a+b", coins=2)
    assert await world.balances("player:a%20b") == {"coins": 1}
    assert await world.balances("player:a+b") == {"coins": 2}
    problem(await world.server.get("/v1/accounts/player:a%2520b"), 422, "invalid")
    problem(await world.acting_for("a%20b").get("/v1/me/wallet"), 422, "invalid")


async def test_players_with_like_ids_do_not_share_request_keys(world):
    for player in ("a b", "a+b", "A b"):
        await world.grant(player, **{"4096": 1})
        sale = {"lines": [{"item": "4096", "quantity": 1}]}
        caller = await world.signed_in(player)
        ok(await caller.post("/v1/shop/sales", json=sale, headers={"Idempotency-Key": "one"}))
        assert await world.balances(f"player:{quote(player)}") == {"coins": 10}


@pytest.mark.parametrize("player", ["a:b c", LONGEST])
async def test_what_a_service_holds_for_a_player_comes_back_to_them(world, player):
    await listed(world, player, "mod:iron_sword")
    await world.grant(player, **{ITEMS[-1]: 1})
    ok(await world.acting_for(player).put("/v1/me/equipment/weapon", json={"item": ITEMS[-1]}))
    held = ok(await world.acting_for(player).get("/v1/me/wallet"))["held"]
    assert {each["asset"] for each in held} == {"mod:iron_sword", ITEMS[-1]}
    await world.advance(hours=25)
    assert await world.balances(f"player:{quote(player)}") == {"mod:iron_sword": 1}


async def test_the_client_keeps_every_id_as_it_is(world):
    async with AsyncClient("http://world", SERVER_KEY, transport=httpx.ASGITransport(world.app)) as client:
        for amount, (player, item) in enumerate(zip(PLAYERS, ITEMS * 2, strict=False), 1):
            await client.ledger.grant(player, {item: amount}, reason="gift")
            assert (await client.acting_for(player).wallet()).balances == {item: amount}
            assert (await client.ledger.account(f"player:{player}")).balances == {item: amount}
            history = client.ledger.history(f"player:{player}", asset=item)
            assert len([line async for line in history]) == 1
            assert player in [rank.player async for rank in client.ledger.richest(item)]


async def test_an_exported_id_is_never_a_formula(world):
    transfer = await world.grant("=a", **{"-x": 1})
    transfer = ok(await world.server.get(f"/v1/transfers/{transfer['id']}"))
    (row,) = csv.DictReader(io.StringIO(HEADER + csv_of(transfer)))
    assert (row["to"], row["asset"]) == ("player:=a", "'-x")


async def test_what_is_no_id_is_refused(world):
    async def refused(player, asset):
        move = {"from": "world:gifts", "to": f"player:{player}", "asset": asset, "amount": 1}
        answer = await world.server.post("/v1/transfers", json={"reason": "gift", "moves": [move]})
        return problem(answer, 422, "invalid")

    for player in ["", " a", "a ", "a  b", "a%20b", "a/b", "..", "+ =", "é", "a\tb", "a\n", LONGEST + "p"]:
        assert (await refused(player, "coins"))["field"] == "moves[0].to"
    for asset in ["", "a b", "a+b", "..", "_", "a\n", "i" * 65, 4096]:
        assert (await refused("a", asset))["field"] == "moves[0].asset"
    assert (await refused("a", "healthpotion"))["asset"] == "healthpotion"
