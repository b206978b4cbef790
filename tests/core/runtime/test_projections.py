"""Projections show every acknowledged write, and are built again while play goes on."""

import asyncio
import dataclasses
from random import Random

import pytest

from tallyhold import rebuilding, wiring
from tallyhold_core.runtime.dependencies import Bounds
from tallyhold_core.runtime.projections.server import serve_projections
from tallyhold_core.runtime.serving import turns
from tallyhold_core.runtime.serving.turns import RUNNING, WAITING
from tallyhold_core.storage.builds import Builds, sweep
from tallyhold_core.storage.seals import apply_changes
from tallyhold_ledger.projections.history import CHUNK_LINES, HISTORY
from tallyhold_ledger.projections.wealth import WEALTH
from tallyhold_ledger.service import SERVICE
from tests.support.waiting import eventually
from tests.support.world import every_page, ok, refused


def replace(monkeypatch, projection, **changes):
    new = dataclasses.replace(projection, **changes)
    monkeypatch.setattr(
        SERVICE, "projections", [new if each is projection else each for each in SERVICE.projections]
    )


def slow_disk(monkeypatch, world, seconds):
    """Each save of the caches takes so long, while the list that this returns has anything in it."""
    write, is_slow = world.database.write_caches, [True]

    async def slowly(work):
        await asyncio.sleep(seconds * len(is_slow))
        return await write(work)

    monkeypatch.setattr(world.database, "write_caches", slowly)
    return is_slow


async def grant_many(world, count, player="alice"):
    move = {"from": "world:grants", "to": f"player:{player}", "asset": "coins", "amount": 1}
    head = ok(await world.operator.get("/v1/ledger/head"))["position"]
    transfers = [{"key": f"k{head + n}", "reason": "grant", "moves": [move]} for n in range(count)]
    ok(await world.server.post("/v1/transfers/batch", json={"transfers": transfers}))


async def richest(world):
    return {
        each["player"]: each["balance"]
        for each in ok(await world.operator.get("/v1/assets/coins/top"))["items"]
    }


async def sql(world, statement, *parameters):
    return await world.database.write(lambda session: session.run(statement, *parameters))


async def once_it_succeeds(client, path):
    async def succeeds():
        answer = await client.get(path)
        return answer.is_success and answer.json()

    return await eventually(succeeds)


async def builds(world):
    return {name for (name,) in await sql(world, "SELECT stream FROM caches WHERE stream LIKE '~%'")}


@pytest.mark.rule("LED-9")
async def test_history_is_every_move_in_order_wherever_its_chunks_and_pages_end(world):
    chance, expected, balances = Random(3), [], {"coins": 0, "diamonds": 0, "shards": 0}
    for _ in range(12):
        moves = []
        for asset in chance.choices(list(balances), weights=(20, 6, 1), k=chance.randint(1, CHUNK_LINES + 9)):
            amount = chance.randint(1, 9)
            moves.append({"from": "world:grants", "to": "player:alice", "asset": asset, "amount": amount})
            balances[asset] += amount
            expected.insert(0, (asset, amount, balances[asset]))
        ok(await world.server.post("/v1/transfers", json={"reason": "grant", "moves": moves}))
        (newest,) = ok(await world.server.get("/v1/accounts/player:alice/history?limit=1"))["items"]
        assert newest["balance"] == expected[0][2]

    for limit, only in ((7, {}), (CHUNK_LINES, {}), (500, {}), (33, {"asset": "coins"})):
        lines = await every_page(world.server, "/v1/accounts/player:alice/history", limit=limit, **only)
        wanted = [line for line in expected if line[0] == only.get("asset", line[0])]
        assert [(line["asset"], line["change"], line["balance"]) for line in lines] == wanted


