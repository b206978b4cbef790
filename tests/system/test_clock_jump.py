"""A real server of several processes, each of whose Python is told a wrong time."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.running import RunningTallyhold
from tests.support.waiting import wait_until
from tests.support.world import ok

_WRONG_CLOCK = """
import pathlib, time
true_time, days = time.time_ns, pathlib.Path(__file__).with_name("days")
time.time_ns = lambda: true_time() + int(days.read_text() or 0) * 86_400 * 10**9
"""


@pytest.mark.long
def test_every_process_keeps_steady_time_until_the_clock_is_confirmed(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(_WRONG_CLOCK)
    days = tmp_path / "days"
    days.write_text("0")

    def days_ahead(player):
        start = {"json": {"level": "demo_1", "paused": True}, "headers": {"Tallyhold-Player": player}}
        times = (
            ok(server.client.post("/v1/kingdom/missions", **start))["started_at"],
            ok(server.client.get("/v1/clock"))["now"],
        )
        return [
            round((datetime.fromisoformat(each) - datetime.now(UTC)) / timedelta(days=1)) for each in times
        ]

    with RunningTallyhold("--bus", "nats", env={"PYTHONPATH": str(tmp_path)}) as server:
        days.write_text("3")
        wait_until(lambda: ok(server.operator.get("/v1/alerts"))["items"])
        assert days_ahead("ada") == [0, 0]

        shown = ok(server.operator.get("/v1/clock/machine"))["machine_time"]
        ok(server.operator.post("/v1/clock/confirmations", json={"machine_time": shown}))
        assert days_ahead("ben") == [3, 3]
