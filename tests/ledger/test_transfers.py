import asyncio
import json
from collections import Counter

import pytest

from tallyhold import wiring
from tallyhold_contracts.refusals import Forbidden, Refusal
from tests.ledger.orders import LARGEST, as_service, move, order, post, reverse, transfer
from tests.support.world import every_page, ok, refused

ALICE, BOB, CAROL, MINT = "player:alice", "player:bob", "player:carol", "world:mint"


async def test_a_transfer_answers_with_what_it_did(world):
    await world.grant("alice", coins=100)
    moves = [move(ALICE, BOB, 30), move(ALICE, "world:tax", 3)]
    fields = {"reference": "order-7", "metadata": {"zone": ["north", 2]}}

    response = await post(world.server, *moves, key="k", **fields)

    assert response.status_code == 201
    made = response.json()
    assert made == order(*moves, **fields) | {
        "id": made["id"],
        "position": 2,
        "at": "2030-01-07T12:00:00Z",
        "actor": "server",
        "key": "k",
        "reverses": None,
        "balances_after": {ALICE: {"coins": 67}, BOB: {"coins": 30}},
    }
    assert ok(await world.server.get(f"/v1/transfers/{made['id']}")) == made


@pytest.mark.rule("LED-1")
async def test_only_known_assets_move_and_one_that_was_held_stays_known(world):
    assets = dict.fromkeys(["coins", "shards", "diamonds", "cash", "gold", "shield", "iron_good_1"], 5000)
    await world.grant("alice", **assets)
    assert await world.balances(ALICE) == assets
    assert refused(await post(world.server, move(MINT, ALICE, 1, "gems")), 422, "invalid")["asset"] == "gems"

    rows = wiring.default_rules()["catalog.csv"].splitlines(keepends=True)
    kept = [row for row in rows if not row.startswith(("shield,", "wolf_pelt,"))]
    await world.apply_rules({"catalog.csv": "".join(kept)})
    await world.restart()

    await transfer(world, move(ALICE, BOB, 1, "shield"))
    assert await world.balances(BOB) == {"shield": 1}
    refused(await post(world.server, move(MINT, ALICE, 1, "wolf_pelt")), 422, "invalid")
    alice = world.acting_for("alice")
    purchase = await alice.post("/v1/shop/purchases", json={"lines": [{"item": "shield", "quantity": 1}]})
    assert purchase.is_client_error
    assert "shield" not in [offer["item"] for offer in await every_page(alice, "/v1/shop/offers")]
    assert await world.balances(ALICE) == assets | {"shield": 4999}


@pytest.mark.rule("LED-2")
@pytest.mark.parametrize(
    ("account", "owner"),
    [("escrow:lot:7", "auction"), ("equipped:x", "players"), ("mission:7:till", "kingdom")],
)
async def test_accounts_need_no_opening_and_only_its_owner_touches_a_services(world, account, owner):
    await transfer(world, move(MINT, "guild:g", 9), move("guild:g", ALICE, 9))
    refused(await post(world.server, move(MINT, "bank:x", 1)), 422, "invalid")
    await as_service(world, owner, move(ALICE, account, 5))

    for theirs in (move(ALICE, account, 1), move(account, ALICE, 1), move(account, MINT, 9, up_to=True)):
        for client in (world.server, world.operator):
            refused(await post(client, theirs), 403, "forbidden")
        with pytest.raises(Forbidden):
            await as_service(world, "shop", theirs)

    assert await world.balances(account) == {"coins": 5}
    await as_service(world, owner, move(account, ALICE, 5))
    assert await world.balances(ALICE) == {"coins": 9}


@pytest.mark.rule("LED-2")
async def test_an_account_that_nobody_owns_is_refused_wherever_it_is_named(world):
    stray, gift = "players:alice", move(MINT, ALICE, 1)
    assert (
        refused(await post(world.server, gift, move(MINT, stray, 1)), 422, "invalid")["field"]
        == "moves[1].to"
    )
    unless = order(gift) | {"unless_owned": [{"account": stray, "asset": "coins"}]}
    refused(await world.server.post("/v1/transfers", json=unless), 422, "invalid")
    reads = [f"accounts/{stray}{rest}" for rest in ("", "/history", "?at=2020-01-01T00:00:00Z")]
    for path in (*reads, *(f"{each}?account={stray}" for each in ("transfers", "ledger/export", "caps"))):
        problem = refused(await world.operator.get(f"/v1/{path}"), 422, "invalid")
        assert problem["detail"].startswith("account: An account is like world:quests"), path
    assert await world.balances(ALICE) == {}


