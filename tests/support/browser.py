"""Debian's Chromium, driven by Playwright: one for the whole run, with a fresh profile for each test.

    pytestmark = IN_BROWSER

    async def test_the_page_opens(visitor):
        async with World.open() as world, served(world) as url:
            await visitor.load(f"{url}/play")

The browser lives in the session's event loop, so a test's own asynchronous fixtures must too: declare them
with `browser_fixture`. The pages' policy forbids `eval`, which `page.wait_for_function` needs, so wait with
Playwright's `expect` or with `eventually(lambda: page.evaluate(...))`.
"""

import contextlib
import functools
import re
import socket

import pytest
import pytest_asyncio

from tallyhold_gateway.server import serving
from tests.support.servers import LOOPBACK, find_program

IN_BROWSER = pytest.mark.asyncio(loop_scope="session")
PATIENCE_MS = 60_000

browser_fixture = functools.partial(pytest_asyncio.fixture, loop_scope="session")

_FAILED_REQUEST = re.compile(r"Failed to load resource: (?:.* status of (\d+)|net::)")
_NETWORK_CHANGED = "net::ERR_NETWORK_CHANGED"
_LOADS = 5
_FILES = re.compile(r"\.(js|css|svg)$")


@contextlib.asynccontextmanager
async def launched_browser(*flags):
    # Imported here, since every test run loads this module and most start no browser.
    from playwright.async_api import async_playwright, expect

    program = find_program("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server", *flags]
        async with await playwright.chromium.launch(executable_path=program, args=flags) as browser:
            yield browser


@contextlib.asynccontextmanager
async def served(world, port=0):
    """Puts an in-process world's gateway on loopback, and gives its address."""
    with socket.create_server((LOOPBACK, port)) as listener:
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        async with serving(world.app, listener):
            yield url


async def _fetch_outside_the_browser(route):
    await route.fulfill(response=await route.fetch())


class Visitor:
    """One profile, with a tab open in `page`. Leaving it fails if an error reached any tab's console."""

    def __init__(self, context):
        self.context = context
        self.errors = []
        self._expected = set()
        self._interrupted = False
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._on_message)
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack or str(thrown.error)))

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, browser, **options):
        """`options` are those of Playwright's `new_context`."""
        options = {"viewport": {"width": 1024, "height": 640}} | options
        async with await browser.new_context(**options) as context:
            visitor = cls(context)
            visitor.page = await context.new_page()
            yield visitor
        visitor.check()

    def check(self):
        """Fails if an error has reached the console, and begins afresh."""
        errors, self.errors, self._expected = self.errors, [], set()
        assert errors == [], "\n".join(errors)

    async def load(self, url=None, page=None):
        """Goes to `url`, or else reloads. Use it rather than `page.goto`.

        Chromium drops its waiting requests whenever any address of the machine changes, as one does when a
        container starts. No flag stops that, so a load that was cut short is made again, with Playwright
        fetching the page's files.
        """
        page = page or self.page
        if await self._arrives(page.goto(url) if url else page.reload()):
            return
        await page.route(_FILES, _fetch_outside_the_browser)
        for _ in range(_LOADS):
            never_arrived = url and not page.url.startswith("http")
            if await self._arrives(page.goto(url) if never_arrived else page.reload()):
                await page.unroute(_FILES, _fetch_outside_the_browser)
                return
        raise RuntimeError(f"the machine's network changed during each of {_LOADS} loads")

    async def _arrives(self, navigation):
        self._interrupted = False
        try:
            await navigation
        except Exception as error:
            if _NETWORK_CHANGED not in str(error):
                raise
            return False
        return not self._interrupted

    def expect_failed_requests(self, *statuses):
        """Chromium itself logs each request that fails. Name those that are meant: 409, or "network"."""
        self._expected.update(map(str, statuses))

    def _on_message(self, message):
        failed = _FAILED_REQUEST.match(message.text)
        if _NETWORK_CHANGED in message.text:
            self._interrupted = True
        elif message.type == "error" and not (failed and (failed[1] or "network") in self._expected):
            self.errors.append(f"{message.text} ({message.location['url']})")


@browser_fixture(scope="session")
async def browser():
    async with launched_browser() as browser:
        yield browser


@browser_fixture
async def visitor(browser):
    async with Visitor.open(browser) as visitor:
        yield visitor
