"""The console's pages with 100,000 and with 1,000,000 transfers, and what an open one costs."""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from tests.bench.load import WARM_UP_SECONDS
from tests.bench.long_logs import LONG_LOG, SHORT_LOG, stopped_world
from tests.bench.report import Figure, progress
from tests.bench.resources import wait_until_idle
from tests.console.desk import SECTIONS, WIDE, Desk
from tests.support.browser import Visitor, launched_browser

PAGES = [*SECTIONS, "players/p1", "gains/p1", "accounts/world:bench", "ledger?reason=bench&asset=coins"]
REPEATS = 5
REFRESH_SECONDS = 30
"""The console's. A load lasts this long whatever `--seconds` says, so that one refresh falls in it."""


def measure(options):
    with ExitStack() as stack:
        worlds = [stack.enter_context(stopped_world(transfers)) for transfers in (SHORT_LOG, LONG_LOG)]
        for world in worlds:
            world.start()
        yield from asyncio.run(_measure(worlds, options))


async def _measure(worlds, options):
    async with launched_browser() as browser:
        short, long = [await _signed_in(browser, world) for world in worlds]
        return [*await _page_figures(short, long, options), *await _rate_figures(long, options)]


async def _signed_in(browser, world):
    visitor = Visitor(await browser.new_context(viewport=WIDE))
    visitor.page = await visitor.context.new_page()
    desk = Desk(visitor, world, world.url)
    await desk.sign_in(world.operator_key, at="rules")
    return desk


async def _page_figures(short, long, options):
    requests = {desk: {page: await _requests_of(desk, page) for page in PAGES} for desk in (short, long)}
    wait_until_idle(short.world, long.world)
    samples = defaultdict(list)
    for _ in range(options.rounds * REPEATS):
        for page in PAGES:
            for desk in (short, long):
                samples[page, desk].append(_replay(desk.world, requests[desk][page]))
    figures = []
    for page in PAGES:
        short_ms, long_ms = (1000 * median(samples[page, desk]) for desk in (short, long))
        figures += [
            Figure(f"{page}, {LONG_LOG:,} transfers", long_ms, "ms", decimals=1),
            Figure(f"{page}: long log over short", long_ms / short_ms, "times", 2, at_most=2),
        ]
    return figures


async def _requests_of(desk, page):
    """What the page really asks of the API. Charts are left out: their fixed cost would flatter the ratio."""
    seen = []

    def note(request):
        if "/v1/" in request.url:
            seen.append((request.url, request.headers.get("tallyhold-player")))

    await desk.page.goto("about:blank")
    desk.page.on("request", note)
    await _show(desk, page)
    desk.page.remove_listener("request", note)
    await desk.page.goto("about:blank")
    return seen


async def _show(desk, page):
    await desk.visitor.load(f"{desk.url}/console/#/{page}")
    await desk.page.locator("h1").wait_for()
    await desk.loaded()
    if trouble := await desk.main.locator(".notice.bad").all_inner_texts():
        raise RuntimeError(f"{page}: {trouble[0]}")


def _replay(world, requests):
    began = time.perf_counter()
    for url, player in requests:
        answer = world.operator.get(url, headers={"Tallyhold-Player": player} if player else {})
        if answer.status_code != 404:  # There is no season, and the player has no city.
            answer.raise_for_status()
    return time.perf_counter() - began


async def _rate_figures(desk, options):
    """The economy page asks the most. Its browser shares the machine, and is part of the cost."""
    load = desk.world.load("transfers.lua", "spread")
    load(WARM_UP_SECONDS)
    rates = defaultdict(list)
    for number in range(1, options.rounds + 1):
        wait_until_idle(desk.world)
        rates["no console"].append(load(REFRESH_SECONDS).per_second)
        wait_until_idle(desk.world)
        await _show(desk, "economy")
        # A refresh that came only after the load would time out here.
        async with desk.page.expect_request("**/series*", timeout=1000 * (REFRESH_SECONDS + 1)):
            rates["an open console"].append((await asyncio.to_thread(load, REFRESH_SECONDS)).per_second)
        await desk.page.goto("about:blank")
        progress(f"  round {number}: " + ", ".join(f"{each[-1]:,.0f} a second" for each in rates.values()))
    closed, opened = (median(each) for each in rates.values())
    return [
        *(Figure(f"transfers with {name}", median(each), "a second") for name, each in rates.items()),
        Figure("transfer rate: open console over none", opened / closed, "times", 2, at_least=0.95),
    ]
