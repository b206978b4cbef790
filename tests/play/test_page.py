import pytest
from playwright.async_api import expect

from tests.support.browser import IN_BROWSER, Visitor, served
from tests.support.waiting import eventually
from tests.support.world import World, ok

pytestmark = IN_BROWSER

INJECT = "document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }))"


@pytest.mark.smoke
async def test_the_page_runs_no_script_but_its_own_and_an_error_in_its_console_fails_a_test(seat):
    await seat.open_menu()
    await seat.page.evaluate(INJECT)
    assert await seat.page.evaluate("typeof ran") == "undefined"
    await eventually(lambda: seat.visitor.errors)
    with pytest.raises(AssertionError, match="Content Security Policy"):
        seat.visitor.check()


@pytest.mark.rule("WLD-3", "WLD-6")
async def test_a_briefing_names_the_main_currency_in_decimal_form(browser):
    folder = {
        "world.toml": 'systems = ["kingdom"]\ncurrencies = ["usd", "gold"]\ndecimals = { usd = 2 }',
        "catalog.csv": "id,name\nore,Ore\n",
    }
    async with (
        World.open(folder=folder, allow_guests=True) as world,
        served(world) as url,
        Visitor.open(browser) as visitor,
    ):
        levels = ok(await world.acting_for("ada").get("/v1/kingdom/levels"))["items"]
        level = next(each for each in levels if each["settlement_coins"])
        whole, cents = divmod(level["settlement_coins"], 100)
        await visitor.load(f"{url}/play/#level={level['id']}")
        await expect(visitor.page.locator(".terms")).to_contain_text(f"pays {whole:,}.{cents:02} usd into")
