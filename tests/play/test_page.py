import pytest

from tests.support.browser import IN_BROWSER, Visitor, served
from tests.support.world import World

pytestmark = IN_BROWSER


async def test_the_page_runs_no_script_but_its_own(browser):
    async with World.open(allow_guests=True) as world, served(world) as url:
        with pytest.raises(AssertionError, match="Content Security Policy"):  # noqa: PT012
            async with Visitor.open(browser) as visitor:
                await visitor.load(f"{url}/play")
                await visitor.page.evaluate(
                    "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
                )
                assert await visitor.page.evaluate("typeof ran") == "undefined"
