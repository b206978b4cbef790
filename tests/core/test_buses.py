"""What the runtime relies on in a bus. Both pass the same tests; the rest are about a real NATS."""

import asyncio
import contextlib
import gc
import shutil
from random import Random

import nats
import pytest

from tallyhold_core.bus.interface import BusError
from tallyhold_core.bus.memory import MemoryBus
from tallyhold_core.bus.nats import NatsBus
from tests.support.servers import LOOPBACK, NatsServer
from tests.support.waiting import eventually

LARGE = Random(0).randbytes(3 * 2**20 + 5)


class GuardedNatsServer(NatsServer):
    token = "right-token"

    def command(self):
        return [*super().command(), "--auth", self.token]


@pytest.fixture
async def connect(servers):
    async with contextlib.AsyncExitStack() as stack:

        async def connect(url, world="tallyhold"):
            bus = await NatsBus.connect(url, world)
            stack.push_async_callback(bus.close)
            return bus

        yield connect


@pytest.fixture(params=["memory", "nats"])
def bus_url(request):
    return request.getfixturevalue("nats_url") if request.param == "nats" else None


@pytest.fixture
async def ends(bus_url, connect):
    """Two ends of one bus, as two processes have."""
    return [await connect(bus_url), await connect(bus_url)] if bus_url else [MemoryBus()] * 2


async def listen(bus, subject):
    heard = []
    await bus.subscribe(subject, lambda *message: heard.append(message))
    return heard


async def first(count, heard):
    await eventually(lambda: len(heard) >= count)
    return heard


async def kept_by_jetstream(url, world="tallyhold"):
    async with await nats.connect(url) as client:
        return (await client.jetstream().stream_info(world)).state.messages


async def test_every_subscriber_hears_messages_in_the_order_sent(ends):
    here, there = ends
    listeners = [await listen(bus, "calls.shop") for bus in (here, there, there)]
    sent = [("calls.shop", b"%d" % number) for number in range(2000)]

    for message in sent:
        here.send(*message)

    for heard in listeners:
        assert await first(len(sent), heard) == sent


async def test_a_star_stands_for_exactly_one_last_word(ends):
    here, there = ends
    heard = await listen(there, "replies.me.*")

    for subject in ("replies.me", "replies.me.a.b", "replies.you.a", "replies.me.a"):
        here.send(subject, b"x")

    assert await first(1, heard) == [("replies.me.a", b"x")]


async def test_a_message_bounces_only_if_nobody_listens(ends):
    here, _ = ends
    bounces = await listen(here, "replies.me.*")
    heard = []
    unsubscribe = await here.subscribe("calls.shop", lambda _, data: heard.append(data))
    here.send("calls.shop", b"heard", "replies.me.1")
    await first(1, heard)

    await unsubscribe()
    here.send("calls.shop", b"unheard", "replies.me.2")

    assert await first(1, bounces) == [("replies.me.2", b"")]
    assert heard == [b"heard"]


@pytest.mark.parametrize("size", [2**20 - 1024, 2**20 - 1023, 2**20, len(LARGE)])
async def test_large_messages_travel_whole_both_ways_and_keep_their_place(ends, size):
    here, there = ends
    await there.subscribe("calls.echo", lambda _, data: there.send("replies.me.all", data[::-1]))
    heard = await listen(here, "replies.me.*")

    for data in (b"before", LARGE[:size], b"after"):
        here.send("calls.echo", data, "replies.me.bounced")

    assert [data[::-1] for _, data in await first(3, heard)] == [b"before", LARGE[:size], b"after"]


async def test_published_events_reach_subscribers_whole_and_need_none(ends):
    here, there = ends
    await here.publish("events.nobody", b"unheard")
    heard = await listen(there, "events.shop")
    sent = [b"small", LARGE[: 2**20 - 1024], LARGE]

    for data in sent:
        await here.publish("events.shop", data)

    assert [data for _, data in await first(3, heard)] == sent


async def test_two_worlds_on_one_nats_do_not_hear_each_other(nats_url, connect):
    worlds = {name: await connect(nats_url, name) for name in ("red", "red_2")}
    heard = {name: await listen(bus, "events.shop") for name, bus in worlds.items()}

    for _ in range(2):
        for name, bus in worlds.items():
            await bus.publish("events.shop", name.encode())

    for name in worlds:
        assert await first(2, heard[name]) == [("events.shop", name.encode())] * 2
        assert await kept_by_jetstream(nats_url, name) == 2


async def test_a_worlds_name_cannot_reach_into_other_subjects(nats_url):
    for name in ("", "a.b", "*", ">", "a b", "a\n"):
        with pytest.raises(BusError, match="A world's name is"):
            await NatsBus.connect(nats_url, name)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize("wait", [False, True])
