"""Looks into a database before it is migrated, since one that is refused must be left as it was."""

from sqlalchemy import Engine, inspect

from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.tables import StreamRow

_SCHEMA_VERSION = "alembic_version"


def refuse_unless_empty(engine: Engine) -> None:
    """Our own tables count as nothing while they have no rows, which is how a killed restore leaves them."""
    with engine.connect() as connection:
        for table in sorted(set(inspect(connection).get_table_names()) - {_SCHEMA_VERSION}):
            if table not in StreamRow.metadata.tables:
                raise StorageError(f"The database is not empty: it has a table named {table}.")
            if connection.exec_driver_sql(f"SELECT 1 FROM {table} LIMIT 1").first():
                raise StorageError("The database is not empty: it already holds a world.")
