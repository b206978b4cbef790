import pytest

from tests.support.collector import Collector, reporting_to


@pytest.fixture
def collector(servers):
    return servers.enter_context(Collector())


@pytest.fixture
def make_watched_world(collector, servers, make_world):
    def make(variables=None, **options):
        servers.enter_context(reporting_to(collector, **variables or {}))
        return make_world(**options)

    return make
