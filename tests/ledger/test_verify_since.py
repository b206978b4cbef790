"""`verify` goes on from a head that it has checked before."""

import stat

import pytest

from tallyhold import world_head
from tallyhold.failures import CommandError
from tallyhold.verification import verify
from tallyhold.verifying import notes
from tallyhold_core.runtime.projections import audit
from tallyhold_core.storage.dump import dump
from tallyhold_core.storage.store import Store
from tallyhold_ledger.service import SERVICE
from tests.ledger.orders import as_service, move, sql, transfer, unguard_log
from tests.ledger.test_verify import ALICE, ALICES_CACHE, AT, BOB, play, rewrite
from tests.support.world import ok

pytestmark = pytest.mark.rule("LED-12")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(world_head, "BLOCK_KEYS", 2)
    return tmp_path / "verified"


async def stop_with_projections_saved(world):
    for report in ("accounts/player:bob/history", "assets/coins/top"):
        ok(await world.operator.get(f"/v1/{report}"))
    await world.shut_down()


@pytest.fixture
async def head(world, file):
    """Checked at position 5, where Alice has 60. She has since paid 10 three times more."""
    await play(world)
    await stop_with_projections_saved(world)
    report = await verify(world.database, since=file)
    await world.start_up()
    for _ in range(3):
        await transfer(world, move(ALICE, BOB, 10))
    await stop_with_projections_saved(world)
    await unguard_log(world)
    return report.head


async def test_each_run_goes_on_from_the_last_and_gives_the_head_of_a_whole_one(
    make_world, database_url, file
):
    world, heads = await make_world(database_url=database_url), [None]
    for number in (1, 2, 3):
        await play(world)
        await stop_with_projections_saved(world)
        report, whole = await verify(world.database, since=file), await world.verify(heads[-1])
        assert (report.problems, whole.problems, report.read_whole) == ([], [], [])
        assert (report.since, report.head, report.supply) == (heads[-1], whole.head, {"coins": 100 * number})
        heads.append(report.head)
        await world.start_up()

    await world.shut_down()
    maker = world_head.HeadMaker()
    async with world.database.snapshot() as snapshot:
        async for chunk in dump(snapshot):
            maker.follow(chunk)
    assert str(maker.head()) == heads[-1], "a backup prints the same"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_what_came_before_the_head_is_not_read_unless_a_head_is_given(world, head, file):
    await sql(world, f"UPDATE log SET at = 0 WHERE {AT} = 2")

    assert (await verify(world.database, since=file)).problems == []
    for report in (await world.verify(), await verify(world.database, head, since=file)):
        assert report.problems == ["ledger log, position 2: the entry does not match its hash."]


@pytest.mark.parametrize(
    ("tampering", "words"),
    [
        (f"UPDATE log SET at = 0 WHERE {AT} = 6", "position 6: the entry does not match its hash"),
        (f"DELETE FROM log WHERE {AT} = 7", "position 7: the entry is missing"),
        (f"DELETE FROM log WHERE {AT} = 8", "position 8: the entry is missing"),
        (f"UPDATE outcomes SET fingerprint = x'00' WHERE {AT} = 6", "is missing or altered"),
        (f"DELETE FROM outcomes WHERE {AT} = 7", "spent 8 request keys, and it holds 7"),
        (
            f"UPDATE caches SET value = x'7b7d' WHERE key = x'{ALICES_CACHE.hex()}' AND stream = 'ledger'",
            "holds",
        ),
        ("DELETE FROM caches WHERE CAST(key AS TEXT) LIKE 'richest%'", "projection wealth, as of position 8"),
    ],
)
async def test_damage_after_the_head_is_found_and_the_file_stays_as_it_was(
    world, head, file, tampering, words
):
    before = file.read_bytes()
    for change in ("update", "delete"):
        await sql(world, f"DROP TRIGGER outcomes_no_{change}")
    await sql(world, tampering)

    (problem,) = (await verify(world.database, since=file)).problems

    assert words in problem
    assert file.read_bytes() == before


async def test_balances_go_on_from_the_file_and_not_from_the_worlds_snapshots(world, head, file):
    await rewrite(world, 6, '"amount":10', '"amount":61')

    (problem,) = (await verify(world.database, since=file)).problems

    assert (
        problem == "ledger log, position 6: the event cannot be applied: player:alice is overdrawn in coins."
    )


async def test_a_past_that_was_rewritten_with_every_hash_no_longer_holds_the_files_head(world, head, file):
    await rewrite(world, 3, '"amount":10', '"amount":1')

    assert (await world.verify()).problems == []
    for report in (await world.verify(head), await verify(world.database, since=file)):
        (problem,) = report.problems
        assert "The ledger's log is not as it was at that head" in problem


async def test_books_are_checked_against_accounts_from_before_the_head(world, file):
    await world.grant("alice", weapon_1=1)
    ok(await world.acting_for("alice").put("/v1/me/equipment/weapon", json={"item": "weapon_1"}))
    await verify(world.database, since=file)
    world.damaged = True
    await as_service(world, "players", move("equipped:worn:weapon:alice", BOB, 1, "weapon_1"))

    (problem,) = (await verify(world.database, since=file)).problems

    assert "equipped:worn:weapon:alice should hold 1 weapon_1, and the ledger has 0" in problem


async def test_a_log_whose_state_is_of_another_version_is_replayed_whole(world, head, file, monkeypatch):
    monkeypatch.setattr(SERVICE, "cache_version", SERVICE.cache_version + 1)

    report = await verify(world.database, since=file)

    assert (report.problems, report.read_whole, report.supply) == ([], ["ledger"], {"coins": 100})


async def test_another_release_reads_everything(world, head, file, monkeypatch):
    monkeypatch.setattr(notes, "this_release", lambda: "99.0")

    report = await verify(world.database, since=file)

    assert (report.problems, report.since) == ([], None)
    assert "was written by Tallyhold" in report.why_not_since


async def test_a_file_that_is_damaged_or_foreign_is_refused_and_kept(world, head, file):
    whole = file.read_bytes()
    for content in (b"", b"my diary", whole[:-100], whole.replace(b'{"coins":60}', b'{"coins":99}')):
        file.write_bytes(content)
        with pytest.raises(CommandError, match="is damaged, or was not written by"):
            await verify(world.database, since=file)
        assert file.read_bytes() == content


async def test_projections_that_do_not_fit_in_memory_come_out_the_same(world, monkeypatch):
    await play(world)
    await stop_with_projections_saved(world)
    monkeypatch.setattr(audit, "_BATCH_BYTES", 1)
    monkeypatch.setattr(audit, "_UNSAVED_BATCHES", 2)
    entries = Store.entries
    monkeypatch.setattr(Store, "entries", lambda log, after, upto: entries(log, after, upto, 1))

    assert (await world.verify()).problems == []
