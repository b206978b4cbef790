"""A player's copies, and a copy's page."""

import pytest
from playwright.async_api import expect

from tests.console.desk import Desk
from tests.instances.armory import change, forge, game
from tests.support.browser import IN_BROWSER, browser_fixture
from tests.support.world import ok

pytestmark = IN_BROWSER

SCRIPT = "<img src=x onerror=ran=1>"


@browser_fixture(scope="module")
async def shared_desk(browser):
    async with Desk.in_new_world(browser, folder=game("auction")) as desk:
        yield desk


@pytest.mark.rule("INS-3", "INS-4")
async def test_a_copy_is_followed_from_its_player_through_its_history(desk):
    world = desk.world
    id, *_ = await forge(world, 3, properties={"attack": 17})
    ok(await change(world.server, id, name=SCRIPT, cursed=False, lore="A long tale. " * 20))
    lot = {"item": "sword", "quantity": 1, "instances": [id], "total_price": 50, "duration_hours": 24}
    listing = ok(await world.acting_for("alice").post("/v1/auction/listings", json=lot))
    await desk.open("players/bob")
    await expect(desk.panel("Copies")).to_have_count(0)

    await desk.open("players/alice")
    await expect(desk.panel("Copies").locator("tbody tr")).to_have_count(3)
    await expect(desk.row("Copies", "No. 1")).to_contain_text("escrow:listed")
    await desk.open(f"listings/{listing['id']}")
    await expect(desk.row("Details", "No. 1")).to_contain_text("attack: 17")
    await desk.main.get_by_role("link", name="No. 1").click()
    await expect(desk.panel("Properties")).to_contain_text(SCRIPT)
    await expect(desk.panel("Properties")).to_contain_text("false")
    await expect(desk.panel("History").locator("tbody td:nth-child(2)")).to_have_text(
        ["moved", "changed", "made"]
    )
    await expect(desk.row("History", "changed").locator(".chips .badge")).to_have_count(3)
    await desk.row("History", "made").locator("a.transfer").click()
    await expect(desk.panel("Copies").locator("tbody tr")).to_have_count(3)
