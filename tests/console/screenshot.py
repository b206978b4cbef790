"""Takes the README's picture of the console: the demo world's economy, with its bugged quest."""

import asyncio
import sys

from tests.console.desk import Desk
from tests.support.browser import Visitor, launched_browser
from tests.support.running import RunningTallyhold


class Demo(RunningTallyhold):
    timeout_seconds = 900  # Its first start plays two weeks.


async def take(path, demo):
    async with (
        launched_browser() as browser,
        Visitor.open(browser, viewport={"width": 1280, "height": 736}) as visitor,
    ):
        await Desk(visitor, demo, demo.url).sign_in(demo.operator_key, at="economy?period=14d")
        await visitor.page.screenshot(path=path)


def main(path, data=None):
    """`data` is a demo's folder to keep and use again."""
    with Demo("--demo", "--bus", "memory", data=data) as demo:
        asyncio.run(take(path, demo))


if __name__ == "__main__":
    main(*sys.argv[1:])
