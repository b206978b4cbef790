"""The browser client: its first load, the script time of a frame, and its memory over a long game."""

import asyncio
from statistics import median, quantiles

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tests.bench.report import Figure, progress
from tests.play.seat import SLOW_FRAMES, Seat
from tests.support.browser import Visitor, launched_browser, served
from tests.support.world import World

WINDOW = {"width": 1366, "height": 768}
MID_GAME_TICK = 3500
FRAME_MS = 1000 / 60
BUDGETS_MS = {"detailed": round(FRAME_MS / 3, 2), "plain": round(FRAME_MS / 6, 2)}
MINUTE_TICKS = 60 * TICKS_PER_SECOND
WARM_MINUTES, MINUTES = 5, 20
STEP_TICKS = 10

TIME_FRAMES = """{
  const request = requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (draw) => request((now) => {
    const began = performance.now();
    draw(now);
    frameTimes.push(performance.now() - began);
  });
}"""
TRANSFERRED = """performance.getEntries().reduce((bytes, entry) => bytes + (entry.transferSize ?? 0), 0)"""


def measure(options):
    return asyncio.run(_measure(options))


async def _measure(options):
    figures = []
    async with launched_browser() as browser, World.open(allow_guests=True) as world, served(world) as url:
        for part, script in ((_frames, TIME_FRAMES), (_memory, SLOW_FRAMES)):
            async with Visitor.open(browser, viewport=WINDOW) as visitor:
                await visitor.context.add_init_script(script)
                seat = await Seat.take(world, url, visitor, effects=80, music=60)
                await seat.start("demo_1")
                figures += [figure async for figure in part(seat, options)]
    return figures


async def _frames(seat, options):
    """The view is on the castle, which is selected, and the sound is on."""
    await seat.let_the_bot_rule(MID_GAME_TICK)
    await seat.join()
    yield Figure("first load, up to the map", await seat.js(TRANSFERRED) / 1000, "KB", at_most=500)
    await seat.page.keyboard.press("h")
    meter = await _meter(seat)
    await seat.order("resume")
    for drawing, budget in BUDGETS_MS.items():
        await seat.js("app.preferences.set('drawing', arg)", drawing)
        means, times = [], []
        for _ in range(options.rounds):
            await seat.page.evaluate("frameTimes = []")
            before = await meter()
            await asyncio.sleep(options.seconds)
            after, frames = await meter(), await seat.page.evaluate("frameTimes")
            # All script counts, the stream's and the panels' too, shared out over the frames.
            means.append(1000 * (after["ScriptDuration"] - before["ScriptDuration"]) / len(frames))
            times += frames
        name = f"{drawing} drawing"
        yield Figure(f"{name}: all script, per frame", median(means), "ms", decimals=2, at_most=budget)
        slow = quantiles(times, n=20)[-1]
        yield Figure(f"{name}: drawing a frame, 95th percentile", slow, "ms", decimals=2, at_most=budget)
    await seat.order("abandon")


async def _memory(seat, options):
    """The bot rules in short steps while the page watches, with the overview open."""
    await seat.join()
    await seat.page.keyboard.press("o")
    meter, tick, samples = await _meter(seat), 0, {}
    progress(f"  playing {MINUTES} game minutes")
    for minute in range(1, MINUTES + 1):
        for _ in range(MINUTE_TICKS // STEP_TICKS):
            mission = await seat.let_the_bot_rule(tick + STEP_TICKS)
            tick = mission.tick
            if mission.status != "paused":
                await seat.order("restart")
                tick = 0
        await seat.caught_up()
        if minute in (WARM_MINUTES, MINUTES):
            samples[minute] = await meter(collect_garbage=True)
    warm, last = (samples[minute]["JSHeapUsedSize"] / 2**20 for minute in (WARM_MINUTES, MINUTES))
    yield Figure(f"the page's heap after {MINUTES} game minutes", last, "MiB", decimals=2)
    yield Figure(f"its growth since minute {WARM_MINUTES}", last - warm, "MiB", decimals=2, at_most=1)
    nodes = samples[MINUTES]["Nodes"] - samples[WARM_MINUTES]["Nodes"]
    yield Figure(f"nodes and cached pictures added since minute {WARM_MINUTES}", nodes, at_most=1000)


async def _meter(seat):
    session = await seat.visitor.context.new_cdp_session(seat.page)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def read(collect_garbage=False):
        if collect_garbage:
            await session.send("HeapProfiler.collectGarbage")
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        return {metric["name"]: metric["value"] for metric in metrics}

    return read
