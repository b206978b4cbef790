"""Which tests `make test` leaves to `make test-long`, besides those that are marked `long` themselves."""

LONG_FIXTURES = {"browser"}
LONG_PATHS = (
    "tests/chaos/",
    "tests/containers/test_first_purchase.py",
    "tests/kingdom/test_process.py",
    "tests/manual/test_tutorial.py",
    "tests/system/test_connections.py",
    "tests/system/test_demo.py",
    "tests/system/test_installing.py",
    "tests/system/test_serve.py",
    "tests/system/test_slow_database.py",
    "tests/system/test_up.py",
    "tests/system/test_wars.py",
    "tests/telemetry/test_processes.py",
)


def is_long(test):
    """Whether its file or a fixture makes it long. The marker `smoke` keeps it in `make test` anyway."""
    by_kind = test.nodeid.startswith(LONG_PATHS) or not LONG_FIXTURES.isdisjoint(test.fixturenames)
    return by_kind and not test.get_closest_marker("smoke")
