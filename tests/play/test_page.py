import pytest

from tests.support.browser import IN_BROWSER
from tests.support.waiting import eventually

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
