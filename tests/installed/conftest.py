import pytest

from tests.installed.packages import Packages


@pytest.fixture
def packages(tmp_path):
    return Packages(tmp_path / "site-packages")
