import pytest

from tallyhold import wiring
from tests.league import scripted


@pytest.fixture
def make_league(make_world, monkeypatch):
    """Makes a world whose battlefields end when and how the test says."""
    monkeypatch.setitem(wiring.SERVICES, "battlefield", scripted.SERVICE)
    return make_world


@pytest.fixture
async def league(make_league):
    return await make_league()
