import pytest

from tallyhold_bots import ruler
from tallyhold_kingdom import engine

TWENTY_MINUTES = 20 * 60 * 5


def rule(game, ticks):
    """The bot is told only what a client is, and none of its orders may be refused."""
    for _ in range(ticks):
        if game.tick % ruler.THINK_TICKS == 0 and (order := ruler.next_order(engine.map_view(game))):
            engine.give_order(game, order)
        engine.tick(game)


@pytest.mark.parametrize("seed", [1, 2])
def test_under_the_bot_heroes_shop_collectors_deliver_a_caravan_is_paid_and_the_level_is_won(seed):
    game = engine.new_game(engine.load_rules({}), "demo_1", "normal", seed)
    rule(game, TWENTY_MINUTES)
    assert all(game.flows.get(flow) for flow in ("equipment", "provisions", "taxes", "caravans", "trade"))
    rule(game, TWENTY_MINUTES)
    assert engine.outcome(game).status == "won"
    assert ruler.next_order(engine.map_view(game)) is None


@pytest.mark.parametrize("level", ["demo_1", "demo_2", "demo_3"])
def test_a_ruler_who_does_nothing_loses_the_castle(level):
    game = engine.new_game(engine.load_rules({}), level, "normal", 1)
    for _ in range(2 * TWENTY_MINUTES):
        engine.tick(game)
    assert engine.outcome(game).reason == "castle_fell"
