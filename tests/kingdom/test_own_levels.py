from tallyhold import wiring
from tests.support.world import every_page, ok


async def test_a_game_can_add_a_level_file_and_play_it(make_world):
    world = await make_world(rules={"level_marsh.toml": wiring.default_rules()["level_demo_1.toml"]})
    alice = world.acting_for("alice")

    listed = [level["id"] for level in await every_page(alice, "/v1/kingdom/levels")]
    assert listed == ["demo_1", "demo_2", "demo_3", "marsh"]
    started = ok(await alice.post("/v1/kingdom/missions", json={"level": "marsh", "paused": True}))
    assert started["level"] == "marsh"