async def test_a_changed_projection_is_built_while_play_and_other_reports_go_on(make_world, monkeypatch):
    world = await make_world(bounds=Bounds(projected_entries=5))
    await grant_many(world, 100)
    ok(await world.server.get("/v1/accounts/player:alice/history"))
    assert await richest(world) == {"alice": 100}
    before = await builds(world)
    await world.shut_down()
    replace(monkeypatch, WEALTH, version=WEALTH.version + 1)
    await world.start_up()
    is_slow = slow_disk(monkeypatch, world, 0.5)

    waiting = refused(await world.operator.get("/v1/assets/coins/top"), 503, "rebuilding")
    assert (waiting["projection"], waiting["total"]) == ("wealth", 100)
    assert 0 < waiting["done"] < 100
    await world.grant("bob", coins=7)
    assert ok(await world.server.get("/v1/accounts/player:bob/history"))["items"][0]["balance"] == 7

    is_slow.clear()
    await once_it_succeeds(world.operator, "/v1/assets/coins/top")
    assert await richest(world) == {"alice": 100, "bob": 7}

    async def swept():
        return before - await builds(world)

    assert len(await eventually(swept)) == 1


@pytest.mark.parametrize(
    "harm", ["UPDATE caches SET value = CAST('[\"bob\",900]' AS BLOB)", "DELETE FROM caches"]
)
async def test_a_damaged_projection_is_never_shown_and_is_built_again_unaided(world, harm):
    await world.grant("alice", coins=5)
    assert await richest(world) == {"alice": 5}
    await sql(world, f"{harm} WHERE CAST(key AS TEXT) LIKE 'richest%'")

    (problem,) = (await world.verify()).problems
    assert problem.startswith("ledger projection wealth, as of position 1: richest/coins/")
    assert await richest(world) == {"alice": 5}


async def test_verify_finds_a_projection_whose_rows_depend_on_where_batches_end(make_world, monkeypatch):
    def project(tables, batch):
        tables.add(HISTORY.tables[1], ("batch", batch[-1].position), "")
        HISTORY.project(tables, batch)

    replace(monkeypatch, HISTORY, project=project)
    world = await make_world()
    world.damaged = True
    for _ in range(2):
        await world.grant("alice", coins=5)
        ok(await world.server.get("/v1/accounts/player:alice/history"))

    (problem,) = (await world.verify()).problems
    assert "ledger projection history" in problem
    assert "does not come from the log" in problem


async def test_a_fault_in_one_projection_fails_its_reports_alone(make_world, monkeypatch):
    replace(monkeypatch, WEALTH, project=lambda tables, batch: 1 / 0)
    world = await make_world()
    await world.grant("alice", coins=5)

    refused(await world.operator.get("/v1/assets/coins/top"), 500, "failed")
    await world.grant("alice", coins=5)
    assert ok(await world.server.get("/v1/accounts/player:alice/history"))["items"][0]["balance"] == 10


async def test_replicas_that_race_for_a_projection_count_nothing_twice(make_world, monkeypatch):
    world = await make_world(bounds=Bounds(projected_entries=3))
    slow_disk(monkeypatch, world, 0.01)
    logs = wiring.partitions(world.dependencies.world, ["ledger"])
    replicas = [
        asyncio.create_task(serve_projections(logs, world.dependencies, lambda: None)) for _ in range(2)
    ]
    for turn in range(1, 9):
        await grant_many(world, 7)
        assert await richest(world) == {"alice": 7 * turn}
    for replica in replicas:
        replica.cancel()
    await asyncio.wait(replicas)


async def test_writes_slow_down_while_projections_are_far_behind(make_world, monkeypatch):
    world = await make_world(bounds=Bounds(projected_entries=10, projection_lag=40))
    is_slow = slow_disk(monkeypatch, world, 0.1)
    seen = []
    for _ in range(40):
        await grant_many(world, 10)
        await asyncio.sleep(0.25)  # Forty a second, and five saves of a tenth of a second take twenty.
        seen.append(max((await lags(world)).values()))
    is_slow.clear()

    assert max(seen) <= 40 + 40 + 20  # The bound, a second until a heartbeat tells of it, and one step.
    assert seen[-1] <= 60


