"""A currency that refills, in a player's wallet."""

from playwright.async_api import expect

from tests.console.desk import Desk
from tests.ledger.orders import move, transfer
from tests.support.browser import IN_BROWSER

pytestmark = IN_BROWSER

WORLD = 'currencies = ["gold", "energy"]\nrefills.energy = { amount = 1, seconds = 60, up_to = 90 }'


async def test_a_spent_wallet_says_when_it_will_be_full(browser):
    async with Desk.in_new_world(
        browser, folder={"world.toml": WORLD, "catalog.csv": "id,name\nore,Ore"}
    ) as desk:
        await transfer(desk.world, move("player:ada", "world:digging", 90, "energy"))
        await desk.open("players/ada")
        full_at = desk.row("Wallet", "energy").locator("time")
        await expect(full_at).to_have_attribute("datetime", "2030-01-07T13:30:00Z")
