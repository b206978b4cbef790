"""The simulator knows a system only by what it declares."""

import subprocess
import sys

import pytest
from msgspec import Struct

from tallyhold_contracts.ledger import Move
from tallyhold_core.installed import installed_services
from tallyhold_core.rules import RulesError
from tallyhold_sample.population import sample_population
from tallyhold_simulator.systems import (
    Bid,
    Bots,
    Finding,
    Gauge,
    Kind,
    Percent,
    Section,
    Table,
    installed_bots,
)
from tests.simulator.simulating import NO_HUNTER, Page, simulate, warnings_in, written


class Tolls(Struct):
    tolls_paid: int = 0


class TollGauge(Gauge):
    async def figures(self, run):
        return Tolls(sum(run.currencies["coins"].left.get("toll", ())) // 5)

    @staticmethod
    def findings(run):
        yield Finding("tolls", f"The bridge is crossed {run.of(Tolls).tolls_paid} times.")

    @staticmethod
    def sections(page):
        def paid(run):
            return Table(("bridge", "tolls"), [("Old Bridge", str(run.of(Tolls).tolls_paid))])

        yield Section("tolls", "At the bridge", [page.tables("Tolls paid", "", paid)])


class Traveller(Kind):
    crossing_percent: Percent = 0


class TollBots(Bots):
    """A bridge takes 5 coins, and its keeper buys ingots for more than the shop asks."""

    habits = Traveller
    gauge = TollGauge

    async def spend(self, visit):
        if visit.dice.percent(self.habits_of(visit.player).crossing_percent):
            await self._take(visit.player.id, "coins", 5, "toll")
            visit.money -= 5

    def bids(self):
        return [Bid("ingot", "coins", 70, "the keeper", self._sell)] if "ingot" in self.market.catalog else []

    async def _sell(self, player, items):
        id, paid = (await player.me()).id, {"coins": 70 * items["ingot"]}
        await self._take(id, "ingot", items["ingot"], "ingots")
        await self.scene.server.ledger.grant(id, paid, reason="ingots")
        return paid

    async def _take(self, player, asset, amount, reason):
        move = Move(source=f"player:{player}", target="world:bridge", asset=asset, amount=amount)
        await self.scene.server.ledger.transfer(reason, [move])


@pytest.fixture
def declare(monkeypatch):
    """The city has these bots in place of its own."""

    def declare(bots):
        monkeypatch.setattr(sys.modules["tests.simulator.simulating"], "Declared", bots, raising=False)
        monkeypatch.setattr(installed_services()["city"], "bots", "tests.simulator.simulating:Declared")

    return declare


def test_a_systems_bots_bring_their_habits_flows_figures_findings_and_panels(declare, tmp_path):
    declare(TollBots)
    kinds = "[kinds]\na = { share = 1, visits = 8, crossing_percent = 100 }\nb = { share = 1, visits = 8 }"
    population = written(tmp_path / "p.toml", NO_HUNTER + kinds)
    report = simulate(players=2, population=population, out=tmp_path / "report.html")
    (run,) = report["runs"]
    assert (run["currencies"]["coins"]["left"]["toll"], run["tolls_paid"]) == ([8 * 5], 8)
    assert {"topic": "tolls", "text": "The bridge is crossed 8 times.", "warning": False} in report[
        "findings"
    ][0]
    assert "Old Bridge8" in Page(tmp_path / "report.html").text


def test_measuring_a_run_does_not_change_it(declare, tmp_path):
    class Nosy(Gauge):
        async def note(self, now):
            await self.operator.ledger.flows("coins")

    population = written(tmp_path / "p.toml", NO_HUNTER + "kinds.a = { share = 1, visits = 0, fights = 40 }")
    runs = []
    for gauge in (Gauge, Nosy):
        declare(type("Measured", (Bots,), {"gauge": gauge}))
        runs += simulate(players=5, population=population)["runs"]
    assert runs[1] == runs[0] | {"actions": runs[0]["actions"] + 2}


def test_the_hunter_finds_a_loop_between_two_systems(declare, tmp_path):
    declare(TollBots)
    rules = tmp_path / "rules"
    written(rules / "world.toml", 'currencies = ["coins"]\nsystems = ["shop", "city"]')
    written(rules / "catalog.csv", "id,name,aisle,price\ningot,Ingot,metals,50\n")
    (findings,) = simulate(rules=rules)["findings"]
    assert "the keeper buys `ingot` back for 20 coins more than the shop asks" in warnings_in(findings)[0]


def test_a_habit_or_a_figure_that_is_anothers_is_refused(declare):
    class Mimic(Kind):
        fights: int = 0

    class Days(Struct):
        days: int = 0

    class DayGauge(Gauge):
        async def figures(self, run):
            return Days()

    declare(type("Mimics", (Bots,), {"habits": Mimic}))
    with pytest.raises(RulesError, match="battlefield and of city both have a habit named fights"):
        simulate()
    declare(type("Counters", (Bots,), {"gauge": DayGauge}))
    with pytest.raises(RulesError, match="the bots of city report a figure named days"):
        simulate()


@pytest.mark.parametrize(
    ("place", "cause"),
    [("nowhere:Bots", "cannot be loaded from nowhere:Bots: No module"), ("json:loads", "must be a subclass")],
)
def test_bots_that_cannot_be_loaded_are_named(monkeypatch, place, cause):
    monkeypatch.setattr(installed_services()["city"], "bots", place)
    with pytest.raises(RulesError, match=f"the bots of city.* {cause}"):
        simulate()


def test_the_default_population_drops_what_is_for_a_system_that_is_not_installed(monkeypatch):
    for module in ("systems", "population", "population_file"):
        without = {name: each for name, each in installed_services().items() if name != "auction"}
        monkeypatch.setattr(f"tallyhold_simulator.{module}.installed_services", without.copy)
    assert "auction" not in installed_bots()
    assert list(sample_population().kinds) == ["casual", "grinder", "guild_fighter", "city_owner"]
    with pytest.raises(RulesError, match="list_percent: unknown field"):
        sample_population("kinds.a = { share = 1, visits = 1, list_percent = 5 }")
    with pytest.raises(RulesError, match="must be a game system that is installed"):
        sample_population('kinds.a = { share = 1, visits = 1, only_with = "auction" }')


@pytest.mark.long
def test_a_server_imports_neither_the_client_nor_any_bots():
    script = "import sys, tallyhold.commands.up, tallyhold.commands.serve; print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    parts = {part for module in printed.stdout.split() for part in module.split(".")}
    assert not parts & {"tallyhold_client", "tallyhold_simulator", "bots"}
