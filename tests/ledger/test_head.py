"""A head stands for every log and every request key, and `verify` misses no change to any table."""

import contextlib

import pytest

from tallyhold.verification import verify
from tallyhold.world_head import WorldHead
from tallyhold_core.log import Head
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.dump import LogRows, OutcomeRows, RecordRows, StreamRows, dump, load
from tallyhold_core.storage.sqlite import TransientDatabase
from tests.ledger.orders import move, order, sql
from tests.support.world import ok, refused

pytestmark = pytest.mark.rule("LED-12")

TABLES = ("log", "outcomes", "outcome_seals", "records", "record_seals", "streams", "cache_seals")
LEASE = {"term", "owner", "renewals", "suspect"}


async def play(world, name):
    def pay(source, amount, key):
        body = order(move(source, f"player:{name}", amount))
        return world.server.post("/v1/transfers", json=body, headers={"Idempotency-Key": f"{key}-{name}"})

    ok(await pay("world:gifts", 5000, "gift"))
    refused(await pay("player:nobody", 1, "theft"), 409, "insufficient_funds")
    dagger = {"lines": [{"item": "weapon_1", "quantity": 1}]}
    ok(await world.acting_for(name).post("/v1/shop/purchases", json=dagger))


@pytest.fixture
async def head(world):
    await play(world, "ada")
    await world.shut_down()
    return (await world.verify()).head


async def test_a_world_that_has_played_on_still_holds_its_earlier_heads(make_world, database_url):
    world, heads = await make_world(database_url=database_url), []
    for name in ("zoe", "ada", "max"):
        heads.append((await world.verify()).head)
        await play(world, name)

    assert len(set(heads)) == 3
    assert [(await world.verify(head)).problems for head in heads] == [[]] * 3


async def test_deleting_cutting_or_editing_any_table_is_found_with_no_head(world, head):
    changes = []
    for table in TABLES:
        columns = await sql(world, f"SELECT name, type FROM pragma_table_info('{table}')")
        key = "stream" if table == "streams" else columns[1][0]
        last = f"stream = 'shop' AND {key} = (SELECT max({key}) FROM {table} WHERE stream = 'shop')"
        changes += [
            f"DELETE FROM {table}{where}" for where in ("", " WHERE stream = 'shop'", f" WHERE {last}")
        ]
        for column, kind in columns:
            other = {"BLOB": f"CAST(coalesce({column}, '') || 'x' AS BLOB)", "VARCHAR": f"{column} || 'x'"}
            edit = (
                f"UPDATE {table} SET {column} = {other.get(kind, f'coalesce({column}, 0) + 1')} WHERE {last}"
            )
            changes += [edit] * (column not in LEASE)

    async def passes(change):
        async with world.database.snapshot() as copy:
            for table in ("log", "outcomes"):
                for trigger in ("update", "delete"):
                    await copy.write(lambda s, name=f"{table}_no_{trigger}": s.run(f"DROP TRIGGER {name}"))
            assert await copy.write(lambda session: session.change(change))
            with contextlib.suppress(StorageError):
                return not (await verify(copy)).problems
        return False

    assert [change for change in changes if await passes(change)] == []


def without_the_shop(chunks):
    return [chunk for chunk in chunks if chunk.stream != "shop"]


def with_the_shops_log_cut(chunks):
    (log,) = (each for each in chunks if isinstance(each, LogRows) and each.stream == "shop")
    (row,) = (each for each in chunks if isinstance(each, StreamRows) and each.stream == "shop")
    log.rows.pop()
    row.rows[0] = (*Head(log.rows[-1].position, log.rows[-1].hash), *row.rows[0][2:])
    return chunks


def with_a_key(edit):
    def forge(chunks):
        (keys,) = (each for each in chunks if isinstance(each, OutcomeRows) and each.stream == "ledger")
        keys.rows[:] = [new for row in keys.rows for new in (edit(row) if "theft" in row.key else [row])]
        return chunks

    return forge


def with_another_secret(chunks):
    (own,) = (each for each in chunks if isinstance(each, RecordRows) and each.stream == "world")
    own.rows[:] = [(key, value.replace(b'"secret":"d', b'"secret":"e')) for key, value in own.rows]
    return chunks


@pytest.mark.parametrize(
    ("forge", "words"),
    [
        (without_the_shop, "entries at that head, and now has 0"),
        (with_the_shops_log_cut, "shop log: it had"),
        (with_a_key(lambda row: []), "ledger log: it had 3 request keys at that head, and now has 2"),
        (with_a_key(lambda row: [row._replace(key=row.key + "x")]), "the past was rewritten"),
        (with_a_key(lambda row: [row._replace(body=b"{}")]), "the past was rewritten"),
        (with_a_key(lambda row: [row._replace(number=99)]), "now has 2"),
        (with_another_secret, "the past was rewritten"),
    ],
)
async def test_a_forger_who_makes_every_hash_and_seal_again_is_caught_by_a_head(world, head, forge, words):
    chunks = forge([chunk async for chunk in dump(world.database)])
    async with contextlib.aclosing(TransientDatabase()) as forged:
        await forged.write(lambda session: [load(session, chunk) for chunk in chunks])

        assert (await verify(forged)).problems == []
        assert (await verify(forged, head[:64])).problems == [], "the ledger's hash checks only its own log"
        assert words in (await verify(forged, head)).problems[0]


async def test_a_head_that_is_cut_short_is_refused(head):
    for size in [*range(64), *range(65, len(head))]:
        with pytest.raises(ValueError, match=r"cut short|one word"):
            WorldHead.parse(head[:size])
