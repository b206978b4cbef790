"""Purchases of different listings, beside as many purchases from the shop."""

from statistics import median

from tests.bench.market import LISTINGS, Market
from tests.bench.report import Figure, progress
from tests.bench.resources import wait_until_idle
from tests.bench.world import PLAYERS

PURCHASES_PER_SECOND_OF_LOAD = 1000
SHOP_ORDER = {"lines": [{"item": "red_banner", "quantity": 1}]}


def measure(options):
    rates = {"shop": [], "auction": []}
    with Market() as market:
        market.fund_buyers()
        for number in range(1, options.rounds + 1):
            listings = market.stock(options.seconds * PURCHASES_PER_SECOND_OF_LOAD)
            buyers = [f"p{n % PLAYERS}" for n in range(len(listings))]
            loads = {
                "shop": [(buyer, "/v1/shop/purchases", SHOP_ORDER) for buyer in buyers],
                "auction": [
                    (buyer, f"{LISTINGS}/{listing}/purchase", {})
                    for buyer, listing in zip(buyers, listings, strict=True)
                ],
            }
            for name, requests in loads.items():
                wait_until_idle(market)
                rates[name].append(market.post_each(requests)[1])
                progress(f"  round {number}, {name}: {rates[name][-1]:,.0f} a second")

    shop, auction = median(rates["shop"]), median(rates["auction"])
    yield Figure("shop purchases, beside the auction house", shop, "a second")
    yield Figure("auction purchases", auction, "a second")
    yield Figure("auction purchases over shop purchases", auction / shop, "times", decimals=2, at_least=0.5)
