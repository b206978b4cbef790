import httpx
import pytest

from tallyhold_client import AsyncClient
from tests.support.world import OPERATOR_KEY


@pytest.fixture
async def client(world):
    """The operator's, in process."""
    async with AsyncClient("http://world", OPERATOR_KEY, transport=httpx.ASGITransport(world.app)) as client:
        yield client
