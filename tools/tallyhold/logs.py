"""A running server's output: lines for a person, or one JSON object a line. Neither holds a secret."""

import contextlib
import io
import json
import logging
import sys
import threading
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TextIO

from tallyhold.failures import without_credentials
from tallyhold_core.telemetry.secrets import without_secrets
from tallyhold_core.telemetry.tracing import current_trace


def _cleaned(text: str) -> str:
    return without_credentials(without_secrets(text))


class _Text(logging.Formatter):
    def __init__(self, plain: logging.Formatter | None) -> None:
        self._plain = plain or logging.Formatter()

    def format(self, record: logging.LogRecord) -> str:
        trace = current_trace()
        return _cleaned(self._plain.format(record)) + (f" (trace {trace.trace_id})" if trace else "")


class _JsonLines(logging.Handler):
    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def emit(self, record: logging.LogRecord) -> None:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _cleaned(record.getMessage()),
        }
        if trace := current_trace():
            fields |= trace._asdict()
        if record.exc_info:
            fields["exception"] = _cleaned(logging.Formatter().formatException(record.exc_info))
        with contextlib.suppress(OSError):  # A server must go on when whatever reads its log has gone.
            self._stream.write(json.dumps(fields) + "\n")
            self._stream.flush()


class _Printed(io.StringIO):
    """Stands in for a standard stream, so that whatever is printed is a line of the log as well."""

    def __init__(self, log: logging.Handler, level: int) -> None:
        super().__init__()
        self._log = log
        self._level = level
        self._begun = threading.local()

    def write(self, text: str) -> int:
        so_far = getattr(self._begun, "text", "") + text
        self._begun.text = "" if so_far.endswith("\n") else so_far
        if so_far.endswith("\n") and so_far.strip():
            self._log.handle(logging.LogRecord("tallyhold", self._level, "", 0, so_far.strip(), None, None))
        return len(text)


@contextlib.contextmanager
def text_logs() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for handler in logging.root.handlers:
            stack.callback(handler.setFormatter, handler.formatter)
            handler.setFormatter(_Text(handler.formatter))
        yield


@contextlib.contextmanager
def json_logs() -> Iterator[None]:
    results, log = _JsonLines(sys.stdout), _JsonLines(sys.stderr)
    before, logging.root.handlers = logging.root.handlers, [log]
    try:
        with (
            contextlib.redirect_stdout(_Printed(results, logging.INFO)),
            contextlib.redirect_stderr(_Printed(log, logging.WARNING)),
        ):
            yield
    finally:
        logging.root.handlers = before
