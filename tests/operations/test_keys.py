import asyncio
import hashlib
import time

import httpx
import pytest

from tallyhold import wiring
from tallyhold_core.bus.wakeups import Wakeups
from tallyhold_gateway.app import create_app
from tallyhold_gateway.keyring import LOOK_UPS_A_SECOND, Keyring
from tests.auction.trading import listed
from tests.cli.program import output
from tests.ledger.orders import move, post
from tests.operations.operating import apply, claw_back, lift, make_key, quest, suspend, trail
from tests.support.shopping import buy
from tests.support.waiting import eventually
from tests.support.world import every_page, ok, refused


def through_another_gateway(world, wakeups, secret):
    app = create_app(world.caller, wakeups, world.settings, list(wiring.SERVICES))
    headers = {"Authorization": f"Bearer {secret}"}
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://other", headers=headers)


async def everything_stored(world):
    def read(session):
        return [session.run(f"SELECT * FROM {table}") for table in ("log", "outcomes", "records", "caches")]

    return repr(await world.database.read(read))


@pytest.mark.rule("OPS-8")
async def test_a_key_is_made_named_and_revoked_and_only_its_hash_is_stored(world):
    request = {"json": {"name": "Quest server"}, "headers": {"Idempotency-Key": "one"}}
    key = ok(await world.operator.post("/v1/keys", **request))
    assert ok(await world.operator.post("/v1/keys", **request)) == key
    client = world.client(key["secret"])

    made = ok(await quest(client, "ada", 5))
    found = ok(await world.operator.get(f"/v1/keys/{made['actor'].removeprefix('key:')}"))
    assert (found["name"], found["role"], found["id"][:13]) == ("Quest server", "server", "quest-server-")
    assert await every_page(world.operator, "/v1/keys") == [found]
    assert "secret" not in found
    refused(await client.get("/v1/keys"), 403, "forbidden")
    stored = await everything_stored(world)
    assert key["secret"] not in stored
    assert hashlib.sha256(key["secret"].encode()).hexdigest() in stored

    assert ok(await world.operator.delete(f"/v1/keys/{key['id']}"))["revoked_by"] == "operator"
    refused(await quest(client, "ada", 5), 401, "unauthenticated")
    refused(await quest(world.client("thk_" + "x" * 43), "ada", 5), 401, "unauthenticated")
    refused(await world.operator.delete("/v1/keys/nobody"), 404, "not_found")

    # Another operator cannot learn a secret by repeating the request that made it.
    _, other = await make_key(world, "Ben", "operator")
    refused(await other.post("/v1/keys", **request), 422, "idempotency_conflict")


async def test_a_revocation_holds_at_once_on_every_gateway_even_one_that_never_hears_of_it(world):
    key, _ = await make_key(world, role="operator")
    async with Wakeups.open(world.dependencies.bus) as wakeups:
        hearing, deaf = (through_another_gateway(world, each, key["secret"]) for each in (wakeups, Wakeups()))
        for gateway in (hearing, deaf):
            ok(await quest(gateway, "ada", 1))
        ticket = ok(await deaf.post("/v1/tokens/stream"))["ticket"]
        ok(await world.operator.delete(f"/v1/keys/{key['id']}"))

        refused(await quest(hearing, "ada", 1), 401, "unauthenticated")
        assert (await quest(deaf, "ada", 1)).status_code in (401, 403)
        assert (await deaf.post("/v1/keys", json={"name": "A way back in"})).status_code in (401, 403)
    refused(await world.anyone.get("/v1/feed/stream", params={"ticket": ticket}), 403, "forbidden")
    assert await world.balances("player:ada") == {"coins": 2}


async def test_a_key_in_use_needs_no_control_service(world):
    _, client = await make_key(world)
    ok(await quest(client, "ada", 1))
    await world.stop_service("control")
    ok(await quest(client, "ada", 1))
    refused(await quest(world.client("thk_unseen"), "ada", 1), 503, "unavailable")
    ok(await quest(client, "ada", 1))


async def test_a_flood_of_wrong_keys_spares_control_and_locks_out_no_right_key(world, monkeypatch):
    _, old = await make_key(world)
    ok(await quest(old, "ada", 1))
    reads, read_again = [], Keyring._read_again
    monkeypatch.setattr(Keyring, "_read_again", lambda ring: reads.append(ring) or read_again(ring))
    guesser, began = world.client("thk_wrong"), time.monotonic()
    for _ in range(60):
        refused(await quest(guesser, "eve", 1), 401, "unauthenticated")
    assert len(reads) <= LOOK_UPS_A_SECOND * (1 + time.monotonic() - began) + 1

    _, new = await make_key(world)
    for client in (old, new, world.server):
        ok(await quest(client, "ada", 1))


async def test_keys_are_bounded(world, monkeypatch):
    monkeypatch.setattr("tallyhold_control.keys.MAX_KEYS", 1)
    key, _ = await make_key(world, "<script>…")
    refused(await world.operator.post("/v1/keys", json={"name": "Two"}), 409, "limit_reached")
    ok(await world.operator.delete(f"/v1/keys/{key['id']}"))
    await make_key(world, "钥匙")


