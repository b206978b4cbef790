"""The log drops its copy of the hash of the entry before, which the row before holds."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_COLUMNS = "stream, position, at, type, version, body, hash"


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        return op.drop_column("log", "previous")
    # SQLite drops a column only since 3.35, and then too by writing every row again.
    triggers = "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'log'"
    guards = connection.exec_driver_sql(triggers).scalars().all()
    op.create_table(
        "new_log",
        sa.Column("stream", sa.String, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
    )
    op.execute(f"INSERT INTO new_log SELECT {_COLUMNS} FROM log")
    op.drop_table("log")
    op.rename_table("new_log", "log")
    for statement in guards:
        connection.exec_driver_sql(statement)
    return None
