import asyncio
import struct
from hashlib import sha256

import pytest

from tallyhold import rebuilding
from tallyhold_core.runtime.writing.outbox import decode_batch, events_subject, heartbeat_subject
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.lease import Lease
from tallyhold_core.storage.store import Store
from tests.ledger.orders import move, post, sql, transfer
from tests.support.waiting import eventually
from tests.support.world import every_page, ok

ALICE, BOB, MINT = "player:alice", "player:bob", "world:mint"


@pytest.mark.rule("LED-7")
async def test_the_log_is_a_chain_without_gaps_that_the_database_will_not_change(make_world, database_url):
    world = await make_world(database_url=database_url)
    await world.grant("alice", coins=3)
    await asyncio.gather(*(post(world.server, move(ALICE, BOB, 1)) for _ in range(6)))
    await world.restart(crash=True)
    await world.grant("alice", coins=1)

    for statement in ("UPDATE log SET body = '{}' WHERE position = 2", "DELETE FROM log WHERE position = 5"):
        with pytest.raises(StorageError, match="log is append-only"):
            await sql(world, statement)

    log, previous = await world.log("ledger"), bytes(32)
    assert [entry.position for entry in log] == [1, 2, 3, 4, 5]
    for entry in log:
        numbers = struct.pack(">qqq", entry.position, entry.at, entry.version)
        assert entry.previous == previous
        previous = sha256(previous + numbers + b"Transfer\0" + entry.body.encode()).digest()
        assert entry.hash == previous


@pytest.mark.rule("LED-8")
@pytest.mark.parametrize("by", ["deleting", "rebuilding"])
async def test_with_every_cache_gone_the_same_balances_come_back(make_world, database_url, by):
    world = await make_world(database_url=database_url)
    await transfer(world, move(MINT, ALICE, 100), move(MINT, BOB, 2, "gold"))
    await world.advance(hours=1)
    await transfer(world, move(ALICE, BOB, 30), move(BOB, MINT, 2, "gold"))

    async def all_views():
        paths = ["accounts", f"accounts/{BOB}/history", "transfers?asset=gold", "assets/coins/flows"]
        return [ok(await world.operator.get(f"/v1/{path}")) for path in paths]

    before = await all_views()
    await world.shut_down()
    if by == "deleting":
        await sql(world, "DELETE FROM caches")
    else:
        await sql(world, "UPDATE caches SET value = ?", b"rubbish")
        await rebuilding.rebuild(world.database)
    await world.start_up()

    assert await all_views() == before
    assert [each["balances"] for each in before[0]["items"]] == [
        {"coins": 70},
        {"coins": 30},
        {"coins": -100},
    ]


@pytest.mark.rule("LED-11")
async def test_nothing_is_acknowledged_published_or_shown_before_it_is_on_disk(world, monkeypatch):
    await world.grant("alice", coins=1)
    heads = []
    for subject in (events_subject("ledger"), heartbeat_subject("ledger")):
        await world.dependencies.bus.subscribe(subject, lambda _, data: heads.append(decode_batch(data).head))
    syncing, synced, write = asyncio.Event(), asyncio.Event(), world.database.write

    async def slow_write(*args, **options):
        syncing.set()
        await synced.wait()
        return await write(*args, **options)

    monkeypatch.setattr(world.database, "write", slow_write)
    grant = asyncio.create_task(world.grant("alice", coins=10))
    await syncing.wait()
    balances = asyncio.create_task(world.balances(ALICE))
    history = asyncio.create_task(every_page(world.server, f"/v1/accounts/{ALICE}/history"))
    heard = len(heads)
    await eventually(lambda: len(heads) > heard + 1)

    assert not grant.done()
    assert not balances.done() or balances.result() == {"coins": 1}
    assert not history.done() or len(history.result()) == 1
    assert max(heads) == 1

    synced.set()
    await asyncio.gather(grant, balances, history)
    assert len(await world.log("ledger")) == 2
    await eventually(lambda: 2 in heads)


async def test_a_writer_that_was_replaced_while_its_clock_stood_still_answers_no_read(world):
    await world.grant("alice", coins=1)
    while not await Lease.claim(
        world.database, "ledger", "successor", await Store(world.database, "ledger").row()
    ):
        pass

    assert (await world.server.get(f"/v1/accounts/{ALICE}")).status_code == 503
