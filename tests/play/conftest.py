"""One world, one guest and one page serve these tests, since loading the page costs more than most do."""

from tests.play.rules import RULES
from tests.play.seat import QUIET, SLOW_FRAMES, SMALL_WINDOW, Seat
from tests.support.browser import Visitor, browser_fixture, served
from tests.support.world import World

AS_AT_FIRST = QUIET | {
    "drawing": "detailed",
    "quietNews": False,
    "layers": [],
    "topic": "",
    "difficulty": "normal",
}


@browser_fixture(scope="session")
async def shared_seat(browser):
    async with (
        World.open(rules=RULES, allow_guests=True) as world,
        served(world) as url,
        Visitor.open(browser, **SMALL_WINDOW) as visitor,
    ):
        await visitor.context.add_init_script(SLOW_FRAMES)
        yield await Seat.take(world, url, visitor)


@browser_fixture
async def seat(shared_seat):
    """A guest with no unfinished mission. What a test changes in the page, it lists in `window.undo`."""
    seat = shared_seat
    yield seat
    await seat.page.unroute_all()
    if seat.is_on_the_page():
        await seat.page.evaluate("window.undo?.splice(0).reverse().forEach((undo) => undo())")
        await seat.prefer(**AS_AT_FIRST)
        await seat.open_menu()
        # The world stands still while other tests run, and a request left under way would time out.
        await seat.page.locator("p.waiting").wait_for(state="detached")
    else:
        await seat.page.goto("about:blank")
    for mission in await seat.unfinished():
        seat.mission = mission
        await seat.order("abandon")
    seat.visitor.check()


@browser_fixture
async def visitor(seat):
    return seat.visitor


@browser_fixture
async def town(seat):
    """A small town, paused at its first tick, with a lair in sight."""
    await seat.start("town")
    await seat.join()
    return seat
