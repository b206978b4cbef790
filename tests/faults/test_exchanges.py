"""Exchanges alone under faults, across four partitions, and bugs in them that the auditor must catch."""

import pytest

from tallyhold import wiring
from tallyhold_exchanges import waits
from tallyhold_ledger import transfers
from tallyhold_ledger.views import Counted
from tests.faults import planted, simulation
from tests.faults.simulation import simulate
from tests.faults.systems import exchanges

pytestmark = pytest.mark.rule("EXC-4", "EXC-5")

KILLS = {"crash": 0.3, "power cut": 0.05, "commit failed, on disk": 0.03, "commit failed, not on disk": 0.03}
SEEDS = range(1, 11)


@pytest.fixture(autouse=True)
def _few_services(monkeypatch):
    names = wiring.with_needs(["exchanges", "inbox"])
    monkeypatch.setattr(wiring, "SERVICES", {name: wiring.SERVICES[name] for name in names})
    monkeypatch.setattr(exchanges, "ACTIONS", {action: 5 * n for action, n in exchanges.ACTIONS.items()})
    monkeypatch.setattr(simulation, "_RECOVERY_SECONDS", 40)


def trust_each_partition_with_the_stock(patch):
    patch.setattr(transfers, "check_stock", lambda state, use, context: Counted(use.name, use.units, None))


def keep_the_stock_of_a_cancel(patch):
    patch.setattr(waits, "back_to_stock", lambda receipt, used: None)


@pytest.mark.long
@pytest.mark.parametrize("seed", SEEDS[:6])
def test_stocks_and_waits_hold_while_the_world_is_killed(seed):
    result = simulate(seed, KILLS | {"rules changed": 0.1}, partitions=4)

    assert result.problems == []
    assert result.faults["crash"]
    assert result.succeeded["exchanges.race_to_end_a_wait"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (trust_each_partition_with_the_stock, "oversold"),
        (keep_the_stock_of_a_cancel, "wrong stock"),
        (keep_the_stock_of_a_cancel, "verify: exchanges books"),
        (planted.forget_holds, "extra effect"),
    ],
)
def test_a_planted_bug_is_caught(plant, finding, monkeypatch):
    plant(monkeypatch)

    runs = (simulate(seed, {"message delayed": 0.1}, partitions=4) for seed in SEEDS)

    assert any(problem.startswith(finding) for run in runs for problem in run.problems)
