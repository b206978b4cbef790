import asyncio
from contextlib import aclosing
from datetime import UTC, datetime

import pytest

from tallyhold.backup_checks import this_release
from tallyhold.embedded import EmbeddedWorld
from tallyhold.failures import CommandError
from tallyhold_core.storage.backup_file import BackupWriter, Manifest
from tallyhold_core.storage.dump import count_rows, dump
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.world import open_world
from tallyhold_core.times import to_micros
from tests.own_game.games import game
from tests.simulator.simulating import NO_HUNTER, rules_in, simulate, written

THEN = datetime(2031, 5, 6, 7, 8, 9, tzinfo=UTC)
WAGE = "rewards.wage = {{ cooldown_seconds = 86_400, amounts = {{ coins = {} }} }}"


def backed_up(path, rules, live):
    """A world of two partitions, in which `live` has been played."""

    async def make(file):
        async with aclosing(TransientDatabase()) as database:
            world, stored = EmbeddedWorld(THEN), await open_world(database, sandbox=False, partitions=2)
            async with world.running(database, stored, rules):
                await live(world)
            writer = BackupWriter(
                file, Manifest(this_release(), to_micros(THEN), await database.read(count_rows))
            )
            async for chunk in dump(database):
                writer.add(chunk)
            writer.finish()

    with path.open("wb") as file:
        asyncio.run(make(file))
    return path


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """`ada` is rich and leads a guild. A wage is 70 coins, though rewards and coins are suspended."""

    async def live(world):
        await world.server.ledger.grant("ada", {"coins": 90_000})
        await world.server.ledger.grant("bot-1", {"coins": 10})
        await world.server.acting_for("ada").guilds.found("Real Ones", id="bots-1")
        await world.operator.operations.suspend_service("rewards", "An incident")
        await world.operator.operations.suspend_item("coins", "An incident")

    return backed_up(tmp_path_factory.mktemp("real") / "real.backup", {"rewards.toml": WAGE.format(70)}, live)


@pytest.mark.rule("WLD-2", "WLD-3", "WLD-6")
def test_a_backup_of_a_game_of_its_own_is_played_as_it_is_and_with_a_system_turned_on(tmp_path):
    shut = game("systems = []\ndecimals = { gold = 2 }")
    backup = backed_up(
        tmp_path / "own.backup", shut, lambda world: world.server.ledger.grant("ada", {"gold": 1250})
    )
    for name, text in game('systems = ["shop"]\ndecimals = { gold = 2 }').items():
        written(tmp_path / "open" / name, text)
    report = simulate(players=3, backup=backup, compare=tmp_path / "open")
    assert [run["currencies"]["gold"]["supply"][0] for run in report["runs"]] == [12.5, 12.5]
    assert ["shop" in run for run in report["runs"]] == [False, True]
    assert [(each["field"], each["after"]) for each in report["changes"]] == [("systems", "shop")]


def test_bots_take_over_a_real_world_under_its_rules_and_under_new_ones(backup, tmp_path):
    before = backup.read_bytes()
    savers = written(
        tmp_path / "savers.toml", NO_HUNTER + "kinds.saver = { share = 1, visits = 8, fights = 1 }"
    )
    raised = rules_in(tmp_path / "raised", rewards=WAGE.format(500))
    report = simulate(players=3, backup=backup, compare=raised, population=savers)
    for run, wage in zip(report["runs"], (70, 500), strict=True):
        assert run["began"] == "2031-05-06T07:08:09Z"
        assert run["currencies"]["coins"]["supply"] == [90_010, 90_010 + 3 * wage]
        assert run["currencies"]["coins"]["entered"] == {"wage": [3 * wage]}
        assert run["wealth"][-1]["players"] == 3
        assert run["tiers"][-1]["afforded"] == [0, 0.333]
        assert run["leagues"]["guilds"]["copper"] == [3, 3]
    assert [(each["before"], each["after"]) for each in report["changes"]] == [("70", "500")]
    assert backup.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[:-40], "it was cut short"),
        (lambda whole: whole[:-1] + bytes([whole[-1] ^ 1]), "it does not match its checksum"),
        (lambda whole: b"player,asset,amount\n", "it does not begin as a Tallyhold backup does"),
    ],
)
def test_a_bad_backup_is_refused(backup, tmp_path, spoil, cause):
    (bad := tmp_path / "bad.backup").write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(CommandError, match=rf"bad\.backup cannot be simulated from: .*{cause}"):
        simulate(backup=bad, out=tmp_path / "report.html")
    assert not (tmp_path / "report.html").exists()