@pytest.mark.rule("LED-3")
async def test_a_transfer_is_1_to_256_moves_applied_in_order_all_or_none(world):
    refused(await post(world.server), 422, "invalid")
    refused(await post(world.server, *[move(MINT, ALICE, 1)] * 257), 422, "invalid")
    refused(await world.server.post("/v1/transfers", json={"moves": [move(MINT, ALICE, 1)]}), 422, "invalid")
    await transfer(world, *[move(MINT, ALICE, 1)] * 256)

    await transfer(world, move(ALICE, BOB, 56), move(BOB, CAROL, 50), move(MINT, BOB, 2, "gold"))
    overdrawn = await post(world.server, move(ALICE, BOB, 150), move(ALICE, CAROL, 51))

    problem = refused(overdrawn, 409, "insufficient_funds")
    assert (problem["asset"], problem["balance"], problem["needed"]) == ("coins", 50, 51)
    assert {each["account"]: each["balances"] for each in await every_page(world.server, "/v1/accounts")} == {
        ALICE: {"coins": 200},
        BOB: {"coins": 6, "gold": 2},
        CAROL: {"coins": 50},
        MINT: {"coins": -256, "gold": -2},
    }


@pytest.mark.rule("LED-4")
@pytest.mark.parametrize("account", [ALICE, "guild:g", "escrow:lot:7"])
async def test_only_world_accounts_go_below_zero_even_between_two_moves(world, account):
    out, back = move(account, BOB, 10), move(MINT, account, 10)

    with pytest.raises(Refusal, match="Not enough coins") as refusal:
        await as_service(world, "auction", out, back)
    assert refusal.value.code == "insufficient_funds"
    assert await world.log("ledger") == []

    await as_service(world, "auction", back, out)
    assert (await world.balances(account), await world.balances(MINT)) == ({}, {"coins": -10})


@pytest.mark.rule("LED-5")
async def test_amounts_and_balances_stop_at_what_javascript_reads_but_world_totals_do_not(world):
    body = json.dumps(order(move(MINT, ALICE, "AMOUNT")))
    for amount in ("-5", "0", "1.5", "1.0", "1e2", "NaN", "true", '"7"', "null", str(2**53)):
        response = await world.server.post("/v1/transfers", content=body.replace('"AMOUNT"', amount))
        refused(response, 422, "invalid")
    for account in (ALICE, MINT):
        refused(await post(world.server, move(account, account, 1)), 422, "invalid")
    assert await world.log("ledger") == []

    await transfer(world, move(MINT, ALICE, LARGEST - 1), move(MINT, ALICE, 1))
    there_and_back = await post(world.server, move(MINT, ALICE, 1), move(ALICE, MINT, 1))
    assert refused(there_and_back, 409, "balance_limit")["limit"] == LARGEST

    for number in range(9):
        await transfer(world, *[move(MINT, f"player:p{number}-{n}", LARGEST) for n in range(256)])
    await world.advance(seconds=1)
    await world.restart()
    issued = (9 * 256 + 1) * LARGEST
    assert issued > 2**64
    assert await world.balances(MINT) == {"coins": -issued}
    assert await world.balances(f"{MINT}?at=2030-01-07T12:00:00Z") == {"coins": -issued}
    assert ok(await world.server.get(f"/v1/accounts/{MINT}/history"))["items"][0]["balance"] == -issued
    flows = ok(await world.operator.get("/v1/assets/coins/flows"))
    assert flows["supply"] == flows["by_reason"][0]["entered"] == flows["by_hour"][0]["entered"] == issued
    assert (await world.verify()).supply == {"coins": issued}


async def test_of_twenty_requests_that_spend_the_same_coins_one_succeeds(make_world, database_url):
    world = await make_world(database_url=database_url)
    await world.grant("alice", coins=100)

    answers = await asyncio.gather(*(post(world.server, move(ALICE, f"player:p{n}", 100)) for n in range(20)))

    assert Counter((a.status_code, a.json().get("code")) for a in answers) == {
        (201, None): 1,
        (409, "insufficient_funds"): 19,
    }
    players = await every_page(world.server, "/v1/accounts", prefix="player:")
    assert [each["balances"] for each in players] == [{"coins": 100}]


async def test_up_to_takes_what_there_is_and_says_how_much(world):
    await world.grant("alice", coins=30)

    made = await transfer(
        world,
        move(ALICE, BOB, 10, up_to=True),
        move(ALICE, BOB, 99, up_to=True),
        move(ALICE, CAROL, 99, up_to=True),
        move(MINT, BOB, 5, up_to=True),
    )

    assert made["moves"] == [
        move(ALICE, BOB, 10),
        move(ALICE, BOB, 20),
        move(ALICE, CAROL, 0),
        move(MINT, BOB, 5),
    ]
    assert made["balances_after"] == {ALICE: {"coins": 0}, BOB: {"coins": 35}}
    assert await every_page(world.server, f"/v1/accounts/{CAROL}/history") == []


