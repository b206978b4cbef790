"""What a server tells of itself while it runs: its log and, if `OTEL_*` asks, its metrics and traces."""

import contextlib
import logging
import os
import re
from collections.abc import Iterator

from tallyhold.failures import CommandError, explain
from tallyhold.logs import json_logs, text_logs
from tallyhold_core.telemetry.secrets import hide
from tallyhold_core.telemetry.settings import TelemetryError, read_settings

_LOG_FORMAT = "TALLYHOLD_LOG_FORMAT"
_holds_secrets = re.compile(r"TALLYHOLD_\w*(KEY|SECRET|PASSWORD|TOKEN)|PGPASSWORD|OTEL_\w+_HEADERS").fullmatch

logger = logging.getLogger("tallyhold")


def choose_logs(log_format: str) -> None:
    """It is kept in the environment, where child processes find it too."""
    os.environ[_LOG_FORMAT] = log_format


@contextlib.contextmanager
def reporting(*, is_child: bool) -> Iterator[None]:
    for name in filter(_holds_secrets, os.environ):
        value = os.environ[name]
        hide(value, *(re.findall(r"[=:]\s*([^,]+)", value) if name.endswith("HEADERS") else ()))
    with json_logs() if os.environ.get(_LOG_FORMAT) == "json" else text_logs():
        try:
            with _exporting(is_child):
                yield
        except TelemetryError as error:
            raise CommandError(str(error)) from None
        except Exception as fault:
            if explain(fault) is not None:
                raise
            logger.critical("The server met a fault, and stops.", exc_info=fault)
            raise SystemExit(1) from None


def _exporting(is_child: bool) -> contextlib.AbstractContextManager[None]:
    if (settings := read_settings(os.environ)) is None:
        return contextlib.nullcontext()
    from tallyhold_core.telemetry.export import exporting

    return exporting(settings, is_child=is_child)
