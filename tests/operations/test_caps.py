import pytest

from tests.ledger.orders import move, order, post
from tests.operations.operating import apply, coins, make_key, quest
from tests.support.shopping import sell
from tests.support.world import every_page, ok, refused


async def alerts(world):
    return await every_page(world.operator, "/v1/alerts")


@pytest.mark.rule("OPS-7")
async def test_past_its_hourly_cap_an_account_s_transfers_are_refused_and_an_alert_is_raised(world):
    key, client = await make_key(world)
    ok(await quest(client, "ada", 600))
    ok(await apply(world, {"ledger.toml": 'caps."world:quests" = { coins = 1000 }'}))
    two = [move("world:quests", "player:ada", 400), move("world:quests", "player:ben", 1)]
    refused(await client.post("/v1/transfers?dry_run=true", json=order(*two)), 409, "cap_reached")
    assert await alerts(world) == []

    problem = refused(await post(client, *two, reason="quest"), 409, "cap_reached")
    figures = {"account": "world:quests", "asset": "coins", "cap": 1000, "issued": 600, "needed": 401}
    figures |= {"reason": "quest", "resets_at": "2030-01-07T13:00:00Z"}
    assert problem.items() >= figures.items()
    (alert,) = await alerts(world)
    assert (alert["type"], alert["actor"], alert["figures"]) == ("cap_reached", key["actor"], figures)

    cap = {name: figures[name] for name in ("account", "asset", "cap", "issued", "resets_at")}
    assert await every_page(world.operator, "/v1/caps") == [cap]

    ok(await quest(client, "ada", 400))
    ok(await post(client, move("player:ada", "world:quests", 10)))
    ok(await post(client, move("world:quests", "player:ada", 5000, "shards")))
    await world.grant("ada", coins=10)
    await world.restart(crash=True)
    await world.advance(minutes=59)
    refused(await quest(client, "ada", 1), 409, "cap_reached")
    assert await alerts(world) == [alert]

    await world.advance(minutes=1)
    ok(await quest(client, "ada", 1000))
    refused(await quest(client, "ada", 1), 409, "cap_reached")
    assert (len(await alerts(world)), await coins(world, "ada", "ben")) == (2, [2000, 0])


async def test_a_cap_holds_for_services_too(make_world):
    world = await make_world(rules={"ledger.toml": 'caps."world:shop".coins = 12'})
    await world.grant("ada", wolf_pelt=2)
    ok(await sell(world, "ada", wolf_pelt=1))
    refused(await sell(world, "ada", wolf_pelt=1), 409, "cap_reached")
    assert [alert["actor"] for alert in await alerts(world)] == ["service:shop"]


async def test_caps_are_listed_with_what_this_hour_has_issued(make_world):
    caps = 'caps."world:raids".coins = 0\ncaps."world:quests" = { shards = 5, coins = 90 }'
    world = await make_world(rules={"ledger.toml": caps})
    ok(await quest(world.server, "ada", 70))
    await world.advance(hours=1)
    ok(await post(world.server, move("world:quests", "player:ada", 2, "shards")))

    listed = [tuple(each.values())[:4] for each in await every_page(world.operator, "/v1/caps", limit=2)]
    assert listed == [
        ("world:quests", "coins", 90, 0),
        ("world:quests", "shards", 5, 2),
        ("world:raids", "coins", 0, 0),
    ]
    assert len(await every_page(world.operator, "/v1/caps", account="world:raids")) == 1
