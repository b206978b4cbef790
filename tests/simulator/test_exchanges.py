"""The bots make exchanges and run out of energy, and the report says what that takes."""

from tallyhold_sample import STARTER, template_files
from tests.simulator.simulating import NO_HUNTER, Page, simulate, written

MINERS = """
[kinds.miner]
share = 1
visits = 8
quests = { quest = 4000 }
loot = 8
shop_percent = 50
exchange_percent = 100
"""


def test_the_starter_game_is_played_and_reported(tmp_path):
    for name, text in template_files(STARTER).items():
        written(tmp_path / "game" / name, text)
    population = written(tmp_path / "population.toml", NO_HUNTER + MINERS)
    out = tmp_path / "report.html"
    report = simulate(players=4, days=2, rules=tmp_path / "game", population=population, out=out)
    (run,) = report["runs"]
    dig, forge, chest = (run["exchanges"][id] for id in ("dig", "forge_sword", "chest"))

    # A full wallet, and 36 more in each of the 15 waits of three hours.
    assert dig["made"] == 4 * ((120 + 15 * 36) // 10)
    assert (run["refills"]["energy"]["ran_out"], run["refills"]["energy"]["began_full"]) == (1, 0.062)
    assert (dig["days"], forge["days"]) == ([1, 1, 1], [1, 1, 1])
    assert min(forge["made"], chest["made"]) > 0
    assert sum(run["currencies"]["gold"]["entered"]["shop_sale"]) > 100
    assert "chest" not in run["handed_out"]
    # 0.98 to the 6th is the first power below 0.9. Two thirds are left for pity, at the 20th.
    assert (chest["rarest"]["name"], chest["rarest"]["chests"]) == ("Red Cape", [6, 20, 20])
    text = Page(out).text
    assert "Time to afford each exchange" in text
    assert "costs half of players up to 1,200 gold" in text