async def test_one_caller_cannot_take_all_the_readers(world, monkeypatch):
    handler, running, let_go = SERVICE.reports["GetWalletHistory"], [], asyncio.Event()

    async def read(reader, query):
        running.append(reader.player)
        if reader.player == "greedy":
            await let_go.wait()
        return await handler.read(reader, query)

    monkeypatch.setitem(SERVICE.reports, "GetWalletHistory", dataclasses.replace(handler, read=read))
    greedy = world.acting_for("greedy")
    reads = [asyncio.create_task(greedy.get("/v1/me/wallet/history")) for _ in range(RUNNING + WAITING + 1)]
    (too_many,), _ = await asyncio.wait(reads, return_when=asyncio.FIRST_COMPLETED)

    assert refused(too_many.result(), 503, "unavailable")["limit"] == RUNNING + WAITING
    ok(await world.acting_for("alice").get("/v1/me/wallet/history"))
    assert running.count("greedy") == RUNNING
    let_go.set()
    assert sum(answer.is_success for answer in await asyncio.gather(*reads)) == RUNNING + WAITING


@pytest.mark.rule("LED-8")
async def test_a_rebuild_runs_while_the_world_serves(make_world):
    world = await make_world()
    await grant_many(world, 30)
    assert await richest(world) == {"alice": 30}
    before, terms, told = await builds(world), await sql(world, "SELECT stream, term FROM streams"), []

    rebuild = asyncio.create_task(
        rebuilding.rebuild(world.database, progress=lambda *each: told.append(each))
    )
    granted = 30
    while not rebuild.done():
        await world.grant("alice", coins=1)
        assert await richest(world) == {"alice": (granted := granted + 1)}
        await asyncio.wait([rebuild], timeout=0.5)

    assert rebuild.result() == []
    assert before.isdisjoint(await builds(world))
    assert await sql(world, "SELECT stream, term FROM streams") == terms
    assert {"ledger", "ledger projections"} <= {name for name, _, _ in told}


@pytest.mark.rule("LED-8")
async def test_a_rebuild_has_a_running_writer_drop_snapshots_that_are_wrong(world):
    await world.grant("alice", coins=5)
    await world.restart()
    forged = {b"account\0player:alice\0": b'{"coins":900}'}
    await world.database.write_caches(lambda session: apply_changes(session, "caches", "ledger", forged))

    assert await rebuilding.rebuild(world.database) == ["ledger"]

    assert (await once_it_succeeds(world.server, "/v1/accounts/player:alice"))["balances"] == {"coins": 5}


def slow_report(monkeypatch, name, before):
    handler = SERVICE.reports[name]

    async def read(reader, query):
        await before(reader)
        return await handler.read(reader, query)

    monkeypatch.setitem(SERVICE.reports, name, dataclasses.replace(handler, read=read))
    return handler.message


async def lags(world):
    services = ok(await world.operator.get("/v1/system"))["services"]
    (log,) = next(each for each in services if each["name"] == "ledger")["partitions"]
    return {each["name"]: each["lag"] for each in log["projections"]}


def builds_of(projection, version=None):
    return Builds("ledger", projection.name, version or projection.version)


async def test_a_report_that_may_take_long_is_waited_for(world, monkeypatch):
    message = slow_report(monkeypatch, "ListRichest", lambda reader: asyncio.sleep(15))
    monkeypatch.setattr(message, "patience_seconds", 20)
    await world.grant("alice", coins=5)

    assert await richest(world) == {"alice": 5}


async def test_a_report_that_nobody_waits_for_any_more_is_stopped(world, monkeypatch):
    ended = asyncio.Event()

    async def never(reader):
        try:
            await asyncio.Event().wait()
        finally:
            ended.set()

    slow_report(monkeypatch, "ListRichest", never)
    refused(await world.operator.get("/v1/assets/coins/top"), 503, "unavailable")
    await eventually(ended.is_set)


