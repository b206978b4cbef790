import json
from collections import Counter

import pytest
import typer

from tallyhold.cli import app
from tallyhold.failures import CommandError
from tallyhold_core.rules import RulesError
from tallyhold_sample.population import sample_population
from tests.cli.program import tallyhold
from tests.simulator.simulating import NO_HUNTER, rules_in, simulate, warnings_in, written

EVERYTHING = """
[kinds.keen]
share = 1
visits = 3
quests = { quest = 3000 }
loot = 9
shop_percent = 80
list_percent = 60
trade_percent = 90
fights = 3
city_visits = 0.5
"""


@pytest.mark.long
def test_the_same_seed_gives_the_same_report_in_any_process(tmp_path):
    population = written(tmp_path / "keen.toml", EVERYTHING)
    options = ("--players", 6, "--days", 2, "--seed", 7, "--population", population)
    first = tallyhold("simulate", *options, cwd=tmp_path, env={"PYTHONHASHSEED": "1"})
    assert "The hunter found no loop" in first.stdout
    assert first.stdout.endswith("The report is in report.html.\n")
    assert first.stderr.splitlines() == [
        f"Playing days under the default rules: {day} of 2" for day in (1, 2)
    ]

    again = tmp_path / "again.html"
    second = tallyhold("simulate", *options, "--json", "--out", again, env={"PYTHONHASHSEED": "2"})
    assert again.read_bytes() == (tmp_path / "report.html").read_bytes()
    (run,) = json.loads(second.stdout)["runs"]
    assert run["auction"]
    assert run["currencies"]["cash"]["left"]


def test_another_seed_gives_another_run(tmp_path):
    population = written(
        tmp_path / "p.toml", NO_HUNTER + "kinds.a = { share = 1, visits = 2, quests.q = 9000 }"
    )
    first, second = (simulate(seed=seed, population=population)["runs"][0]["handed_out"] for seed in (1, 2))
    assert first != second


def test_a_reward_that_only_a_server_grants_goes_to_the_kinds_that_name_it(tmp_path):
    granted = '{ cooldown_seconds = 0, claimed_by = "server", amounts = { coins = 5 } }'
    rules = rules_in(tmp_path / "rules", rewards=f"rewards.boss = {granted}\nrewards.raid = {granted}")
    population = written(tmp_path / "p.toml", 'kinds.a = { share = 1, visits = 8, grants = ["boss", "bos"] }')
    report = simulate(rules=rules, population=population)
    assert report["runs"][0]["handed_out"] == {"boss": 8 * 5}
    told = " ".join(each["text"] for each in report["findings"][0])
    assert "Nobody got `raid`" in told
    assert "`grants` name `bos`, which these rules lack" in told


@pytest.mark.parametrize("option", ["--players=0", "--players=100001", "--days=0", "--days=1.5", "--seed=-1"])
def test_a_number_out_of_range_is_refused(option):
    with pytest.raises(typer.BadParameter, match="is not a whole number from"):
        app(["simulate", option], standalone_mode=False)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("kinds.a = { share = 0, visits = 1 }", ": kinds: at least one kind must have a share above 0"),
        ("kinds = {}", ": kinds: at least one kind must have a share above 0"),
        ("kinds.a = { share = 1, visits = 9 }", ": kinds.a.visits = 9: must be less than or equal to 8"),
        ("kinds.a = { share = 1, visits = 1, fihgts = 2 }", ": kinds.a.fihgts: unknown field; did you mean"),
        ('kinds.a = { share = 1, visits = 1, quests."Big Quest" = 5 }', ": kinds.a.quests.'Big Quest'"),
        ("kinds.hunter = { share = 1, visits = 1 }", ": kinds: there is one hunter"),
        ("guild_size = ", ", line 1: "),
    ],
)
def test_a_bad_population_is_refused_by_its_own_name(tmp_path, text, problem):
    with pytest.raises(RulesError) as refusal:
        simulate(population=written(tmp_path / "mine.toml", text))
    assert refusal.value.problems[0].startswith(f"{tmp_path / 'mine.toml'}{problem}")


def test_players_are_spread_over_the_kinds_by_their_shares():
    shares = {"many": 7, "none": 0, "few": 3}
    population = sample_population(
        "\n".join(f"kinds.{kind} = {{ share = {n}, visits = 1 }}" for kind, n in shares.items())
    )
    assert Counter(population.spread_over(20)) == {"many": 14, "few": 6}
    assert population.spread_over(1) == ["many"]


def test_all_is_checked_before_anything_is_played(tmp_path):
    """Were the first run played, it would take days."""
    endless = {"players": 100_000, "days": 3650}
    broken = rules_in(tmp_path / "broken", shop="sale_items = -1")
    with pytest.raises(RulesError, match=r"in .*broken: shop\.toml: sale_items = -1"):
        simulate(**endless, compare=broken)
    with pytest.raises(CommandError, match="there is no folder"):
        simulate(**endless, out=tmp_path / "missing" / "report.html")
    with pytest.raises(CommandError, match="is a folder"):
        simulate(**endless, out=tmp_path)
    precious = written(tmp_path / "real.backup", "a world")
    with pytest.raises(CommandError, match="is read by this simulation"):
        simulate(**endless, backup=precious, out=precious)
    for text in ("a world", "<!doctype html><title>My page</title>"):
        with pytest.raises(CommandError, match="exists and is not a report"):
            simulate(**endless, out=written(precious, text))


def test_an_earlier_report_is_replaced(tmp_path):
    out = written(tmp_path / "report.html", "")
    pages = []
    for seed in (1, 2):
        simulate(seed=seed, out=out)
        pages.append(out.read_text())
    assert pages[0] != pages[1]


def test_a_reward_with_the_name_of_a_quest_or_of_loot_is_warned_of(tmp_path):
    rewards = "".join(
        f"rewards.{id} = {{ daily = true, amounts.coins = 1 }}\n" for id in ("q", "loot", "other")
    )
    population = written(tmp_path / "p.toml", "kinds.a = { share = 1, visits = 1, quests.q = 9, loot = 1 }")
    (findings,) = simulate(rules=rules_in(tmp_path / "rules", rewards=rewards), population=population)[
        "findings"
    ]
    clashes = [text.split()[0] for text in warnings_in(findings) if "names both a reward and" in text]
    assert clashes == ["`q`", "`loot`"]
