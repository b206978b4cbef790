"""Brings a database to the schema of this release."""

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from tallyhold_core.storage.database import StorageError

# Alembic keeps its connection in a global, so two threads would each use, and close, the other's.
_ONE_AT_A_TIME = threading.Lock()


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
    with _ONE_AT_A_TIME, engine.begin() as connection:
        connection.exec_driver_sql(lock)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
