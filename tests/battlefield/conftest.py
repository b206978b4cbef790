import pytest

from tests.battlefield.front import Front


@pytest.fixture
def make_front(make_world):
    """`settings` are lines of `battlefield.toml`, and `rules` are other files."""

    async def make(*settings, guilds=5, points=0, eras=("iron",), rules=None, **options):
        world = await make_world(rules={"battlefield.toml": "\n".join(settings), **(rules or {})}, **options)
        front = Front(world)
        for number in range(guilds):
            await front.found(f"g{number}", points, eras)
        await front.start()
        return front

    return make
