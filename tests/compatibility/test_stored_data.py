"""What each release stored must open whole. A failure is mended by a migration, never by a new sample."""

import json
import shutil

import pytest

from tallyhold.wiring import SERVICES
from tests.cli.program import output, sql
from tests.compatibility.sample import STORED, headers
from tests.support.running import RunningTallyhold
from tests.support.world import ok

SAMPLES = sorted(STORED.iterdir())
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda folder: folder.name)


def recorded(sample):
    return json.loads((sample / "answers.json").read_text())


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        # A cursor is opaque. A table of amounts has no fields to add.
        kept = (
            now.keys() if all(isinstance(each, int) for each in then.values()) else now.keys() & then.keys()
        )
        return {
            key: then[key] if key == "next" else without_additions(now[key], then.get(key)) for key in kept
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def verified(data, sample):
    return "OK: " in output("verify", "--data", data, "--head", recorded(sample)["head"]["hash"])


@each_sample
def test_a_data_folder_opens_answers_as_it_did_and_plays_on(sample, tmp_path):
    data = shutil.copytree(sample / "data", tmp_path / "data")
    with RunningTallyhold("--bus", "memory", "--sandbox", data=data) as world:
        for each in recorded(sample)["answers"]:
            sent = headers(world.server_key, each["player"], each["key"])
            response = world.client.request(each["method"], each["path"], json=each["body"], headers=sent)
            answer = without_additions(response.json(), each["answer"])
            assert (response.status_code, answer) == (each["status"], each["answer"]), each["path"]

        assert ok(world.client.get("/v1/auction/listings"))["items"]
        ok(world.operator.post("/v1/sandbox/clock", json={"advance_seconds": 4 * 86_400}))
        assert ok(world.client.get("/v1/auction/listings"))["items"] == []
    assert verified(data, sample)


@each_sample
def test_a_backup_restores(sample, tmp_path):
    output("restore", sample / "backup", "--data", tmp_path / "data")
    assert verified(tmp_path / "data", sample)


def test_the_samples_hold_events_of_every_service(tmp_path):
    streams = set()
    for sample in SAMPLES:
        data = shutil.copytree(sample / "data", tmp_path / sample.name)
        streams |= {stream.partition("-")[0] for (stream,) in sql(data, "SELECT DISTINCT stream FROM log")}
    assert streams == set(SERVICES), "store a new sample: see docs/compatibility.md"
