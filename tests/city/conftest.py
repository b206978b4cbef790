import pytest

from tests.city.playing import Game
from tests.city.rule_files import NO_WAITING, city_rules


@pytest.fixture
def new_game(make_world):
    async def start(changes=None, **options):
        game = Game(await make_world(rules=city_rules(changes or {}), **options))
        await game.start()
        return game

    return start


@pytest.fixture
async def game(new_game):
    """Just started, under the default rules."""
    return await new_game()


@pytest.fixture
def rich_game(new_game):
    """With every permit, and cash for anything."""

    async def start(changes=None):
        game = await new_game(NO_WAITING | (changes or {}))
        await game.unlock_everything()
        return game

    return start
