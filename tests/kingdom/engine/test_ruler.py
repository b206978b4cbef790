from functools import partial

import pytest

from tallyhold_core.rules import default_files
from tallyhold_kingdom import engine
from tallyhold_kingdom.bots import ruler
from tests.kingdom.balance import play
from tests.kingdom.engine.fog import UNPAID

TWENTY_MINUTES = 20 * 60 * 5


@pytest.mark.parametrize("seed", [1, 2])
def test_under_the_bot_heroes_shop_collectors_deliver_a_caravan_is_paid_and_the_level_is_won(seed):
    game = engine.new_game(engine.load_rules({}), "demo_1", "normal", seed)
    play(game, TWENTY_MINUTES)
    assert all(game.flows.get(flow) for flow in ("equipment", "provisions", "taxes", "caravans", "trade"))
    play(game, 2 * TWENTY_MINUTES)
    assert engine.outcome(game).status == "won"
    assert ruler.next_order(engine.map_view(game)) is None


@pytest.mark.parametrize(("plan", "name"), [(1, "Pay the note"), (2, "Clear the fen")])
def test_the_bot_wins_the_second_mission_by_its_other_plans(plan, name):
    # Or the caravans that pay for either would win first.
    level = default_files("tallyhold_kingdom")["level_demo_2.toml"].replace("trips = 20", "trips = 999")
    game = engine.new_game(engine.load_rules({"level_demo_2.toml": level}), "demo_2", "easy", 1)
    play(game, 2 * TWENTY_MINUTES, partial(ruler.next_order, plan=plan))
    assert engine.results(game, UNPAID).main_plan == name


@pytest.mark.parametrize("level", ["demo_1", "demo_2", "demo_3"])
def test_a_ruler_who_does_nothing_loses_the_castle(level):
    game = engine.new_game(engine.load_rules({}), level, "normal", 1)
    play(game, 2 * TWENTY_MINUTES, choose=None)
    assert engine.outcome(game).reason == "castle_fell"
