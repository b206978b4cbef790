import csv
import io
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.auction.trading import LISTINGS, bid, listed, sold
from tests.ledger.orders import move, order, post
from tests.operations.operating import pay, pay_many, quest
from tests.support.world import START, every_page, ok, refused

GAINERS = "/v1/assets/coins/gainers"


async def read(world, path, **query):
    query = {name: each.isoformat() if hasattr(each, "isoformat") else each for name, each in query.items()}
    return ok(await world.operator.get(path, params=query))


async def gainers(world, **period):
    return [tuple(each.values()) for each in (await read(world, GAINERS, **period))["items"]]


@pytest.mark.rule("OPS-5")
async def test_an_operator_sees_who_gained_most_by_which_reasons_and_where_it_went_next(world):
    ok(await quest(world.server, "ada", 50, reason="daily"))
    ok(await post(world.server, move("world:quests", "player:cy", 10**6, "shards")))
    await world.advance(days=2, minutes=10)
    bug = world.now
    ok(await quest(world.server, "ada", 9000))
    await pay(world, "ada", "ben", 5000)
    await pay(world, "ada", "ben", 1000)
    ok(await post(world.server, move("player:ada", "world:casino", 30), reason="bet"))

    ben = ("ben", 6000, {"gift": 6000})
    assert await gainers(world) == [("ada", 9050, {"quest": 9000, "daily": 50}), ben]
    assert await gainers(world, since=bug) == [("ada", 9000, {"quest": 9000}), ben]
    assert await gainers(world, until=bug) == [("ada", 50, {"daily": 50})]
    assert [each["player"] for each in await every_page(world.operator, GAINERS, limit=1)] == ["ada", "ben"]
    assert await read(world, f"{GAINERS}/ada", since=bug) == {
        "player": "ada",
        "gained": 9000,
        "reasons": {"quest": 9000},
        "spent": 6030,
        "destinations": [
            {"account": "player:ben", "reason": "gift", "amount": 6000},
            {"account": "world:casino", "reason": "bet", "amount": 30},
        ],
        "returned": {},
        "balance": 3020,
        "next": None,
    }
    refused(await world.operator.get("/v1/assets/cions/gainers"), 404, "not_found")


async def test_gainers_of_any_period_are_what_adding_up_the_transfers_gives(monkeypatch, make_world):
    monkeypatch.setattr("tallyhold_ledger.projections.gains._LISTED_CREDITS", 4)
    clock, chance, paid = [START], Random(1), []
    world = await make_world(sandbox=False, clock=lambda: int(clock[0].timestamp() * 10**6))
    for _ in range(60):
        clock[0] += timedelta(minutes=chance.choice([0, 0, 0, 1, 1, 25, 60, 900, 20_000]))
        paid.append((clock[0], chance.choice("abcd"), chance.randint(1, 99), chance.choice(["x", "y"])))
        ok(await quest(world.server, *paid[-1][1:]))
    await world.restart()

    times = [START - timedelta(days=99), *(each[0] for each in paid), clock[0] + timedelta(days=99)]
    for _ in range(25):
        since, until = sorted(chance.sample(times, 2))
        expected = Counter()
        for at, player, amount, reason in paid:
            expected[player, reason] += amount * (since <= at < until)
        found = await gainers(world, since=since, until=until)
        assert {(who, why): n for who, _, reasons in found for why, n in reasons.items()} == +expected
        assert all(gained == sum(reasons.values()) for _, gained, reasons in found)


async def test_past_a_thousand_gainers_the_largest_stay_and_the_margin_says_what_was_cut(world):
    await pay_many(world, [(f"p{n}", n) for n in range(1, 1101)])
    await world.advance(hours=1)
    await pay_many(world, [("p7", 5000), ("p1100", 1)])
    answer = await read(world, GAINERS, limit=2)
    assert [(each["player"], each["gained"]) for each in answer["items"]] == [("p7", 5000), ("p1100", 1101)]
    assert answer["margin"] == 100


async def test_part_of_a_busy_hour_is_widened_to_the_whole_and_says_so(world, monkeypatch):
    monkeypatch.setattr("tallyhold_ledger.gainers.MAX_READ", 1)
    for _ in range(3):
        ok(await quest(world.server, "ada", 1))
        await world.advance(minutes=1)
    answer = await read(world, GAINERS, since=START + timedelta(minutes=1))
    assert (answer["since"], answer["items"][0]["gained"]) == ("2030-01-07T12:00:00Z", 3)


