import pytest

from tests.instances.armory import game


@pytest.fixture
async def world(make_world):
    return await make_world(folder=game())
