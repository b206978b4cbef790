import asyncio
import json
import os
import re
import sys
from pathlib import Path

import nats
import pytest
from jsonschema import Draft7Validator

from tallyhold import wiring
from tallyhold.testing.faults.faulty_bus import FaultyBus
from tallyhold_contracts.values import EXAMPLE_CURRENCY
from tallyhold_gateway.asyncapi import describe_events
from tests.faults.simulation import simulate
from tests.support.servers import NatsServer
from tests.support.shopping import buy
from tests.support.waiting import eventually
from tests.support.world import ok

DOCUMENT = describe_events()


def resolved(part):
    target = DOCUMENT
    for step in part["$ref"].split("/")[1:]:
        target = target[step]
    return target


def references(part):
    if isinstance(part, dict) and "$ref" in part:
        yield part
    for member in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        yield from references(member)


def payload_of(channel):
    return resolved(channel["messages"]["batch"])["payload"]


def faults_of(subject, batch):
    """By the one channel whose address the subject fits."""
    (channel,) = [
        each
        for each in DOCUMENT["channels"].values()
        if re.fullmatch(each["address"].format(world="tallyhold", partition=r"\d+"), subject)
    ]
    validator = Draft7Validator(payload_of(channel) | {"components": DOCUMENT["components"]})
    return [fault.message for fault in validator.iter_errors(batch)]


async def test_anyone_gets_a_well_formed_document(world):
    in_this_world = json.loads(json.dumps(DOCUMENT).replace(EXAMPLE_CURRENCY, "coins"))
    assert ok(await world.anyone.get("/asyncapi.json")) == in_this_world
    assert all(map(resolved, references(DOCUMENT)))
    for schema in DOCUMENT["components"]["schemas"].values():
        Draft7Validator.check_schema(schema)
    for channel in DOCUMENT["channels"].values():
        assert re.findall(r"{(\w+)}", channel["address"]) == list(channel["parameters"])


def test_it_has_the_events_that_each_service_logs_and_no_others():
    described = {
        name: {
            resolved(entry)["properties"]["type"]["const"]
            for entry in payload_of(channel)["properties"]["entries"]["items"]["oneOf"]
        }
        for name, channel in DOCUMENT["channels"].items()
    }
    assert described == {
        name: {kind.__name__ for kind in each.events} for name, each in wiring.SERVICES.items()
    }


def test_every_event_is_described():
    entries = [
        resolved(entry)["properties"]
        for channel in DOCUMENT["channels"].values()
        for entry in payload_of(channel)["properties"]["entries"]["items"]["oneOf"]
    ]
    assert [each["type"]["const"] for each in entries if "description" not in resolved(each["event"])] == []


def test_what_every_service_publishes_in_a_played_world_fits_it(monkeypatch):
    published, publish = {}, FaultyBus.publish

    async def publish_and_keep(self, subject, data):
        batch = json.loads(data)
        for entry in batch["entries"]:
            published.setdefault(entry["type"], (f"tallyhold.{subject}", batch | {"entries": [entry]}))
        await publish(self, subject, data)

    monkeypatch.setattr(FaultyBus, "publish", publish_and_keep)
    simulate(3)

    assert len(published) > 25
    assert {kind: faults for kind, sent in published.items() if (faults := faults_of(*sent))} == {}
    subject, batch = published["Transfer"]
    batch["entries"][0]["event"]["moves"][0]["amount"] = "many"
    assert faults_of(subject, batch)


def from_the_manual(language):
    manual = (Path(__file__).parents[2] / "docs" / "events.md").read_text()
    (block,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    return block


@pytest.fixture
def urls(tmp_path):
    """Those of the world and of a consumer, on a NATS with the manual's users."""
    (tmp_path / "users.conf").write_text('NATS_PASSWORD: "own"\n' + from_the_manual("text"))
    with NatsServer("--config", tmp_path / "users.conf") as server:
        yield [server.url.replace("//", f"//{user}@") for user in ("tallyhold:own", "reader:choose-one")]


async def test_the_manuals_reader_cannot_call_a_service(urls):
    faults = asyncio.Queue()
    async with await nats.connect(urls[1], error_cb=faults.put) as reader:
        await reader.publish("tallyhold.calls.ledger", b"")
        assert "permissions violation" in str(await asyncio.wait_for(faults.get(), 20))


async def test_the_manuals_consumer_prints_each_move_once_from_batches_that_fit(make_world, urls):
    program, (nats_url, readers) = from_the_manual("python"), urls
    world = await make_world(nats_url=nats_url)
    heard = []

    async def hear(message):
        heard.append((message.subject, message.data))

    async with await nats.connect(nats_url) as client:
        await client.subscribe("tallyhold.events.>", cb=hear)
        await client.flush()
        await world.grant("ada", coins=1500)
        first = await eventually(lambda: [each for each in heard if each[0].endswith("ledger")])
        await client.jetstream().publish(*first[0])
        ok(await buy(world, "ada", weapon_1=1))
        await eventually(lambda: any(subject.endswith("shop") for subject, _ in heard))

    consumer = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, env=os.environ | {"NATS_URL": readers}, stdout=asyncio.subprocess.PIPE
    )
    try:
        lines = [(await asyncio.wait_for(consumer.stdout.readline(), 60)).decode() for _ in range(3)]
    finally:
        consumer.kill()
        await consumer.communicate()

    assert lines == [
        "world:grants paid 1500 coins to player:ada.\n",
        "player:ada paid 1000 coins to world:shop.\n",
        "world:shop paid 1 weapon_1 to player:ada.\n",
    ]
    assert [fault for subject, data in heard for fault in faults_of(subject, json.loads(data))] == []
