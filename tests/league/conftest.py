import pytest

from tallyhold import wiring
from tests.league import scripted


@pytest.fixture
def make_league(monkeypatch, make_world):
    """Makes a world whose battlefields end when and how the test says.

    `monkeypatch` comes first, so that the stand-in is still there when the world closes and is verified.
    """
    monkeypatch.setitem(wiring.SERVICES, "battlefield", scripted.SERVICE)
    return make_world


@pytest.fixture
async def league(make_league):
    return await make_league()
