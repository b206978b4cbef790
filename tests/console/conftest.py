import pytest

from tests.console.desk import USUAL_REFUSALS, Desk
from tests.support.browser import browser_fixture


@browser_fixture(scope="module")
async def shared_desk(browser):
    async with Desk.in_new_world(browser) as desk:
        yield desk


@pytest.fixture
def desk(shared_desk):
    """A module's tests share one world and one tab, so each uses players and reasons of its own."""
    shared_desk.visitor.expect_failed_requests(*USUAL_REFUSALS)
    yield shared_desk
    shared_desk.visitor.check()
