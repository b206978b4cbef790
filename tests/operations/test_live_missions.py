from tests.kingdom.missions import QUIET, start
from tests.support.world import every_page


async def test_every_partition_s_unfinished_missions_are_listed_newest_first(make_world):
    world = await make_world(rules=QUIET)
    missions = {}
    for players in ("ab", "cd", "ef"):
        missions |= {player: await start(world, player) for player in players}
        await world.advance(minutes=1)
    await missions["c"].order("abandon")
    await missions["e"].order("abandon")
    await missions["e"].order("restart")
    await world.restart(crash=True)
    assert all([await world.log("kingdom-0"), await world.log("kingdom-1")])

    for limit in (1, 2, 50):
        live = await every_page(world.operator, "/v1/kingdom/live", limit=limit)
        players = [mission["player"] for mission in live]
        assert (sorted(players[:2]), players[2], sorted(players[3:])) == (["e", "f"], "d", ["a", "b"])
    assert {(mission["level"], mission["status"]) for mission in live} == {("demo_1", "paused")}
