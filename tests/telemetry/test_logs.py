import dataclasses
import json
import logging
import os
from unittest import mock

import pytest

from tallyhold import wiring
from tallyhold.reporting import reporting
from tallyhold.terminal import say, warn
from tests.cli.program import transfer
from tests.support.waiting import eventually
from tests.support.world import OPERATOR_KEY, SERVER_KEY, TOKEN_SECRET, ok, refused

AS_JSON = {"TALLYHOLD_LOG_FORMAT": "json"}


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def test_all_that_a_server_prints_is_one_json_object_a_line(capsys):
    with mock.patch.dict(os.environ, AS_JSON), pytest.raises(SystemExit), reporting(is_child=False):  # noqa: PT012
        say("Serving.")
        warn('Two\n"lines"')
        raise ZeroDivisionError("unforeseen")

    out, err = map(parsed, capsys.readouterr())
    assert [(line["level"], line["message"]) for line in out + err] == [
        ("info", "Serving."),
        ("warning", 'Two\n"lines"'),
        ("critical", "The server met a fault, and stops."),
    ]
    assert err[1]["exception"].endswith("ZeroDivisionError: unforeseen")


@pytest.mark.parametrize("log_format", ["json", "text"])
async def test_a_fault_is_logged_with_its_trace_and_without_the_secrets_that_it_quotes(
    log_format, make_watched_world, collector, capsys, monkeypatch
):
    def fail(state, command, context):
        raise RuntimeError(" ".join(quoted))

    handlers = wiring.SERVICES["ledger"].handlers
    monkeypatch.setitem(handlers, "MakeTransfer", dataclasses.replace(handlers["MakeTransfer"], decide=fail))
    world = await make_watched_world()
    token = ok(await world.server.post("/v1/tokens", json={"player": "ada"}))["token"]
    ticket = ok(await world.client(token).post("/v1/tokens/stream"))["ticket"]
    secrets = [SERVER_KEY, OPERATOR_KEY, TOKEN_SECRET, token, ticket, "vendors-api-key"]
    quoted = [*secrets, "postgresql://game:hunter2@db/world", "Bearer someones-wrong-key"]
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler()])
    variables = {"TALLYHOLD_LOG_FORMAT": log_format, "OTEL_EXPORTER_OTLP_HEADERS": "x-key=vendors-api-key"}
    already_exporting = {"OTEL_TRACES_EXPORTER": "none", "OTEL_METRICS_EXPORTER": "none"}

    with mock.patch.dict(os.environ, variables | already_exporting), reporting(is_child=False):
        refused(await world.server.post("/v1/transfers", json=transfer("ada", 1)), 500, "failed")

    log = capsys.readouterr().err
    (span,) = await eventually(lambda: [each for each in collector.spans() if each.name == "MakeTransfer"])
    assert [each for each in [*secrets, "hunter2", "wrong-key"] if each in log] == []
    assert "RuntimeError: *** *** *** *** *** *** postgresql://***@db/world Bearer ***" in log
    assert span.failed
    assert span.trace_id in log
    if log_format == "json":
        (line,) = parsed(log)
        assert (line["level"], line["trace_id"], line["span_id"]) == ("error", span.trace_id, span.id)
