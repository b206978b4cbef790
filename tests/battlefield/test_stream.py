import pytest

from tallyhold_battlefield.state import CHANGES_KEPT
from tallyhold_contracts.battlefield import FollowBattlefield
from tallyhold_contracts.refusals import Invalid
from tests.battlefield.front import LEADER, THREE_SLOTS, US, Front, needing
from tests.support.world import ok, refused


async def changes_after(front, after):
    """The items, and whether there was a gap."""
    items, gap = [], False
    while True:
        batch = await front.world.caller.ask(FollowBattlefield(id=front.id, after=after))
        items += batch.model_dump(mode="json")["items"]
        after, gap = batch.last_event_id, gap or batch.gap
        if not batch.more:
            return items, gap


async def test_a_map_and_the_changes_after_it_come_to_the_map_as_it_is(make_front):
    front = await make_front(needing(3), THREE_SLOTS, "lock_minutes = 0")
    await front.fill(f"guild:{US}")
    target = await front.meet()
    mirror = await front.map()
    await front.take(target)
    await front.win(front.road[2])
    ok(await front.build(front.road[0], "palace"))
    await front.world.advance(hours=3)
    await front.take(target, player=front.rival)
    await front.world.restart(crash=True)
    await front.world.advance(days=11)

    items, gap = await changes_after(front, mirror["last_event_id"])
    capture = ["province_advanced", "province_advanced", "province_captured"]
    building = ["building_started", "building_finished"]
    expected = [*capture, "province_advanced", *building, *capture, "battlefield_ended"]
    assert ([item["type"] for item in items], gap) == (expected, False)
    provinces, standings = {each["id"]: each for each in mirror["provinces"]}, None
    for item in items:
        provinces |= {each["id"]: each for each in item["data"]["provinces"]}
        standings = item["data"]["standings"] or standings
    now = await front.map()
    assert (list(provinces.values()), standings) == (now["provinces"], now["standings"])
    assert items[-1]["id"] == now["last_event_id"]
    for seen, item in enumerate(items, 1):
        assert await changes_after(front, item["id"]) == (items[seen:], False)
    assert await changes_after(front, None) == ([], False)


async def test_a_reader_who_fell_too_far_behind_is_told_of_the_gap(make_front):
    front = await make_front(needing(5000), "attrition_per_win = 0")
    ids = []
    for times in (1, 1, CHANGES_KEPT):
        await front.win(front.road[0], times=times)
        ids.append((await front.map())["last_event_id"])
    for after, expected_gap in (("0", True), (ids[0], True), (ids[1], False)):
        items, gap = await changes_after(front, after)
        advances = [item["data"]["provinces"][0]["advances"][US] for item in items]
        assert (advances, gap) == (list(range(3, CHANGES_KEPT + 3)), expected_gap)


async def test_an_id_that_the_stream_never_gave_out_is_refused(make_front):
    front = await make_front(guilds=10)
    other = Front(front.world)
    await other.survey("g9")
    await other.win(other.road[0], "g9-0")
    await front.win(front.road[0], times=2)
    for after in ((await other.map())["last_event_id"], "1", "3-00000000", "x", "9" * 100):
        with pytest.raises(Invalid):
            await changes_after(front, after)
    player = front.world.acting_for(LEADER)
    refused(await player.get(f"{front.path}/stream", params={"after": "x"}), 422, "invalid")
    refused(await player.get("/v1/battlefields/nowhere/stream"), 404, "not_found")
