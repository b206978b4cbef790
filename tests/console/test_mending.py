"""A jumped clock, a frozen leader and a mistaken season, each mended in the browser."""

from datetime import timedelta

from playwright.async_api import expect

from tests.console.desk import USUAL_REFUSALS, WIDE, Desk
from tests.support.browser import IN_BROWSER, Visitor, served
from tests.support.machine import Machine
from tests.support.world import OPERATOR_KEY, World, ok

pytestmark = IN_BROWSER


async def test_an_operator_confirms_a_clock_names_a_leader_and_corrects_a_season(browser):
    machine = Machine()
    async with (
        World.open(sandbox=False, clock=machine.clock()) as world,
        served(world) as url,
        Visitor.open(browser, viewport=WIDE) as visitor,
    ):
        visitor.expect_failed_requests(*USUAL_REFUSALS)
        desk, machine.error = Desk(visitor, world, url), timedelta(days=3)
        await desk.sign_in(OPERATOR_KEY, at="system")
        await expect(desk.main.locator(".notice")).to_contain_text("clock shows 2030-01-10")
        await desk.act("Confirm")
        await expect(desk.main.locator(".notice")).to_have_count(0)
        assert ok(await world.server.get("/v1/clock"))["now"].startswith("2030-01-10")

        machine.error = timedelta()
        await desk.open("war")
        await desk.open("system")
        await expect(desk.main.locator(".notice")).to_contain_text("the world goes on ahead of it")

        ok(await world.acting_for("ada").post("/v1/guilds", json={"name": "Watch", "id": "watch"}))
        ok(await world.acting_for("ben").post("/v1/guilds/watch/members"))
        await desk.open("guilds/watch")
        await desk.act("Make leader")
        assert ok(await world.server.get("/v1/players/ben"))["role"] == "leader"

        ok(await world.operator.post("/v1/league/seasons"))
        await world.apply_rules({"league.toml": "battle_days = 2"})
        await desk.open("war")
        await desk.act("Correct", note="Too long")
        assert ok(await world.server.get("/v1/league/seasons/1"))["ends_at"].startswith("2030-01-12")
