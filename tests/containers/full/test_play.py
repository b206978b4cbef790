"""Each game system is played through the client, in one sandbox that has a container for every service."""

from random import Random

import pytest

from tallyhold.wiring import SERVICES
from tallyhold_battlefield.bots.guilds import BotGuild
from tallyhold_city.bots.owner import Owner
from tallyhold_client import AsyncClient
from tallyhold_contracts.kingdom import Abandon, Resume
from tallyhold_kingdom.bots.reign import reign_by_steps
from tests.containers.fleet import Fleet
from tests.containers.judging import problems
from tests.support.waiting import eventually

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture(scope="module")
def fleet():
    settings = {
        "TALLYHOLD_SANDBOX": "1",
        "TALLYHOLD_NOW": "2030-01-07T12:00:00Z",
        "TALLYHOLD_PARTITIONS": "2",
    }
    with Fleet.open(SERVICES, **settings) as fleet:
        yield fleet


@pytest.fixture
async def operator(fleet):
    async with AsyncClient(fleet.url, fleet.operator_key) as client:
        yield client


@pytest.fixture
def server(operator, fleet):
    return operator.with_credential(fleet.server_key)


async def balances(player):
    return (await player.wallet()).balances


async def test_a_purchase_that_is_sent_twice_is_paid_once(fleet, server):
    ada = server.acting_for("ada")
    await server.ledger.grant("ada", {"coins": 2500})
    first = await ada.shop.buy({"weapon_1": 1}, key="dagger")

    assert await ada.shop.buy({"weapon_1": 1}, key="dagger") == first
    assert await balances(ada) == {"coins": 1500, "weapon_1": 1}
    assert await problems(fleet) == []


async def test_an_auction_goes_to_the_highest_bidder_and_the_other_is_repaid(fleet, server, operator):
    seller, loser, winner = map(server.acting_for, ("sal", "lou", "wyn"))
    await server.ledger.grant("sal", {"wolf_pelt": 8})
    for player in ("lou", "wyn"):
        await server.ledger.grant(player, {"coins": 500})
    listing = await seller.auction.create("wolf_pelt", 8, starting_bid=100)
    await loser.auction.bid(listing.id, 100)
    await winner.auction.bid(listing.id, 200)
    await operator.clock.advance(DAY)

    assert await balances(seller) == {"coins": 190}  # Less a commission of 5%.
    assert await balances(loser) == {"coins": 500}
    assert await balances(winner) == {"coins": 300, "wolf_pelt": 8}
    assert "listing_sold" in [message.type async for message in seller.inbox.messages()]
    assert await problems(fleet) == []


async def test_a_war_is_fought_to_its_end_and_its_rewards_are_paid(fleet, server, operator):
    # A battlefield needs five, and the auditor knows a guild by its captain's name.
    guilds = [
        BotGuild(server, f"g{n}", f"Guild {n}", {f"g{n}-captain": "iron", f"g{n}-soldier": "iron"}, Random(n))
        for n in range(5)
    ]
    for guild in guilds:
        await guild.found()
    await operator.clock.advance(0)
    await operator.league.start()
    await operator.clock.advance(0)
    for days in (5, 6):
        for guild in guilds:
            await guild.take_turn(encounters=25)
        await operator.clock.advance(days * DAY)
    for guild in guilds:
        await guild.claim_rewards()

    viewer = server.acting_for("g0-captain")
    (drawn,) = (await viewer.league.current_season()).battlefields
    battlefield = await viewer.battlefields.get(drawn.id)
    assert battlefield.ended
    assert battlefield.standings[0].points > 0
    assert [each.guild for each in drawn.results] == [each.guild for each in battlefield.standings]
    assert sum(guild.deeds["captures"] for guild in guilds) > 0
    assert sum(guild.deeds["rewards"] for guild in guilds) > 0
    assert await problems(fleet) == []


async def test_a_mission_keeps_its_gold_in_the_ledger_and_ticks_by_itself(fleet, server):
    ruler = server.acting_for("rex")
    begun = await ruler.kingdom.start("demo_1", paused=True, seed=1)
    treasury = f"mission:{begun.id}:treasury"
    ruled = await reign_by_steps(ruler, begun.id, until_tick=600)

    assert ruled.gold.treasury != begun.gold.treasury
    assert (await server.ledger.account(treasury)).balances == {"gold": ruled.gold.treasury}

    async def has_ticked():
        return (await ruler.kingdom.mission(begun.id)).tick > 600

    await ruler.kingdom.order(begun.id, Resume())
    await eventually(has_ticked, timeout_seconds=60)
    await ruler.kingdom.order(begun.id, Abandon())
    assert await problems(fleet) == []
    assert (await server.ledger.account(treasury)).balances == {}


async def test_a_city_earns_while_its_owner_is_away(fleet, server, operator):
    player = server.acting_for("cy")
    await Owner(player).visit()
    before = (await balances(player)).get("cash", 0)
    await operator.clock.advance(HOUR)
    collected = await player.city.collect()

    assert collected.amount > 0
    assert (await balances(player))["cash"] == before + collected.amount
    assert await problems(fleet) == []


def test_verify_proves_every_balance(fleet):
    status, output = fleet.verify()
    assert (status, "OK" in output) == (0, True), output
