import asyncio

import pytest

from tests.battlefield.front import EXTERNAL, LEADER, US, needing
from tests.support.world import ok, refused

ONE_ROW = "level,enemy_bonus_percent,negotiation_multiplier\n0,{},1\n"


@pytest.mark.rule("BAT-14")
async def test_the_builtin_resolver_draws_outcomes_at_the_odds_that_it_shows(make_front):
    front = await make_front(
        needing(1000), "recovery_seconds = 0", rules={"attrition.csv": ONE_ROW.format(300)}
    )
    # Against 400%, the chance rises from nil at a strength of 100% to certainty at 400%.
    for attack_bonus, chance in [(0, 0), (30, 0.1), (300, 1), (9000, 1), (225, 0.75)]:
        await front.edit(LEADER, attack_bonus=attack_bonus, era="modern")
        assert (await front.war())["win_chance"] == chance
    fights = [ok(await front.fight(front.road[0])) for _ in range(300)]
    enemy = {"era": "modern", "attack_bonus_percent": 300, "defense_bonus_percent": 300}
    assert all((fight["enemy"], fight["win_chance"]) == (enemy, 0.75) for fight in fights)
    wins = sum(fight["won"] for fight in fights)
    assert 180 < wins < 270  # Six standard deviations either side of 225.
    assert (await front.province(front.road[0]))["advances"] == {US: wins}


@pytest.mark.rule("BAT-14")
async def test_past_some_attrition_nobody_can_win_and_a_lost_fight_costs_a_minute(make_front):
    front = await make_front("attrition_per_win = 250")
    target = front.road[0]
    await front.edit(LEADER, attack_bonus=2**53 - 1)
    await front.win(target)
    assert (await front.war())["win_chance"] == 0
    lost = ok(await front.fight(target))
    assert (lost["won"], lost["advances"], lost["attrition_added"]) == (False, 0, 0)

    await front.world.advance(seconds=59)
    until = (await front.war())["recovering_until"]
    assert (
        refused(await front.fight(target), 409, "recovering")["recovering_until"]
        == until
        == "2030-01-07T12:01:00Z"
    )
    await front.world.advance(seconds=1)
    assert ok(await front.fight(target))["won"] is False
    assert (await front.province(target))["advances"] == {US: 1}


@pytest.mark.rule("BAT-14")
async def test_with_an_external_resolver_only_the_games_server_reports_and_only_once(make_front):
    front = await make_front(EXTERNAL)
    target = front.road[0]
    answer = await front.fight(target)
    fight = ok(answer)
    assert (answer.status_code, fight["won"], fight["expires_at"]) == (201, None, "2030-01-07T12:15:00Z")
    assert fight["enemy"] == {"era": "iron", "attack_bonus_percent": 0, "defense_bonus_percent": 0}

    player = await front.world.signed_in(LEADER)
    refused(
        await player.put(f"{front.path}/fights/{fight['id']}/outcome", json={"won": True}), 403, "forbidden"
    )
    assert (await front.province(target))["advances"] == {}

    reports = await asyncio.gather(*(front.report(fight, True) for _ in range(3)))
    assert sorted(each.status_code for each in reports) == [200, 409, 409]
    await front.world.restart(crash=True)
    ok(await front.fight(target))
    assert refused(await front.report(fight, False), 409, "already_reported")["won"] is True
    assert (await front.province(target))["advances"] == {US: 1}
    assert (await front.war())["attrition"] == 1


async def test_an_outcome_that_comes_after_its_fight_lapsed_changes_nothing(make_front):
    front = await make_front(EXTERNAL)
    fight = ok(await front.fight(front.road[0]))
    await front.world.advance(minutes=15)
    refused(await front.report(fight, True), 409, "lapsed")
    refused(await front.report({"id": "unknown"}, True), 404, "not_found")

    await front.world.advance(days=11, minutes=-20)
    last = ok(await front.fight(front.road[0]))
    assert last["expires_at"] == "2030-01-18T12:00:00Z"
    await front.world.advance(minutes=5)
    refused(await front.report(last, True), 409, "lapsed")
    assert (await front.province(front.road[0]))["advances"] == {}


async def test_a_fight_that_the_builtin_resolver_decided_cannot_be_reported(make_front):
    front = await make_front(rules={"attrition.csv": ONE_ROW.format(10**6)})
    lost = ok(await front.fight(front.road[0]))
    refused(await front.report(lost, True), 404, "not_found")
    assert (await front.province(front.road[0]))["advances"] == {}


async def test_a_fight_sent_again_with_its_key_is_fought_once(make_front, database_url):
    front = await make_front(database_url=database_url)
    keyed = {"headers": {"Idempotency-Key": "first-blood"}}
    first = ok(await front.fight(front.road[0], **keyed))
    before = await front.map()
    await front.world.restart(crash=True)
    assert ok(await front.fight(front.road[0], **keyed)) == first
    assert await front.map() == before


async def test_a_fight_logs_its_province_and_player_and_never_the_map(make_front):
    front = await make_front()
    await front.win(front.road[0])

    async def logged():
        return {entry.body for number in (0, 1) for entry in await front.world.log(f"battlefield-{number}")}

    before = await logged()
    await front.win(front.road[0])
    assert 0 < sum(map(len, await logged() - before)) < 1000
