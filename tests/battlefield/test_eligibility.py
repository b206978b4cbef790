import asyncio

import pytest

from tallyhold_contracts.battlefield import Enlist
from tallyhold_contracts.refusals import Refusal
from tests.battlefield.front import EXTERNAL, LEADER, US, Front
from tests.support.world import ok, refused

TWO_SEATS = {"players.toml": "guild_seats = 2"}


async def why_not(attempt):
    return refused(await attempt, 409, "not_eligible")["reason"]


async def elsewhere(front):
    """A guild of another battlefield, and the view from it."""
    guild = next(each for each in front.season["battlefields"] if each["id"] != front.id)["guilds"][0]
    other = Front(front.world)
    await other.survey(guild)
    return guild, other


@pytest.mark.rule("BAT-1")
async def test_taking_part_needs_a_guild_on_the_battlefield_and_the_technology(make_front):
    front = await make_front(guilds=10)
    target = front.road[0]
    await front.recruit("ada", None)
    assert await why_not(front.fight(target, "ada")) == "no_guild"
    assert await why_not(front.negotiate(target, "ada")) == "no_guild"
    assert (await front.war("ada"))["battlefield"] is None

    guild, _ = await elsewhere(front)
    await front.join("ada", guild)
    assert await why_not(front.fight(target, "ada")) == "not_drawn"
    await front.move("ada", guild, US)
    await front.edit("ada", technologies=["pottery"])
    assert await why_not(front.fight(target, "ada")) == "no_technology"

    await front.edit("ada", technologies=["pottery", "military_tactics"])
    assert (await front.war("ada"))["battlefield"] == front.id
    await front.win(target, "ada")
    await front.edit("ada", frozen=True)
    refused(await front.fight(target, "ada"), 403, "frozen")


@pytest.mark.rule("BAT-1")
async def test_changing_guild_sheds_no_attrition_and_earns_no_second_reward(make_front):
    front = await make_front(guilds=10, eras=["iron", "iron"])
    guild, other = await elsewhere(front)
    await front.win(front.road[0], "g0-1", times=3)

    await front.move("g0-1", US, front.them)
    assert await why_not(front.fight(front.road[-1], "g0-1")) == "other_guild"
    await front.move("g0-1", front.them, guild)
    assert await why_not(other.fight(other.road[0], "g0-1")) == "other_guild"
    assert await why_not(other.negotiate(other.road[0], "g0-1")) == "other_guild"
    war = await front.war("g0-1")
    assert (war["battlefield"], war["guild"], war["attrition"]) == (front.id, US, 3)

    await front.move("g0-1", guild, US)
    await front.win(front.road[0], "g0-1")
    assert (await front.war("g0-1"))["attrition"] == 4

    await front.move("g0-1", US, guild)
    await front.next_season()
    results = [each for result in await front.events("BattlefieldEnded") for each in result["guilds"]]
    assert [each["guild"] for each in results if "g0-1" in each["players"]] == [US]
    await other.survey(guild)
    assert (await front.war("g0-1"))["battlefield"] == other.id
    assert (await other.win(other.road[0], "g0-1"))["guild"] == guild


@pytest.mark.rule("BAT-1")
async def test_a_guild_fields_no_more_players_than_it_has_seats(make_front):
    front = await make_front(rules=TWO_SEATS, eras=["iron", "iron"])
    await front.win(front.road[0])
    await front.win(front.road[0], "g0-1")
    await front.leave("g0-1", US)
    await front.recruit("ada", US)
    assert await why_not(front.fight(front.road[0], "ada")) == "no_seat"
    await front.win(front.road[0])

    await front.leave(f"{front.them}-1", front.them)
    await front.move("ada", US, front.them)
    await front.win(front.road[-1], "ada")


@pytest.mark.rule("BAT-1")
async def test_a_player_has_one_encounter_open_and_it_lapses_after_15_minutes(make_front):
    front = await make_front(EXTERNAL)
    target = front.road[0]
    for begin in (front.fight, front.negotiate):
        answers = await asyncio.gather(*(begin(target) for _ in range(3)))
        (encounter,) = (each.json() for each in answers if each.is_success)
        await front.world.advance(minutes=14, seconds=59)
        assert (await front.war())["open_encounter"] == encounter
        for attempt in (front.fight(target), front.negotiate(target)):
            assert refused(await attempt, 409, "encounter_open")["encounter"] == encounter["id"]
        await front.world.advance(seconds=1)
        assert (await front.war())["open_encounter"] is None
    refused(await front.offer(encounter, encounter["options"][0]), 409, "lapsed")
    await front.win(target)


async def test_an_attack_that_is_refused_binds_nobody_to_a_guild(make_front):
    front = await make_front(eras=["iron", "iron"])
    refused(await front.fight(front.road[2], "g0-1"), 409, "not_adjacent")
    await front.move("g0-1", US, front.them)
    assert (await front.win(front.road[-1], "g0-1"))["guild"] == front.them


async def test_of_two_battlefields_that_enlist_a_player_at_once_one_gets_them(make_front):
    front = await make_front(guilds=10)
    guild, other = await elsewhere(front)
    commands = [
        Enlist(player="ada", season=1, battlefield=battlefield, guild=each)
        for battlefield, each in [(front.id, US), (other.id, guild)] * 2
    ]
    answers = await asyncio.gather(*map(front.world.caller.ask, commands), return_exceptions=True)
    assert [isinstance(each, Refusal) for each in answers] in ([False, True] * 2, [True, False] * 2)
    assert len(await front.events("PlayerEnlisted")) == 1


async def test_a_player_who_was_enlisted_but_lost_the_last_seat_can_fight_for_another_guild(make_front):
    front = await make_front(rules=TWO_SEATS, eras=["iron", "iron"])
    # As if the battlefield had crashed between enlisting her and seating her.
    await front.world.caller.ask(Enlist(player="ada", season=1, battlefield=front.id, guild=US))
    await front.leave(f"{front.them}-1", front.them)
    await front.recruit("ada", front.them)
    assert await why_not(front.fight(front.road[-1], "ada")) == "other_guild"

    await front.win(front.road[0], LEADER)
    await front.win(front.road[0], "g0-1")
    assert ok(await front.fight(front.road[-1], "ada"))["guild"] == front.them
