"""Exchanges in the console: their sales, stock and odds, and what a player has under way."""

from playwright.async_api import expect

from tests.console.desk import Desk
from tests.exchanges.smithy import BUNDLE, CHEST, FORGE, game, has, make
from tests.support.browser import IN_BROWSER, browser_fixture

pytestmark = IN_BROWSER

NAME = "<b>Weekend</b> chest"


@browser_fixture()
async def smithy(browser):
    chest = CHEST + f'name = "{NAME}"\nstock = 5\npity = {{ rarity = "exotic", draws = 60 }}'
    async with Desk.in_new_world(browser, folder=game(chest=chest, forge=FORGE, bundle=BUNDLE)) as desk:
        await desk.world.grant("alice", gems=15, ore=5, gold=20)
        for id, times in (("forge", 1), ("chest", 5), ("bundle", 1)):
            await make(desk.world, id, times=times)
        yield desk


async def test_staff_see_sales_stock_and_odds_and_save_the_odds(smithy):
    await smithy.open("exchanges")
    await expect(smithy.row("In the rules", NAME)).to_contain_text("sold out")
    await expect(smithy.row("In the rules", NAME)).to_contain_text("0 of 5")

    await smithy.open("exchanges/chest")
    await expect(smithy.row("Odds", "Pearl")).to_contain_text("9%")
    await expect(smithy.panel("Terms")).to_contain_text("Exotic or better within 60 draws")
    async with smithy.page.expect_download() as download:
        await smithy.press("Export these odds")
        await smithy.confirm("Export")

    lines = (await (await download.value).path()).read_text().splitlines()
    assert len(lines) == 5
    assert lines[3].startswith(f"chest,{NAME},1,pearl,Pearl,fine,1,9,")


async def test_staff_refund_what_is_under_way_and_what_is_done(smithy):
    await smithy.open("players/alice")
    await expect(smithy.panel("Exchanges").locator("tbody tr").first).to_contain_text("under way")

    for exchange in ("forge", "chest", "bundle"):
        await smithy.press("Refund", smithy.row("Exchanges", exchange))
        await smithy.confirm("Refund", note="A slip")
        await expect(smithy.row("Exchanges", exchange)).to_contain_text("refunded")

    assert await has(smithy.world) == {"gems": 15, "ore": 5, "gold": 20}