async def test_a_dry_run_gives_the_real_answer_or_refusal_and_logs_nothing(world):
    await world.grant("alice", coins=30)
    url = "/v1/transfers?dry_run=true"

    preview = ok(await world.server.post(url, json=order(move(ALICE, BOB, 99, up_to=True))))
    refused(await world.server.post(url, json=order(move(ALICE, BOB, 31))), 409, "insufficient_funds")
    refused(await world.server.post(url, json=order(move(ALICE, "escrow:x", 1))), 403, "forbidden")

    assert preview["moves"] == [move(ALICE, BOB, 30)]
    assert preview["balances_after"] == {ALICE: {"coins": 0}, BOB: {"coins": 30}}
    assert len(await world.log("ledger")) == 1


async def test_a_transfer_can_be_made_on_condition_that_an_asset_is_not_owned(world):
    grant = move(MINT, ALICE, 1, "fox_mask")
    condition = [{"account": ALICE, "asset": "fox_mask"}]

    await transfer(world, grant, unless_owned=condition)

    refused(await post(world.server, grant, unless_owned=condition), 409, "already_owned")
    assert await world.balances(ALICE) == {"fox_mask": 1}


async def test_a_transfer_can_require_what_it_does_not_spend(world):
    gift = move(MINT, BOB, 1)
    condition = [{"account": ALICE, "asset": "coins", "amount": 30}]
    await transfer(world, move(MINT, ALICE, 29))

    problem = refused(await post(world.server, gift, requires=condition), 409, "requirement_unmet")
    assert (problem["balance"], problem["needed"]) == (29, 30)

    await transfer(world, move(MINT, ALICE, 1))
    made = await transfer(world, gift, requires=condition)
    assert await world.balances(ALICE) == {"coins": 30}
    assert not {"requires", "stock"} & made.keys()


async def test_a_batch_is_decided_in_order_and_a_repeated_key_in_it_pays_once(world):
    grant, spend = order(move(MINT, ALICE, 10)), order(move(ALICE, BOB, 10))
    batch = [spend | {"key": "a"}, grant | {"key": "b"}, grant | {"key": "b"}, spend | {"key": "b"}]
    batch += [spend | {"key": "a"}, spend | {"key": "c"}]

    results = ok(await world.server.post("/v1/transfers/batch", json={"transfers": batch}))["results"]

    assert [(each["status"], each.get("code"), each["replayed"]) for each in results] == [
        (409, "insufficient_funds", False),
        (201, None, False),
        (201, None, True),
        (422, "idempotency_conflict", False),
        (409, "insufficient_funds", True),
        (201, None, False),
    ]
    assert results[1]["id"] == results[2]["id"]
    assert (await world.balances(ALICE), await world.balances(BOB)) == ({}, {"coins": 10})


@pytest.mark.rule("LED-10")
async def test_a_reversal_mirrors_a_transfer_once_if_the_funds_are_there_and_it_is_no_services(world):
    mistake = await transfer(world, move(MINT, ALICE, 50), move(ALICE, BOB, 20))
    spent = await transfer(world, move(BOB, CAROL, 1))
    refused(await reverse(world.operator, mistake["id"]), 409, "insufficient_funds")
    ok(await reverse(world.operator, spent["id"]))

    answers = await asyncio.gather(*(reverse(world.operator, mistake["id"]) for _ in range(5)))

    (reversal,) = [answer.json() for answer in answers if answer.status_code == 201]
    assert reversal["moves"] == [move(BOB, ALICE, 20), move(ALICE, MINT, 50)]
    assert (reversal["reverses"], reversal["actor"]) == (mistake["id"], "operator")
    assert reversal["metadata"] == {"note": "Oops"}
    assert await every_page(world.server, "/v1/accounts") == []
    assert ok(await world.server.get(f"/v1/transfers/{mistake['id']}")) == mistake

    await world.restart(crash=True)
    again = refused(await reverse(world.operator, mistake["id"]), 409, "already_reversed")
    assert again["reversal"] == reversal["id"]
    theirs = await as_service(world, "shop", move(MINT, ALICE, 7))
    refused(await reverse(world.operator, theirs.id), 403, "forbidden")
    assert await world.balances(ALICE) == {"coins": 7}


async def test_only_an_operator_reverses_and_only_what_was_moved(world):
    nothing = await transfer(world, move(ALICE, BOB, 5, up_to=True))
    grant = await world.grant("alice", coins=5)

    refused(await reverse(world.server, grant["id"]), 403, "forbidden")
    refused(await reverse(world.operator, nothing["id"]), 409, "nothing_to_reverse")
    refused(await reverse(world.operator, "2-0000"), 404, "not_found")
    assert await world.balances(ALICE) == {"coins": 5}
