"""The first and a deep page of every search and sort, among 10,000 and among 100,000 open listings."""

import time
from contextlib import ExitStack
from itertools import combinations, product
from statistics import median

from tests.bench.market import LISTINGS, Market
from tests.bench.report import Figure, progress
from tests.bench.resources import wait_until_idle

FEW = 10_000
MANY = 100_000
FILTERS = {"item": "silver_ring", "rarity": "rare", "currency": "coins", "seller": "s7", "q": "ring"}
SORTS = ["unit_price", "-unit_price", "date", "-date"]
SAMPLES_PER_ROUND = 5


def measure(options):
    mixes = [dict(mix) for size in range(len(FILTERS) + 1) for mix in combinations(FILTERS.items(), size)]
    timings = []
    with ExitStack() as stack:
        markets = {listings: stack.enter_context(Market()) for listings in (FEW, MANY)}
        for listings, market in markets.items():
            progress(f"  opening {listings:,} listings")
            market.stock(listings)
        wait_until_idle(*markets.values())
        for filters, sort in product(mixes, SORTS):
            first = filters | {"sort": sort}
            deep = {listings: _deep(market, first) for listings, market in markets.items()}
            for depth, queries in (("first", dict.fromkeys(markets, first)), ("deep", deep)):
                timings.append((depth, first, _median_ms(markets, queries, options)))

    for depth in ("first", "deep"):
        pages = [(query, ms) for each, query, ms in timings if each == depth]
        for listings in markets:
            typical = median(ms[listings] for _, ms in pages)
            yield Figure(f"search, {depth} page, {listings:,} listings", typical, "ms", decimals=1)
        query, ms = max(pages, key=lambda page: page[1][MANY] / page[1][FEW])
        progress(f"  the {depth} page that grew most: {query}")
        growth = ms[MANY] / ms[FEW]
        yield Figure(f"search, {depth} page: many over few, at worst", growth, "times", decimals=2, at_most=2)


def _page(market, query):
    answer = market.client.get(LISTINGS, params=query, headers={"Tallyhold-Player": "visitor"})
    return answer.raise_for_status().json()


def _deep(market, query):
    """The query for a full page within the last 1,000 results."""
    places = [query]
    while cursor := _page(market, places[-1] | {"limit": 500})["next"]:
        places.append(query | {"cursor": cursor})
    return places[-2:][0]


def _median_ms(markets, queries, options):
    """The markets take turns, so that a slow moment falls on both."""
    samples = {listings: [] for listings in markets}
    for _, listings in product(range(options.rounds * SAMPLES_PER_ROUND), markets):
        began = time.perf_counter()
        _page(markets[listings], queries[listings])
        samples[listings].append(1000 * (time.perf_counter() - began))
    return {listings: median(values) for listings, values in samples.items()}
