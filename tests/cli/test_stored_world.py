"""`verify`, `rebuild` and `export`."""

import csv
import io
import json
import os
import re
import shutil

import pytest

from tests.cli.program import grant, on_a_terminal, output, refusal, sql, tallyhold
from tests.support.running import RunningTallyhold

FORMULA = '=HYPERLINK("x","é, y")'


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped sandbox, and its three transfers as they were answered."""
    data = tmp_path_factory.mktemp("world") / "data"
    moves = [
        {"from": "player:ada", "to": "player:bob", "asset": "coins", "amount": 200},
        {"from": "player:bob", "to": "world:tax", "asset": "coins", "amount": 20},
    ]
    with RunningTallyhold("--bus", "memory", "--sandbox", data=data) as world:
        transfers = [
            grant(world.client, "ada", 1500),
            grant(world.client, "bob", 7, "shards", reason=FORMULA, reference="@home", metadata={"a": "é"}),
            world.client.post("/v1/transfers", json={"reason": "trade", "moves": moves}).json(),
        ]
    return data, transfers


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "data")


def test_verify_prints_each_supply_and_a_head_that_it_can_look_for_later(data):
    printed = output("verify", "--data", data)
    assert re.search(r"Supply:\n +coins +1,480\n +shards +7\n", printed)
    (head,) = re.findall(r"Head hash: ([0-9a-f]{64})", printed)
    assert f"still holds {head}" in output("verify", "--data", data, "--head", head.upper())
    assert tallyhold("verify", "--data", data, "--head", "1" * 64).returncode == 1


def test_verify_says_whether_it_went_on_from_a_head_and_what_it_took_on_trust(data, tmp_path):
    first, second = (output("verify", "--data", data, "--since", tmp_path / "verified") for _ in range(2))
    (head,) = re.findall(r"Head hash: (\S+)", first)
    assert "Read everything, since" in first
    assert f"verified: {head}\nTaken on trust: " in second
    assert "was not written by" in refusal("verify", "--data", data, "--since", data / "tallyhold.db")


def test_verify_names_the_position_of_a_row_altered_by_hand(data):
    sql(data, "DROP TRIGGER log_no_update")
    alter = "UPDATE log SET body = replace(body, ':7', ':9') WHERE stream = 'ledger' AND position = 2"
    sql(data, alter)
    result = tallyhold("verify", "--data", data)
    assert (result.returncode, result.stderr) == (1, "")
    assert re.search(r"ledger.*position 2\b", result.stdout)
    assert "OK" not in result.stdout
    assert "position 2" in refusal("rebuild", "--data", data)


def test_rebuild_brings_back_caches_that_were_deleted(data):
    caches = "SELECT key, value FROM caches WHERE stream = 'ledger' ORDER BY key"
    before = sql(data, caches)
    sql(data, "DELETE FROM caches")
    output("rebuild", "--data", data)
    assert sql(data, caches) == before != []


@pytest.mark.long
def test_progress_is_shown_on_a_terminal(data):
    result, shown = on_a_terminal("verify", "--data", data)
    assert b"Verifying ledger" in shown
    assert "Verifying" not in result.stdout


@pytest.mark.parametrize("command", ["verify", "rebuild", "export"])
def test_a_mistyped_data_folder_makes_no_world(tmp_path, command):
    assert "holds no world" in refusal(command, "--data", tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []


def test_a_csv_export_has_a_row_for_each_move_and_no_formula(original):
    data, transfers = original
    rows = list(csv.DictReader(io.StringIO(output("export", "--data", data, env={"LC_ALL": "C"}))))
    assert [(row["id"], row["from"], row["to"], row["asset"], row["amount"]) for row in rows] == [
        (transfers[0]["id"], "world:gifts", "player:ada", "coins", "1500"),
        (transfers[1]["id"], "world:gifts", "player:bob", "shards", "7"),
        (transfers[2]["id"], "player:ada", "player:bob", "coins", "200"),
        (transfers[2]["id"], "player:bob", "world:tax", "coins", "20"),
    ]
    assert (rows[1]["reason"], rows[1]["reference"]) == (f"'{FORMULA}", "'@home")
    assert json.loads(rows[1]["metadata"]) == {"a": "é"}


def test_a_jsonl_export_has_each_transfer_with_its_hashes(original):
    data, transfers = original
    lines = [json.loads(line) for line in output("export", "--data", data, "--format", "jsonl").splitlines()]
    hashes = [
        row[0].hex() for row in sql(data, "SELECT hash FROM log WHERE stream = 'ledger' ORDER BY position")
    ]
    assert [line.pop("hash") for line in lines] == hashes
    assert [line.pop("previous_hash") for line in lines] == ["0" * 64, *hashes[:-1]]
    assert lines == transfers


def test_export_is_quiet_when_its_reader_has_gone(original):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        result = tallyhold("export", "--data", original[0], stdout=pipe)
    assert (result.returncode, result.stderr) == (0, "")
