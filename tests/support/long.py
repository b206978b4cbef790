"""Which tests `make test` leaves to `make test-long`, besides those that are marked `long` themselves."""

LONG_FIXTURES = {"browser", "postgres_cluster"}
LONG_PATHS = (
    "tests/battlefield/test_stream.py",
    "tests/chaos/",
    "tests/city/test_bot.py",
    "tests/cli/",
    "tests/client/test_fixture.py",
    "tests/compatibility/test_stored_data.py",
    "tests/compatibility/test_widened.py",
    "tests/containers/test_first_purchase.py",
    "tests/examples/",
    "tests/faults/",
    "tests/gateway/test_schema_fuzz.py",
    "tests/inbox/test_feed.py",
    "tests/installed/test_bad_packages.py",
    "tests/installed/test_strangers.py",
    "tests/kingdom/engine/test_collectors.py",
    "tests/kingdom/engine/test_gold.py",
    "tests/kingdom/engine/test_ruler.py",
    "tests/kingdom/engine/test_saves.py",
    "tests/kingdom/test_live.py",
    "tests/kingdom/test_own_levels.py",
    "tests/kingdom/test_process.py",
    "tests/kingdom/test_recovery.py",
    "tests/kingdom/test_reign.py",
    "tests/ledger/test_against_model.py",
    "tests/ledger/test_damage.py",
    "tests/ledger/test_head.py",
    "tests/ledger/test_verify_since.py",
    "tests/manual/test_tutorial.py",
    "tests/own_game/test_from_0_1.py",
    "tests/own_game/test_rules_check.py",
    "tests/simulator/",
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
