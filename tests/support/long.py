"""Which tests `make test` leaves to `make test-long`, besides those that are marked `long` themselves."""

LONG_FIXTURES = {"browser", "postgres_cluster"}
LONG_PATHS = (
    "tests/chaos/",
    "tests/city/test_bot.py",
    "tests/cli/test_backup.py",
    "tests/client/test_fixture.py",
    "tests/containers/test_first_purchase.py",
    "tests/faults/test_planted.py",
    "tests/gateway/test_schema_fuzz.py",
    "tests/kingdom/test_process.py",
    "tests/kingdom/test_reign.py",
    "tests/manual/test_tutorial.py",
    "tests/system/test_connections.py",
    "tests/system/test_cores.py",
    "tests/system/test_demo.py",
    "tests/system/test_installing.py",
    "tests/system/test_serve.py",
    "tests/system/test_slow_database.py",
    "tests/system/test_up.py",
    "tests/system/test_wars.py",
    "tests/telemetry/test_processes.py",
)


def is_long(test):
    """Whether its file, a fixture or its store makes it long. The marker `smoke` overrules them."""
    if test.get_closest_marker("smoke"):
        return False
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    return (
        test.nodeid.startswith(LONG_PATHS)
        or not LONG_FIXTURES.isdisjoint(test.fixturenames)
        or parameters.get("database_url") == "postgres"
    )
