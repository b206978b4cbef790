"""The fixture as a game's own tests use it."""

import os
import subprocess
import sys

import psutil
import pytest

pytest_plugins = ["pytester"]

GAME_TESTS = """
import pytest

def test_the_rules_are_the_game_s_and_the_clock_moves(tallyhold):
    assert tallyhold.now.isoformat() == "2030-01-07T12:00:00+00:00"
    tallyhold.grant("alice", coins=5000, lantern=1)
    alice = tallyhold.acting_for("alice")
    alice.use_boost("lantern")
    tallyhold.advance(minutes=59, seconds=59)
    assert alice.me().modifiers == {"light": 2}
    tallyhold.advance(seconds=1)
    assert alice.me().modifiers == {}

@pytest.mark.tallyhold(now="2031-05-01", args=["--allow-guests"])
def test_each_test_has_a_new_world(tallyhold):
    assert tallyhold.now.year == 2031
    assert tallyhold.acting_for("alice").wallet().balances == {}
    assert tallyhold.server.tokens.for_guest("a-secret-of-this-device").player.startswith("guest:")
"""


@pytest.fixture
def game(pytester):
    pytester.makeconftest('pytest_plugins = ["tallyhold_client.pytest_plugin"]')
    pytester.makeini("[pytest]\ntallyhold_rules = rules\nasyncio_default_fixture_loop_scope = function")
    subprocess.run([sys.executable, "-m", "tallyhold", "rules", "init", "rules"], check=True)
    return pytester


def test_a_game_s_tests_each_get_a_sandbox_that_is_stopped_afterward(game, monkeypatch):
    with (game.path / "rules/catalog.csv").open("a") as catalog:
        catalog.write("lantern,Lantern,,special,,10,coins,,,,,light,2,60\n")
    game.makepyfile(GAME_TESTS)
    monkeypatch.setenv("TALLYHOLD_DATABASE_URL", f"sqlite:///{game.path}/real.db")

    game.runpytest_subprocess("-W", "error").assert_outcomes(passed=2)

    assert not (game.path / "real.db").exists()
    commands = [" ".join(each.info["cmdline"] or []) for each in psutil.process_iter(["cmdline"])]
    assert [command for command in commands if os.fspath(game.path / "rules") in command] == []


def test_wrong_rules_fail_the_test_with_the_server_s_own_words(game):
    (game.path / "rules/world.toml").write_text('timezone = "Middle/Earth"')
    game.makepyfile("def test_anything(tallyhold): ...")
    result = game.runpytest_subprocess()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*the sandbox did not start*", "*world.toml*timezone*"])
