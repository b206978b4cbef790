"""`verify` shares its work among processes, and finds what one process finds."""

import asyncio
import contextlib
import sqlite3

import psutil
import pytest

from tallyhold.failures import CommandError
from tallyhold.verification import Processes, verify
from tests.ledger.orders import as_service, move, sql, unguard_log
from tests.ledger.test_verify import ALICES_CACHE, BOB, play
from tests.support.waiting import eventually
from tests.support.world import ok

pytestmark = [pytest.mark.rule("LED-12"), pytest.mark.long]


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    is_postgres = request.param == "postgres"
    return request.getfixturevalue("postgres_url") if is_postgres else f"sqlite:///{tmp_path}/world.db"


async def wear_a_dagger(world, player):
    await world.grant(player, weapon_1=1)
    ok(await world.acting_for(player).put("/v1/me/equipment/weapon", json={"item": "weapon_1"}))
    ok(await world.operator.get("/v1/assets/coins/top"))


def workers():
    found = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            found += [child] * ("tallyhold.verifying.workers" in child.cmdline())
    return found


async def test_several_processes_find_the_same_problems_as_one(make_world, url):
    world = await make_world(database_url=url)
    await play(world)
    await wear_a_dagger(world, "alice")
    await as_service(world, "players", move("equipped:worn:weapon:alice", BOB, 1, "weapon_1"))
    await world.shut_down()
    await unguard_log(world)
    await sql(world, "UPDATE log SET at = at + 1 WHERE stream = 'control' AND position = 2")
    await sql(world, "DELETE FROM caches WHERE stream = 'ledger' AND key = ?", ALICES_CACHE)
    await sql(world, "DELETE FROM caches WHERE key > ? AND key < ?", b"richest", b"richesu")
    shown = set()

    report = await verify(world.database, None, lambda what, *_: shown.add(what), processes=Processes(url, 4))

    assert report == await world.verify()
    assert [problem.split(",")[0] for problem in report.problems] == [
        "control log",
        "ledger projection wealth",
        "ledger caches",
        "players books",
    ]
    assert {"ledger", "ledger request keys"} < shown
    assert workers() == []


async def test_workers_that_start_later_report_on_the_same_moment(make_world, url, tmp_path, monkeypatch):
    world = await make_world(database_url=url)
    await play(world)
    await wear_a_dagger(world, "alice")
    before, snapshot = await world.verify(), world.database.snapshot

    @contextlib.asynccontextmanager
    async def and_then_play_on():
        async with snapshot() as moment:
            await wear_a_dagger(world, "bob")
            await world.restart()
            yield moment

    with monkeypatch.context() as patch:
        patch.setattr(world.database, "snapshot", and_then_play_on)
        # With so many, the ledger's keys and the players' books each fall to a worker.
        report = await verify(world.database, since=tmp_path / "verified", processes=Processes(url, 8))

    assert (report.problems, report.head, report.supply) == ([], before.head, before.supply)
    later = await verify(world.database, since=tmp_path / "verified")
    assert (later.problems, later.since, later.head) == ([], before.head, (await world.verify()).head)


async def test_a_worker_that_dies_or_is_no_longer_wanted_leaves_none_behind(make_world, tmp_path):
    url = f"sqlite:///{tmp_path}/world.db"
    world = await make_world(database_url=url)

    async def started():
        return len(found := workers()) == 2 and found

    verifying = asyncio.create_task(verify(world.database, processes=Processes(url, 3)))
    (await eventually(started))[0].kill()
    with pytest.raises(CommandError, match=r"a worker ended with status -9 .* nothing is proved"):
        await verifying
    assert workers() == []

    verifying = asyncio.create_task(verify(world.database, processes=Processes(url, 3)))
    await eventually(started)
    verifying.cancel()
    await asyncio.wait([verifying])
    assert workers() == []


async def test_a_worker_that_cannot_open_the_database_says_why(world, tmp_path):
    with pytest.raises(CommandError, match="There is no Tallyhold world at"):
        await verify(world.database, processes=Processes(f"sqlite:///{tmp_path}/gone.db", 2))


async def test_nothing_is_proved_by_workers_that_reach_a_replica_that_lags(make_world, tmp_path):
    world = await make_world(database_url=f"sqlite:///{tmp_path}/world.db")
    await wear_a_dagger(world, "alice")
    with contextlib.closing(sqlite3.connect(tmp_path / "world.db")) as primary:
        primary.execute("VACUUM INTO ?", [str(tmp_path / "replica.db")])
    await wear_a_dagger(world, "bob")

    with pytest.raises(CommandError, match=r"less of the \S+ log .* nothing is proved"):
        await verify(world.database, processes=Processes(f"sqlite:///{tmp_path}/replica.db", 4))