@pytest.mark.rule("OPS-8")
async def test_every_operator_action_is_in_the_trail_with_its_author_and_note(world):
    listing = await listed(world, "ada")
    await world.grant("ada", coins=1000)
    purchase = ok(await buy(world, "ada", weapon_1=1))
    key, ben = await make_key(world, "Ben", "operator")

    grant = ok(await quest(ben, "ada", 7, metadata={"note": "An apology"}, key="once"))
    ok(await quest(ben, "ada", 7, metadata={"note": "An apology"}, key="once"))
    refused(await post(ben, move("player:cy", "world:sink", 1)), 409, "insufficient_funds")
    ok(await quest(ben, "ada", 7, reason="bug"))
    ok(await ben.post(f"/v1/transfers/{grant['id']}/reversal", json={"note": "=1+1"}))
    ok(await ben.post(f"/v1/auction/listings/{listing['id']}/takedown", json={"note": "Stolen"}))
    ok(await ben.post(f"/v1/shop/purchases/{purchase['id']}/refund", json={"note": "A slip"}))
    ok(await ben.patch("/v1/players/ada", json={"frozen": True, "name": "Ada Byron", "note": "Cheating"}))
    ok(await ben.post("/v1/league/seasons", json={"note": "Launch"}))
    await claw_back(world, "bug", dry_run=True)
    await claw_back(world, "bug")
    ok(await apply(world, {"shop.toml": "sale_items = 0"}, note="No sales"))
    await suspend(world, "services/shop")
    await lift(world, "services/shop")
    ok(await world.operator.request("DELETE", f"/v1/keys/{key['id']}", json={"note": "He left"}))

    entries, by_ben = await trail(world), key["actor"]
    assert [(each["author"], each["service"], each["action"], each["note"]) for each in entries] == [
        ("operator", "control", "MakeKey", None),
        (by_ben, "ledger", "MakeTransfer", "An apology"),
        (by_ben, "ledger", "MakeTransfer", None),
        (by_ben, "ledger", "ReverseTransfer", "=1+1"),
        (by_ben, "auction", "TakeDownListing", "Stolen"),
        (by_ben, "shop", "RefundPurchase", "A slip"),
        (by_ben, "players", "EditProfile", "Cheating"),
        (by_ben, "league", "StartFirstSeason", "Launch"),
        ("operator", "control", "ClawBack", "A bugged quest"),
        ("operator", "control", "ApplyRules", "No sales"),
        ("operator", "control", "SuspendService", "A dupe"),
        ("operator", "control", "ResumeService", None),
        ("operator", "control", "RevokeKey", "He left"),
    ]
    assert (entries[0]["details"], entries[1]["result"]) == ({"name": "Ben", "role": "operator"}, grant["id"])
    assert entries[6]["details"] == {"id": "ada", "frozen": True}
    assert await trail(world, author=by_ben, action="MakeTransfer") == entries[1:3]


async def test_an_action_reaches_the_trail_once_though_control_was_down_and_all_crashed(world):
    await world.grant("ada", coins=1000)
    purchase = ok(await buy(world, "ada", weapon_1=1))
    await world.stop_service("control")
    ok(await quest(world.operator, "ada", 7))
    ok(await world.operator.post(f"/v1/shop/purchases/{purchase['id']}/refund", json={"note": "A slip"}))
    await world.restart(crash=True)

    async def both():
        return len(await trail(world)) >= 2

    await eventually(both)
    await world.restart(crash=True)
    ok(await quest(world.operator, "ada", 7))
    assert sorted(each["action"] for each in await trail(world)) == [*["MakeTransfer"] * 2, "RefundPurchase"]


@pytest.mark.rule("OPS-8")
async def test_after_a_restore_keys_wait_until_an_operator_confirms_them(make_world, tmp_path):
    url, copy_url = (f"sqlite:///{tmp_path}/{name}.db" for name in ("world", "copy"))
    world = await make_world(database_url=url)
    good, leaked, old = [
        ok(await world.operator.post("/v1/keys", json={"name": name, "role": "operator"}))
        for name in ("good", "leaked", "old")
    ]
    ok(await world.operator.delete(f"/v1/keys/{old['id']}"))
    head = (await asyncio.to_thread(output, "backup", tmp_path / "file", "--database-url", url)).split()[-1]
    ok(await world.operator.delete(f"/v1/keys/{leaked['id']}"))

    printed = await asyncio.to_thread(output, "restore", tmp_path / "file", "--database-url", copy_url)
    copy = await make_world(database_url=copy_url, now=None)

    def confirm(client, key):
        return client.post(f"/v1/keys/{key['id']}/confirmation", json={})

    for key in (good, leaked):
        refused(await quest(copy.client(key["secret"]), "ada", 5), 401, "unauthenticated")
        refused(await confirm(copy.client(key["secret"]), key), 401, "unauthenticated")
    assert [key["id"] in printed for key in (good, leaked, old)] == [True, True, False]
    assert all(words in printed for words in ("/confirmation", "freezes", "names"))
    listed_keys = await every_page(copy.operator, "/v1/keys")
    assert [key["awaits_confirmation"] for key in listed_keys] == [False, True, True]

    assert ok(await confirm(copy.operator, good))["awaits_confirmation"] is False
    ok(await quest(copy.client(good["secret"]), "ada", 5))
    refused(await quest(copy.client(leaked["secret"]), "ada", 5), 401, "unauthenticated")
    refused(await confirm(copy.operator, old), 409, "revoked")
    assert [each["action"] for each in await trail(copy)].count("ConfirmKey") == 1
    assert (await copy.verify(head)).problems == []
