from datetime import timedelta

import pytest

from tallyhold import wiring
from tallyhold_core.rules import RulesError
from tallyhold_core.runtime.dependencies import Bounds
from tests.support.running import RunningTallyhold
from tests.support.streaming import Frame
from tests.support.world import every_page, ok, refused

STREAM = "/v1/feed/stream"


async def trigger(world, *players):
    for player in players:
        await world.grant(player, heist_reset=1)
        ok(await world.acting_for(player).post("/v1/me/boosts", json={"item": "heist_reset"}))


async def feed(world):
    """Oldest first, once the inbox has caught up."""
    await world.advance()
    return (await every_page(world.server, "/v1/feed"))[::-1]


def players_in(messages):
    return [message["player"] for message in messages]


async def test_a_boost_with_no_duration_reaches_the_game_and_no_inbox(world):
    await world.grant("alice", coin_boost=1)
    ok(await world.acting_for("alice").post("/v1/me/boosts", json={"item": "coin_boost"}))
    await trigger(world, "alice", "alice")
    first, second = await feed(world)
    assert first == {
        "id": first["id"],
        "at": "2030-01-07T12:00:00Z",
        "type": "boost_triggered",
        "player": "alice",
        "community": None,
        "data": {"item": "heist_reset", "effect": "reset_theft_cooldown", "amount": 1},
    }
    assert second["id"] != first["id"]
    assert await every_page(world.acting_for("alice"), "/v1/me/inbox") == []


async def test_nothing_falls_between_the_list_and_the_stream(world, gateway):
    empty = ok(await world.server.get("/v1/feed"))
    await trigger(world, "a", "b")
    await world.advance()
    page = ok(await world.server.get("/v1/feed", params={"limit": 1}))
    await trigger(world, "c")
    for listed, expected in ((empty, ["a", "b", "c"]), (page, ["c"])):
        events = await (await gateway.listen(STREAM, after=listed["last_event_id"])).events(len(expected))
        assert players_in(event.data for event in events) == expected


async def test_a_long_backlog_comes_whole_and_in_order(world, gateway):
    players = [f"p{number}" for number in range(230)]
    await trigger(world, *players)
    await world.advance()
    events = await (await gateway.listen(STREAM, after="0")).events(230)
    assert players_in(event.data for event in events) == players


async def test_a_stream_resumes_through_a_second_gateway(make_world, make_gateway, nats_url):
    world = await make_world(nats_url=nats_url)
    first, second = await make_gateway(world), await make_gateway(world)
    stream = await first.listen(STREAM)
    await trigger(world, "a")
    (seen,) = await stream.events(1)
    await first.stop()
    assert await stream.rest() == []

    await trigger(world, "b")
    stream = await second.listen(STREAM, {"Last-Event-ID": seen.id})
    await trigger(world, "c")
    assert players_in(event.data for event in await stream.events(2)) == ["b", "c"]


async def test_a_stream_outlives_a_crash_of_the_services(make_world, make_gateway, database_url):
    world = await make_world(database_url=database_url)
    stream = await (await make_gateway(world)).listen(STREAM)
    await trigger(world, "a")
    await world.restart(crash=True)
    await trigger(world, "b")
    await world.stop_service("inbox")
    await trigger(world, "c")
    await world.start_service("inbox")
    events = await stream.events(3)
    assert [event.data for event in events] == await feed(world)
    assert players_in(event.data for event in events) == ["a", "b", "c"]


async def test_a_message_that_comes_late_has_the_time_of_its_event(world):
    await world.stop_service("inbox")
    await trigger(world, "a")
    await world.advance(hours=5)
    await world.start_service("inbox")
    assert [message["at"] for message in await feed(world)] == ["2030-01-07T12:00:00Z"]


async def test_an_id_that_was_never_given_out_is_refused(world, gateway):
    await trigger(world, "a")
    (message,) = await feed(world)
    for forged in ("1", message["id"][:-1], message["id"] + "0"):
        assert refused(await gateway.get(STREAM, after=forged), 422, "invalid")["field"] == "after"
    refused(
        await gateway.get("/v1/me/inbox/stream", {"Tallyhold-Player": "a"}, after=message["id"]),
        422,
        "invalid",
    )


async def test_a_reader_is_told_of_a_gap_only_if_it_missed_something(world, gateway):
    await trigger(world, "a", "b")
    await world.advance(days=1)
    await trigger(world, "c")
    a, b, c = await feed(world)
    await world.advance(days=29)

    behind = await (await gateway.listen(STREAM, after=a["id"])).events(2)
    assert [(event.id, event.type) for event in behind] == [(None, "gap"), (c["id"], "boost_triggered")]
    assert (await (await gateway.listen(STREAM, after=b["id"])).frame()).data == c

    await world.advance(days=1)
    stream = await gateway.listen(STREAM, after=b["id"])
    assert [(await stream.frame()).type, await stream.frame()] == ["gap", Frame(id=c["id"])]
    assert await (await gateway.listen(STREAM, after=c["id"])).frame() == Frame()


async def test_the_feed_forgets_during_downtime_with_little_memory(make_world):
    world = await make_world(bounds=Bounds(cached_entities=2, timers_in_memory=2))
    await trigger(world, *"abcdefg")
    await world.advance(days=2)
    await trigger(world, "h")
    await world.advance()
    await world.restart(down_for=timedelta(days=29))
    assert players_in(await feed(world)) == ["h"]


async def test_a_shorter_feed_forgets_in_order_and_by_the_mended_time(world):
    await trigger(world, "a")
    await world.advance()
    await world.apply_rules({"inbox.toml": "feed_days = 1"})
    await trigger(world, "b")
    await world.advance(hours=23)
    assert players_in(await feed(world)) == ["a", "b"]
    await trigger(world, "c")
    await world.advance(hours=1)
    assert players_in(await feed(world)) == ["c"]
    await world.advance(days=29)
    assert await feed(world) == []


@pytest.mark.parametrize("line", ["messages_kept = 0", "messages_kept = 10001", "feed_days = 0"])
def test_settings_out_of_bounds_are_refused(line):
    with pytest.raises(RulesError, match=f"inbox.toml: {line.split()[0]}"):
        wiring.check_rules({"inbox.toml": line})


def test_the_inbox_runs_alone_and_an_open_stream_lets_it_stop():
    with RunningTallyhold("--only", "inbox") as server:
        assert ok(server.client.get("/readyz"))["services"] == ["control", "inbox"]
        with server.client.stream("GET", STREAM) as stream:
            lines = stream.iter_lines()
            assert next(lines) == "id: 0"
            assert server.interrupt() == 0
            assert list(lines) == [""]