async def test_many_callers_who_wait_leave_room_for_writes_and_for_a_newcomer(world, monkeypatch):
    let_go = asyncio.Event()

    async def hold_up(reader):
        if reader.player != "alice":
            await let_go.wait()

    slow_report(monkeypatch, "GetWalletHistory", hold_up)
    monkeypatch.setattr(turns, "ALL_WAITING", 3)
    reads = [
        asyncio.create_task(world.acting_for(player).get("/v1/me/wallet/history"))
        for player in ("bob", "cy")
        for _ in range(RUNNING + 2)
    ]
    (too_many,), _ = await asyncio.wait(reads, return_when=asyncio.FIRST_COMPLETED)

    assert refused(too_many.result(), 503, "unavailable")["limit"] == RUNNING
    ok(await world.acting_for("alice").get("/v1/me/wallet/history"))
    let_go.set()
    assert sum(answer.is_success for answer in await asyncio.gather(*reads)) == 2 * RUNNING + 3


async def test_reports_go_on_while_old_rows_are_swept_away(world, monkeypatch):
    sweeping = asyncio.Event()

    async def for_ever(database, build):
        sweeping.set()
        await asyncio.Event().wait()

    await world.grant("alice", coins=5)
    assert await richest(world) == {"alice": 5}
    await world.shut_down()
    replace(monkeypatch, WEALTH, version=WEALTH.version + 1)
    monkeypatch.setattr("tallyhold_core.storage.builds._delete", for_ever)
    await world.start_up()
    await eventually(sweeping.is_set)

    await world.grant("alice", coins=1)
    assert await richest(world) == {"alice": 6}


async def test_the_release_before_does_not_sweep_away_what_the_next_has_built(world):
    await world.grant("alice", coins=5)
    assert await richest(world) == {"alice": 5}
    await asyncio.sleep(3)
    ours, newer = await builds_of(WEALTH).checkpoint(world.database), builds_of(WEALTH, WEALTH.version + 1)
    begun = await newer.begin(world.database, "newer")
    await sweep(world.database, "ledger", [newer])  # As the next release does when it starts.
    assert ours.build not in await builds(world)

    assert await richest(world) == {"alice": 5}
    await asyncio.sleep(10)
    assert await newer.checkpoint(world.database) == begun


async def test_a_slow_replica_does_not_replace_a_build_that_came_meanwhile(world):
    await world.grant("alice", coins=5)
    assert await richest(world) == {"alice": 5}
    in_use = await builds_of(WEALTH).checkpoint(world.database)

    for seen in ("", "~damaged"):
        assert await builds_of(WEALTH).begin(world.database, "late", replacing=seen) == in_use
    assert await builds_of(WEALTH).checkpoint(world.database) == in_use


async def test_projections_that_are_lost_in_an_idle_world_are_built_again_unasked(world):
    async def have_caught_up():
        await asyncio.sleep(5)
        return not any((await lags(world)).values())

    await world.grant("alice", coins=5)
    await eventually(have_caught_up)
    for table in ("caches", "cache_seals"):
        await sql(world, f"DELETE FROM {table} WHERE stream LIKE '~%'")

    assert (await lags(world))["history"] == 1
    await eventually(have_caught_up, timeout_seconds=60)


@pytest.mark.rule("LED-8")
@pytest.mark.parametrize("meanwhile", ["play", "a sweep"])
async def test_a_rebuild_puts_in_use_only_what_is_whole_and_has_caught_up(make_world, monkeypatch, meanwhile):
    world = await make_world()
    await grant_many(world, 10)
    build_anew, adopt, struck, adopted = rebuilding.build_anew, Builds.adopt, [], []

    async def build_and_then(*arguments):
        built = await build_anew(*arguments)
        if not struck and next(iter(built)).log.stream == "ledger":
            struck.append(
                await (grant_many(world, 30) if meanwhile == "play" else sweep(world.database, "ledger", []))
            )
        return built

    async def adopt_and_look(self, *arguments):
        if (done := await adopt(self, *arguments)) and self.key == builds_of(WEALTH).key:
            adopted.append((await self.checkpoint(world.database)).head.position)
        return done

    monkeypatch.setattr(rebuilding, "build_anew", build_and_then)
    monkeypatch.setattr(Builds, "adopt", adopt_and_look)
    await rebuilding.rebuild(world.database, bounds=Bounds(projected_entries=5))

    assert adopted == [40 if meanwhile == "play" else 10]
