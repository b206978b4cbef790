"""Results go to standard output; warnings, logs and progress go to standard error."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from tallyhold.failures import without_credentials

if TYPE_CHECKING:
    from rich.progress import TaskID

ShowProgress = Callable[[str, int, int], None]
"""Called with what is being worked through, how much of it is done, and how much there is."""

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """With the codes that a terminal would obey spelled out. A sheet's titles and `data` can hold any."""
    return _CONTROL_CODE.sub(lambda code: repr(code[0])[1:-1], text)


def say(text: str) -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    # A server must still shut down in good order once its terminal has closed.
    with suppress(OSError):
        print(without_credentials(text), file=sys.stderr, flush=True)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


class _Log(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(self.format(record))


def log_warnings() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=[_Log()])


@contextmanager
def progress(verb: str, *, shown: bool = True) -> Iterator[ShowProgress]:
    """Bars that appear with the first report and vanish at the end, on a terminal only."""
    if not (shown and sys.stderr.isatty()):
        yield lambda what, done, total: None
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}
    is_open = True

    def show(what: str, done: int, total: int) -> None:
        # A running service keeps this function, and may call it long after start-up.
        if not is_open:
            return
        if what not in tasks:
            tasks[what] = bars.add_task(escape(f"{verb} {what}"), total=total)
            bars.start()
        bars.update(tasks[what], completed=done, total=total)

    try:
        yield show
    finally:
        is_open = False
        if tasks:
            bars.stop()
