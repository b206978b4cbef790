import asyncio
from datetime import timedelta

import pytest

from tallyhold_contracts.ledger import MakeTransfer, Move
from tallyhold_core.decisions import Actor
from tallyhold_core.runtime.dependencies import Bounds
from tests.auction.trading import bid, cancel, found, held, listed, look, purchase, transfers
from tests.support.shopping import body, outcome, until_paying, wallet
from tests.support.waiting import eventually

KEY = {"Idempotency-Key": "once"}


@pytest.mark.rule("AUC-10")
async def test_a_listing_cannot_be_bought_from_its_expiry_on(world):
    in_time, too_late, overnight = [
        await listed(world, "alice", duration_hours=hours) for hours in (24, 24, 72)
    ]
    await world.grant("bob", coins=300)
    await world.advance(hours=23, minutes=59, seconds=59)
    assert outcome(await purchase(world, "bob", in_time)) == 201
    await world.advance(seconds=1)
    assert outcome(await purchase(world, "bob", too_late)) == (409, "listing_closed")
    await world.restart(down_for=timedelta(hours=48), crash=True)
    assert outcome(await purchase(world, "bob", overnight)) == (409, "listing_closed")
    assert await wallet(world, "bob") == {"coins": 200, "wolf_pelt": 1}


async def test_listings_that_end_during_downtime_are_each_returned_or_sold_once(make_world, database_url):
    world = await make_world(database_url=database_url, bounds=Bounds(cached_entities=4, timers_in_memory=2))
    await world.grant("bob", coins=80)
    listings = [
        await listed(world, f"s{n}", ("wolf_pelt", "oak_plank")[n % 2], starting_bid=20) for n in range(8)
    ]
    for listing in listings[:4]:
        body(await bid(world, "bob", listing, 20), 201)
    for _ in range(2):
        await world.restart(down_for=timedelta(days=3), crash=True)
    await world.advance(seconds=0)

    for n, listing in enumerate(listings):
        ended = await look(world, listing)
        assert (ended["status"], ended["closed_at"]) == (
            "sold" if n < 4 else "expired",
            "2030-01-08T12:00:00Z",
        )
        assert await wallet(world, f"s{n}") == ({"coins": 19} if n < 4 else {listing["item"]: 1})
    assert (await wallet(world, "bob"), await found(world)) == ({"wolf_pelt": 2, "oak_plank": 2}, [])


async def test_a_bid_stands_if_the_service_dies_between_its_payment_and_its_record(world):
    listing = await listed(world, "alice", starting_bid=10)
    await world.grant("bob", coins=50)
    await world.stop_service("ledger")
    cut_off = asyncio.create_task(bid(world, "bob", listing, 50, **KEY))
    await until_paying(world, "auction")
    auction, commit = world.hosts["auction"], world.database.write

    async def die_once_the_ledger_has_committed(*args, **options):
        written = await commit(*args, **options)
        if any("auction_bid" in str(entry.body) for entry in await world.log("ledger")):
            await auction.kill()
        return written

    world.database.write = die_once_the_ledger_has_committed
    await world.start_service("ledger")
    await eventually(lambda: held(world, "bob"))
    world.database.write = commit
    assert [entry.type for entry in await world.log("auction")] == ["ListingCreated"]
    assert (await world.verify()).problems == []

    await world.restart(crash=True)
    cut_off.cancel()
    assert body(await bid(world, "bob", listing, 50, **KEY), 201) == await look(world, listing)
    assert ((await look(world, listing))["top_bid"], len(await transfers(world, listing))) == (50, 2)


async def test_a_purchase_in_flight_holds_its_own_listing_and_no_other(world):
    listings = [await listed(world, "alice") for _ in range(3)]
    await world.grant("bob", coins=300)
    await world.stop_service("ledger")
    buying = asyncio.gather(*(purchase(world, "bob", listing) for listing in listings))
    await until_paying(world, "auction", 3)
    cancelling = asyncio.create_task(cancel(world, listings[0]))
    assert len(await found(world)) == 3

    await world.start_service("ledger")
    assert [outcome(answer) for answer in await buying] == [201] * 3
    assert outcome(await cancelling) == (409, "listing_closed")
    assert await wallet(world, "alice") == {"coins": 285}


async def test_verify_finds_escrow_that_no_listing_accounts_for(world):
    order = MakeTransfer(
        reason="stray",
        moves=[Move(source="world:grants", target="escrow:listed:none:alice", asset="wolf_pelt", amount=1)],
    )
    await world.caller.ask(order, Actor.of_service("auction"))
    world.damaged = True
    (problem,) = (await world.verify()).problems
    assert "escrow:listed:none:alice should hold 0 wolf_pelt" in problem
