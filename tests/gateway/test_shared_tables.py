"""What the gateways on one port count together. tests/system/test_cores.py has them as real processes."""

import subprocess
import sys

import pytest

from tallyhold_gateway import shared_tables
from tallyhold_gateway.allowances import Allowances
from tallyhold_gateway.rate_limit import RateLimit
from tallyhold_gateway.settings import GatewaySettings
from tallyhold_gateway.shared_tables import SharedTables, new_memory
from tallyhold_gateway.tables import Kind
from tests.gateway.conftest import SECRETS

COUNTING = """
import sys
from tallyhold_gateway.shared_tables import SharedTables
from tallyhold_gateway.tables import Kind
table = SharedTables(int(sys.argv[1]), int(sys.argv[2])).common(Kind.KEY_REQUESTS)
print(flush=True), input()
for _ in range(10_000):
    with table:
        table.put("count", (table.get("count") or 0) + 1)
"""


@pytest.fixture
def memory():
    with new_memory(2) as file:
        yield file.fileno()


def test_guests_who_each_reach_another_gateway_draw_on_one_allowance_for_their_address(memory):
    settings = GatewaySettings(**SECRETS, max_guest_bytes_per_day=4000)
    gateways = [
        Allowances(settings, lambda: 0, addresses=SharedTables(memory, number).common(Kind.GUEST_ADDRESSES))
        for number in range(2)
    ]
    for gateway, guest in zip(gateways, ["guest-a", "guest-b"], strict=True):
        gateway.note_guest(guest, "é" * 100)
        assert gateway.wait_seconds(guest) == 0
        for each in gateways:  # Every gateway is sent every bill.
            each.charge(guest, 600)
    # A quarter is there at once, so 201 bytes are wanting, at 4,000 a day.
    assert [each.wait_seconds("guest-a") for each in gateways] == [4342, 4342]


def test_a_crowd_makes_a_shared_table_forget_the_quiet_and_not_the_busy(memory, monkeypatch):
    monkeypatch.setattr(shared_tables, "_SHELVES", 1)
    limit = RateLimit(1, 1, lambda: 0, table=SharedTables(memory, 0).common(Kind.PLAYER_REQUESTS))
    limit.take("quiet")
    limit.take("busy")
    for passer in range(40):
        limit.take(str(passer))
        assert limit.try_to_take("busy") == 1
    assert limit.try_to_take("quiet") == 0


def test_processes_that_count_at_once_lose_no_count(memory):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "pass_fds": [memory]}
    counters = [subprocess.Popen([sys.executable, "-c", COUNTING, str(memory), n], **pipes) for n in "01"]
    for each in counters:
        each.stdout.readline()
    for each in counters:
        each.stdin.write(b"\n")
        each.stdin.flush()
    for each in counters:
        each.communicate()
    assert SharedTables(memory, 0).common(Kind.KEY_REQUESTS).get("count") == 20_000