async def test_a_wrong_token_is_named_as_the_cause_and_not_waited_on(servers, connect, wait):
    server = servers.enter_context(GuardedNatsServer())
    bus = await connect(server.url.replace("//", "//right-token@"))
    await bus.publish("events.shop", b"x")

    with pytest.raises(BusError, match=r"(?i)authorization") as refusal:
        await NatsBus.connect(server.url.replace("//", "//wrong-token@"), wait=wait)

    assert "wrong-token" not in str(refusal.value)
    del refusal
    gc.collect()  # FastStream leaves the refused socket open, and its warning would fail a later test.


async def test_the_bus_is_lost_when_nats_comes_back_with_another_token(servers, connect):
    server = servers.enter_context(GuardedNatsServer())
    bus = await connect(server.url.replace("//", "//right-token@"))

    server.kill()
    server.token = "new-token"
    await asyncio.to_thread(server.start)

    await eventually(bus.lost.is_set)


async def test_while_nats_is_down_calls_bounce_and_afterwards_all_goes_on_without_its_store(
    nats_server, connect
):
    bus = await connect(nats_server.url)
    events, bounces = await listen(bus, "events.shop"), await listen(bus, "replies.me.*")
    calls = await listen(bus, "calls.shop")
    await bus.publish("events.shop", b"before")

    nats_server.kill()
    shutil.rmtree(nats_server.store_dir)
    await eventually(lambda: bus.send("calls.shop", b"during", "replies.me.1") or bounces)
    await asyncio.to_thread(nats_server.start)
    await eventually(lambda: bus.send("calls.shop", b"after") or calls)

    await bus.publish("events.shop", b"after")
    assert [data for _, data in await first(2, events)] == [b"before", b"after"]
    assert {data for _, data in calls} == {b"after"}
    assert await kept_by_jetstream(nats_server.url) == 1
    assert not bus.lost.is_set()


async def test_a_world_loses_nothing_when_nats_is_killed_and_emptied(nats_server, make_world):
    world = await make_world(nats_url=nats_server.url)
    await world.grant("alice", coins=5000)

    nats_server.kill()
    shutil.rmtree(nats_server.store_dir)
    await asyncio.to_thread(nats_server.start)

    async def is_ready():
        return (await world.anyone.get("/readyz")).is_success

    await eventually(is_ready)
    await world.advance(hours=1)
    order = {"lines": [{"item": "weapon_1", "quantity": 1}]}
    assert (await world.acting_for("alice").post("/v1/shop/purchases", json=order)).status_code == 201
    assert (await world.balances("player:alice"))["weapon_1"] == 1


async def cancelled_after(steps, work):
    """Whether the work ended as cancelled. None if it had ended before."""
    task = asyncio.create_task(work)
    for _ in range(steps):
        await asyncio.sleep(0)
    if not task.cancel():
        return None
    await asyncio.wait([task])
    return task.cancelled()


async def test_publishing_ends_whenever_it_is_cancelled(nats_url, connect):
    bus = await connect(nats_url)
    await bus.publish("events.shop", b"first")
    endings = [
        await cancelled_after(steps, bus.publish("events.shop", b"x")) for steps in list(range(200)) * 3
    ]
    assert set(endings) - {None} == {True}


async def test_subscribing_that_is_cancelled_leaves_no_subscription(nats_url, connect):
    bus, heard, last = await connect(nats_url), [], []
    subjects = [f"calls.{steps}" for steps in range(100)]
    endings = {
        subject: await cancelled_after(
            steps, bus.subscribe(subject, lambda subject, _: heard.append(subject))
        )
        for steps, subject in enumerate(subjects)
    }
    await bus.subscribe("calls.last", lambda subject, _: last.append(subject))
    for subject in [*subjects, "calls.last"]:
        bus.send(subject, b"x")
    await eventually(lambda: last)
    assert sorted(heard) == sorted(subject for subject in subjects if endings[subject] is None)
    assert set(endings.values()) - {None} == {True}


async def test_a_subscription_is_known_to_the_server_once_it_is_made(nats_server, connect):
    relays = []

    async def pass_on(source, target):
        with contextlib.closing(target), contextlib.suppress(ConnectionError):
            async for line in source:
                await asyncio.sleep(0.2 if line.startswith(b"SUB") else 0)  # A slow network.
                target.write(line)

    async def relay(from_bus, to_bus):
        relays.append(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(LOOPBACK, nats_server.port)
        await asyncio.gather(pass_on(from_bus, to_server), pass_on(from_server, to_bus))

    here = await connect(nats_server.url)
    async with await asyncio.start_server(relay, LOOPBACK) as slow:
        there = await NatsBus.connect(f"nats://{LOOPBACK}:{slow.sockets[0].getsockname()[1]}")
        heard = await listen(there, "calls.shop")
        here.send("calls.shop", b"at once")
        assert await first(1, heard) == [("calls.shop", b"at once")]
        await there.close()
        await asyncio.gather(*relays)