async def test_what_comes_back_from_escrow_is_no_gain_and_a_sale_counts_less_its_commission(world):
    listing = await listed(world, "ada", total_price=200, starting_bid=100)
    await world.grant("ben", coins=100)
    ok(await bid(world, "ben", listing, 100))
    ok(await world.operator.post(f"{LISTINGS}/{listing['id']}/takedown", json={"note": "Stolen"}))
    await sold(world, "ada", "cy", total_price=60)
    assert await gainers(world) == [
        ("ben", 100, {"grant": 100}),
        ("cy", 60, {"grant": 60}),
        ("ada", 57, {"auction_sale": 57}),
    ]
    ada, ben = [await read(world, f"{GAINERS}/{player}") for player in ("ada", "ben")]
    assert (ada["gained"], ada["spent"], ada["balance"]) == (57, 0, 57)
    assert (ben["gained"], ben["spent"], ben["returned"]) == (
        100,
        100,
        {f"escrow:bid:{listing['id']}:ben": 100},
    )
    history = await read(world, "/v1/auction/prices/wolf_pelt")
    assert ([sale["total_price"] for sale in history["latest"]], history["daily"][0]["volume"]) == ([60], 60)


async def test_a_trace_agrees_with_the_gainers_and_the_wallet_however_it_is_paged(world):
    chance, accounts = Random(2), ["player:ada", "player:ben", "world:a", "world:b"]
    await pay_many(world, [("ada", 10_000), ("ben", 10_000)])
    for _ in range(20):
        moves = [move(*chance.sample(accounts, 2), chance.randint(1, 99)) for _ in range(4)]
        ok(await post(world.server, *moves, reason=chance.choice("xy")))

    for player, _, reasons in await gainers(world):
        pages = [await read(world, f"{GAINERS}/{player}", limit=3)]
        while pages[-1]["next"]:
            pages.append(await read(world, f"{GAINERS}/{player}", limit=3, cursor=pages[-1]["next"]))
        assert sum((Counter(page["reasons"]) for page in pages), Counter()) == reasons
        assert sum(page["gained"] - page["spent"] for page in pages) == pages[-1]["balance"]


async def test_a_series_gives_the_supply_and_its_sources_and_sinks_in_buckets(world):
    ok(await quest(world.server, "ada", 100))
    for hours, amount in [(2, 50), (1, 5)]:
        await world.advance(hours=hours)
        ok(await quest(world.server, "ada", amount))
    await world.advance(hours=3)
    ok(await post(world.server, move("player:ada", "world:casino", 30), reason="bet"))

    path = "/v1/assets/coins/series"
    series = await read(world, path, since=START + timedelta(hours=3), bucket_hours=2)
    assert series["opening_supply"] == 100
    assert [tuple(bucket.values()) for bucket in series["buckets"]] == [
        ("2030-01-07T14:00:00Z", 155, [{"reason": "quest", "entered": 55, "left": 0}]),
        ("2030-01-07T16:00:00Z", 155, []),
        ("2030-01-07T18:00:00Z", 125, [{"reason": "bet", "entered": 0, "left": 30}]),
    ]
    supplies = [bucket["supply"] for bucket in (await read(world, path))["buckets"]]
    assert supplies == [0] * 41 + [100, 100, 150, 155, 155, 155, 125]
    assert (await read(world, path, since=world.now + timedelta(hours=1)))["opening_supply"] == 125
    refused(await world.operator.get(path, params={"since": "2020-01-01T00:00:00Z"}), 422, "invalid")
    for edge in ("0001-01-01T00:30:00Z", "9999-12-31T23:30:00Z"):
        for route in (path, GAINERS):
            for query in ({"until": edge}, {"since": edge, "until": edge}):
                ok(await world.operator.get(route, params=query))


async def test_wealth_is_counted_in_bands_as_wallets_change(world):
    await pay_many(world, [("ada", 9), ("ben", 2), ("cy", 3), ("di", 100)])
    await pay(world, "di", "ada", 6)
    ok(await post(world.server, move("player:di", "guild:g", 94)))
    wealth = await read(world, "/v1/assets/coins/wealth")
    assert [tuple(band.values()) for band in wealth["bands"]] == [(2, 3, 2), (4, 7, 0), (8, 15, 1)]
    assert (wealth["supply"], wealth["holders"], wealth["top_ten"]) == (114, 3, 20)
    assets = await every_page(world.operator, "/v1/assets")
    assert assets[0] == {"asset": "coins", "currency": True, "supply": 114, "holders": 3}
    assert [each["currency"] for each in assets] == [True] * 5 + [False] * 73


async def test_an_export_is_paged_and_safe_in_a_spreadsheet_and_the_head_is_the_one_verified(world):
    transfers = [order(move("world:quests", "player:ada", n), key=f"@{n}", reason="=1+1") for n in (1, 2, 3)]
    ok(await world.server.post("/v1/transfers/batch", json={"transfers": transfers}))
    await world.grant("ada", coins=1)
    first = await read(world, "/v1/ledger/export", reason="=1+1", limit=2)
    second = await read(world, "/v1/ledger/export", reason="=1+1", cursor=first["next"])
    rows = csv.DictReader(io.StringIO(first["csv"] + second["csv"]))
    assert [(row["reason"], row["key"], row["amount"]) for row in rows] == [
        ("'=1+1", f"'@{n}", str(n)) for n in (3, 2, 1)
    ]
    assert second["next"] is None
    assert await read(world, "/v1/ledger/head") == {"position": 4, "hash": (await world.verify()).head[:64]}
