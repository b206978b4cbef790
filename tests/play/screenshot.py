"""Takes the README's picture of the game: the bot's kingdom, at its liveliest."""

import asyncio
import sys

from tallyhold_kingdom.bots.ruler import THINK_TICKS
from tests.play.seat import SLOW_FRAMES, Seat
from tests.support.browser import Visitor, launched_browser, served
from tests.support.world import World

TICKS = range(2000, 7000, 2 * THINK_TICKS)
VIEW_TILES = (13, 8)
WORTH = {"hero": 3, "monster": 2, "building": 1, "caravan": 2, "bounty": 2, "collector": 1}


def scene_of(entities):
    """How lively the view of the castle is, the hero to select in it, and the castle's place."""
    (castle,) = (each["at"] for each in entities if each["kind"] == "castle")
    near = [each for each in entities if all(abs(each["at"][n] - castle[n]) <= VIEW_TILES[n] for n in (0, 1))]
    fighters = [each for each in near if each["category"] == "hero" and each["activity"] == "fighting"]
    heroes = fighters or [each for each in near if each["category"] == "hero"]
    liveliness = sum(WORTH.get(each["category"], 0) for each in near) + 8 * bool(fighters)
    return (liveliness, heroes[0], castle) if heroes else (0, None, castle)


async def liveliest_tick(seat):
    scores = {}
    for tick in TICKS:
        if (await seat.let_the_bot_rule(tick)).status == "paused":
            scores[tick] = scene_of(await seat.entities())[0]
    return max(scores, key=scores.get)


async def take(path, seed="1"):
    async with (
        launched_browser() as browser,
        World.open(allow_guests=True) as world,
        served(world) as url,
        Visitor.open(browser, viewport={"width": 1280, "height": 720}) as visitor,
    ):
        await visitor.context.add_init_script(SLOW_FRAMES)
        seat = await Seat.take(world, url, visitor)
        await seat.start("demo_1", int(seed))
        tick = await liveliest_tick(seat)
        # The same seed and orders give the same game again.
        await seat.start("demo_1", int(seed))
        await seat.let_the_bot_rule(tick)
        _, hero, castle = scene_of(await seat.entities())
        await seat.join()
        await seat.js("game.selection.choose(arg)", hero)
        await seat.look_at([castle[0] + 6, castle[1] + 2])
        await seat.until("game.selection.details && !game.scene.effects.isBusy")
        await seat.page.locator(".status").evaluate("(banner) => banner.remove()")
        await seat.page.screenshot(path=path)


if __name__ == "__main__":
    asyncio.run(take(*sys.argv[1:]))
