import pytest

from tests.kingdom import balance
from tests.kingdom.missions import quiet_level


@pytest.mark.parametrize(
    ("wins", "fault"),
    [
        ((12, 11, 10, 0), None),
        ((12, 10, 9, 0), "the bot does not win most games on normal"),
        ((20, 20, 10, 0), "the bot wins no more on easy than on normal"),
        ((20, 15, 15, 0), "the bot wins no fewer on hard than on normal"),
        ((20, 15, 5, 1), "a ruler who does nothing wins"),
    ],
)
def test_each_condition_of_a_good_game_is_strict(wins, fault):
    assert list(balance.faults(20, *wins)) == ([fault] if fault else [])


def test_a_level_that_anyone_wins_is_tabled_and_fails(tmp_path, capsys):
    (text,) = quiet_level(victory="hold_out_ticks = 300").values()
    (tmp_path / "level_vale.toml").write_text(text)
    assert balance.main(["vale", "--rules", str(tmp_path), "--seeds", "2"]) == 1
    printed = capsys.readouterr()
    assert printed.out.splitlines()[2:] == [
        f"| `vale` | {difficulty} | 2 | 0 | 0 | 1 | 2 |" for difficulty in ("easy", "normal", "hard")
    ]
    assert "vale: a ruler who does nothing wins" in printed.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["demo_9"], "no level is named demo_9"),
        (["demo_1", "--plan", "2"], "demo_1 has no plan 2"),
        (["--seeds", "0"], "--seeds must be at least 1"),
        (["--rules", "no_such_folder"], "no_such_folder"),
    ],
)
def test_a_bad_option_is_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        balance.main(arguments)
    assert cause in capsys.readouterr().err
