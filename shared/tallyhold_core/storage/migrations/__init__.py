"""Brings a database to the schema of this release."""

import threading
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from tallyhold_core.storage.database import StorageError

# Alembic keeps its connection in a global, so two threads would each use, and close, the other's.
_ONE_AT_A_TIME = threading.Lock()
_LOOKS, _LOOK_SECONDS = 12, 0.25
"""Together, longer than a living writer goes without renewing its lease."""


def migrate(engine: Engine, lock: str, *, create: bool) -> None:
    """`lock` is the statement that makes services which start together take turns."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with engine.connect() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision == scripts.get_current_head():
        return
    if revision is None and not create:
        raise StorageError("The database holds no Tallyhold world.")
    if revision is not None and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise StorageError(f"The database is from a newer release of Tallyhold (schema {revision}).")
    if not create:
        _refuse_while_served(engine)
    with _ONE_AT_A_TIME, engine.begin() as connection:
        connection.exec_driver_sql(lock)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _refuse_while_served(engine: Engine) -> None:
    """A command that only reads must not take the schema from under an earlier release's servers."""

    def held_leases() -> set[tuple[object, ...]]:
        with engine.connect() as connection:
            rows = connection.exec_driver_sql("SELECT * FROM streams WHERE owner IS NOT NULL")
            return set(map(tuple, rows))

    first = held_leases()
    for _ in range(_LOOKS if first else 0):
        time.sleep(_LOOK_SECONDS)
        if held_leases() != first:
            raise StorageError(
                "An earlier release of Tallyhold is serving this world. Use its commands, or stop it first."
            )
