"""Damaged caches are built again unaided. A damaged record stops its log, and never pays."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import psycopg
import pytest

from tallyhold.wiring import default_rules
from tallyhold_core.keys import pack
from tallyhold_core.runtime.cluster import host
from tallyhold_core.runtime.dependencies import Bounds
from tallyhold_core.storage.database import StorageError
from tests.auction import trading
from tests.ledger.orders import move, order, sql, unguard_log
from tests.support.servers import PostgresCluster
from tests.support.waiting import eventually
from tests.support.world import World, ok, refused

pytestmark = pytest.mark.rule("LED-14")

ADA, BOB = "player:ada", "player:bob"
HER_ROW = f"stream = 'ledger' AND key = x'{pack(('account', ADA)).hex()}'"
HER_KEY = "stream = 'ledger' AND key LIKE '%gift-1'"
FORGETFUL = Bounds(cached_entities=1, unsaved_entries=1)


async def answered(send):
    """The first answer that is not a 503."""

    async def attempt():
        response = await send()
        return response.status_code != 503 and response

    return await eventually(attempt)


def pay(world, source, target, amount, key):
    body = order(move(source, target, amount))
    return world.server.post("/v1/transfers", json=body, headers={"Idempotency-Key": key})


def gift(world):
    return pay(world, "world:gifts", ADA, 2100, "gift-1")


async def she_has_what_she_was_given(world):
    problem = refused(await answered(lambda: pay(world, ADA, BOB, 3000, "big")), 409, "insufficient_funds")
    assert problem["balance"] == 2100
    history = ok(await answered(lambda: world.server.get(f"/v1/accounts/{ADA}/history")))
    assert [line["balance"] for line in history["items"]] == [2100]


@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
@pytest.mark.parametrize(
    "damage",
    [
        [f"""UPDATE caches SET value = CAST('{{"coins":3100}}' AS BLOB) WHERE {HER_ROW}"""],
        [f"UPDATE caches SET value = 'text' WHERE {HER_ROW}"],
        [f"UPDATE caches SET key = x'{pack(('account', 'player:adc')).hex()}' WHERE {HER_ROW}"],
        [f"UPDATE cache_seals SET seal = seal + 1 WHERE {HER_ROW}"],
        ["DELETE FROM caches WHERE key BETWEEN CAST('history' AS BLOB) AND CAST('historz' AS BLOB)"],
        ["DELETE FROM caches WHERE stream = 'ledger'"],
        ["DELETE FROM caches", "DELETE FROM cache_seals"],
    ],
    ids=["value", "type", "key", "seal", "index rows", "all rows", "all rows and seals"],
)
async def test_a_damaged_cache_is_noticed_before_it_is_used(make_world, damage, running):
    world = await make_world(bounds=FORGETFUL)
    ok(await gift(world))
    await world.restart()
    if not running:
        await world.shut_down()
    for statement in damage:
        await sql(world, statement)
    if not running:
        await world.start_up()

    await she_has_what_she_was_given(world)


async def test_a_listing_whose_timer_was_lost_still_ends(world):
    await trading.listed(world, "ada", "wolf_pelt")
    await world.shut_down()
    timers = (b"#timer", b"#times")
    assert await sql(world, "DELETE FROM caches WHERE key BETWEEN ? AND ? RETURNING 1", *timers)
    await world.start_up()

    await answered(lambda: world.operator.post("/v1/sandbox/clock", json={"advance_seconds": 25 * 3600}))

    assert (await world.balances(ADA))["wolf_pelt"] == 1


def flip_her_balance(file):
    data = file.read_bytes()
    assert b'{"coins":2100}' in data
    file.write_bytes(data.replace(b'{"coins":2100}', b'{"coins":3100}'))


def flip(file, at, bit=0):
    data = bytearray(file.read_bytes())
    data[at] ^= 1 << bit
    file.write_bytes(data)


def blank_her_page(file):
    data = bytearray(file.read_bytes())
    start = data.index(b'{"coins":2100}') // 4096 * 4096
    data[start : start + 4096] = bytes(4096)
    file.write_bytes(data)


def hide_the_rows_of_her_page(file):
    data = bytearray(file.read_bytes())
    start = data.index(b'{"coins":2100}') // 4096 * 4096
    data[start + 3 : start + 5] = (1).to_bytes(2)  # Its count of rows.
    file.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        flip_her_balance,
        blank_her_page,
        hide_the_rows_of_her_page,
        pytest.param(lambda file: flip(file, 0), id="header"),
        pytest.param(lambda file: flip(file, 18, 2), id="read only"),
        pytest.param(lambda file: flip(file, file.read_bytes().index(b"value BLOB")), id="schema"),
        pytest.param(lambda file: file.write_bytes(file.read_bytes()[:9000]), id="cut short"),
        pytest.param(lambda file: file.write_bytes(Random(1).randbytes(50_000)), id="rubbish"),
    ],
)
async def test_a_damaged_cache_file_is_built_again(tmp_path, damage):
    url = f"sqlite:///{tmp_path}/world.db"
    async with World.open(database_url=url) as world:
        ok(await gift(world))

    damage(tmp_path / "world-caches.db")

    async with World.open(database_url=url) as world:
        await she_has_what_she_was_given(world)
        # Her page may hold the rows before hers too, which are control's.
        assert ok(await answered(lambda: world.operator.get("/v1/rules/1")))["files"] == default_rules()


async def test_a_cache_file_that_is_deleted_under_a_server_is_built_again(make_world, tmp_path):
    world = await make_world(database_url=f"sqlite:///{tmp_path}/world.db")
    ok(await gift(world))
    await world.restart()

    (tmp_path / "world-caches.db").unlink()

    await she_has_what_she_was_given(world)


@pytest.mark.long
async def test_a_damaged_page_of_the_caches_is_built_again_on_postgres(servers):
    cluster = servers.enter_context(PostgresCluster(fsync=False))
    url = cluster.create_database()
    async with World.open(database_url=url) as world:
        ok(await gift(world))
    with psycopg.connect(url) as connection:
        (file,) = connection.execute("SELECT pg_relation_filepath('caches')").fetchone()
    cluster.stop()
    (cluster.data / file).write_bytes(b"\xff" * (cluster.data / file).stat().st_size)
    cluster.start()

    async with World.open(database_url=url) as world:
        await she_has_what_she_was_given(world)


async def unguard(world):
    await unguard_log(world)
    for change in ("update", "delete"):
        await sql(world, f"DROP TRIGGER outcomes_no_{change}")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (f"UPDATE outcomes SET key = replace(key, 'gift-1', 'gift-3') WHERE {HER_KEY}", "in its outcomes"),
        (f"DELETE FROM outcomes WHERE {HER_KEY}", "in its outcomes"),
        (f"UPDATE outcomes SET verdict = 'refused' WHERE {HER_KEY}", "in its outcomes"),
        (f"DELETE FROM outcome_seals WHERE {HER_KEY}", "in its outcomes"),
        ("UPDATE log SET body = replace(body, '2100', '3100') WHERE stream = 'ledger'", "position 1"),
        ("DELETE FROM log WHERE stream = 'ledger' AND position = 1", "position 1: the entry is missing"),
    ],
)
async def test_a_repeat_that_meets_damage_is_not_paid_and_stops_the_log(world, caplog, damage, words):
    ok(await gift(world))
    await world.grant("bob", coins=1)
    await unguard(world)
    await sql(world, damage)

    assert (await gift(world)).status_code == 503

    await eventually(lambda: "ledger has stopped, since its data is damaged" in caplog.text)
    assert words in caplog.text
    assert (await pay(world, "world:gifts", BOB, 1, "another")).status_code == 503
    assert (await world.server.get("/v1/players/ada")).status_code != 503
    await world.shut_down()
    with pytest.raises(StorageError, match=f"The data is damaged: ledger log.*{words}"):
        await world.start_up()
    assert await sql(world, "SELECT position FROM streams WHERE stream = 'ledger'") == [(2,)]


async def test_a_key_that_a_flip_hides_from_the_files_index_is_not_paid_again(tmp_path):
    file = tmp_path / "world.db"
    async with World.open(database_url=f"sqlite:///{file}") as world:
        ok(await gift(world))
    with closing(sqlite3.connect(file)) as connection:
        index = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_outcomes_1'"
        (page,) = connection.execute(index).fetchone()
    flip(file, file.read_bytes().index(b"gift-1", 4096 * (page - 1)) + 5, 1)

    async with World.open(database_url=f"sqlite:///{file}") as world:
        world.damaged = True
        assert (await gift(world)).status_code == 503
        assert len(await world.log("ledger")) == 1


async def test_a_damaged_transfer_is_not_reversed(world):
    transfer = ok(await gift(world))
    await world.grant("ada", coins=5000)
    await unguard(world)
    await sql(world, "UPDATE log SET body = replace(body, ':2100', ':3100') WHERE stream = 'ledger'")

    reversal = await world.operator.post(f"/v1/transfers/{transfer['id']}/reversal", json={"note": "Oops"})

    assert reversal.status_code == 503
    assert await sql(world, "SELECT position FROM streams WHERE stream = 'ledger'") == [(2,)]


async def test_a_stopped_log_goes_on_once_its_record_is_sound_again(world, monkeypatch):
    monkeypatch.setattr(host, "DAMAGED_SECONDS", 0.05)
    first = ok(await gift(world))
    await sql(world, f"UPDATE outcome_seals SET seal = seal + 1 WHERE {HER_KEY}")
    assert (await gift(world)).status_code == 503

    await sql(world, f"UPDATE outcome_seals SET seal = seal - 1 WHERE {HER_KEY}")

    await eventually(lambda: world.hosts["ledger"].is_serving)
    assert ok(await answered(lambda: gift(world))) == first


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (
            "UPDATE records SET value = CAST(replace(value, ':1000', ':3000') AS BLOB) WHERE stream = 'shop'",
            "in its records",
        ),
        (
            "DELETE FROM records WHERE stream = 'shop' AND CAST(key AS TEXT) LIKE '#payment%'",
            "in its records",
        ),
        ("DELETE FROM records WHERE stream = 'shop' AND CAST(key AS TEXT) LIKE '#cursor%'", "in its records"),
        ("UPDATE streams SET at = at + (1 << 45) WHERE stream = 'shop'", "its row in streams is altered"),
        ("DELETE FROM streams WHERE stream = 'shop'", "position 1: no commit made this entry"),
    ],
    ids=["payment altered", "payment lost", "cursor lost", "time", "head lost"],
)
async def test_a_service_does_not_start_on_a_damaged_record(world, damage, words):
    ok(await gift(world))
    await world.stop_service("ledger")
    dagger = {"lines": [{"item": "weapon_1", "quantity": 1}]}
    buying = asyncio.create_task(world.acting_for("ada").post("/v1/shop/purchases", json=dagger))
    await eventually(lambda: sql(world, "SELECT 1 FROM records WHERE CAST(key AS TEXT) LIKE '#payment%'"))
    await world.shut_down(crash=True)
    buying.cancel()
    world.damaged = True
    await sql(world, damage)

    with pytest.raises(StorageError, match=f"The data is damaged: shop log.*{words}"):
        await world.start_up()

    assert len(await world.log("ledger")) == 1


@pytest.mark.parametrize("damage", ["DELETE FROM records", "UPDATE records SET value = x'7b7d'"])
async def test_a_world_whose_secret_is_damaged_is_not_made_anew(tmp_path, damage):
    url = f"sqlite:///{tmp_path}/world.db"
    async with World.open(database_url=url) as world:
        await world.shut_down()
        await sql(world, f"{damage} WHERE stream = 'world'")
        world.damaged = True

    with pytest.raises(StorageError, match="the world's own record is missing or altered"):
        async with World.open(database_url=url):
            pass
