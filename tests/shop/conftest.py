import pytest

from tests.support.shopping import NO_SALE


@pytest.fixture
async def shop(make_world):
    """A world with the default catalog and no daily sale, so that every price is known."""
    return await make_world(rules=NO_SALE)
