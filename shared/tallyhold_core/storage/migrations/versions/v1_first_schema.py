"""The five tables, and the triggers that keep two of them append-only."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_APPEND_ONLY = {"log": "position", "outcomes": "key"}


def upgrade() -> None:
    # Keys compare as bytes: a collation is slow, and can change under an index when the system is upgraded.
    on_postgres = op.get_bind().dialect.name == "postgresql"
    name = sa.String(collation="C" if on_postgres else None)
    op.create_table(
        "streams",
        sa.Column("stream", name, primary_key=True),
        sa.Column("term", sa.BigInteger, nullable=False),
        sa.Column("owner", sa.String),
        sa.Column("beat", sa.BigInteger, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("published", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "log",
        sa.Column("stream", name, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("previous", sa.LargeBinary, nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "outcomes",
        sa.Column("stream", name, primary_key=True),
        sa.Column("key", name, primary_key=True),
        sa.Column("fingerprint", sa.LargeBinary, nullable=False),
        sa.Column("verdict", sa.String, nullable=False),
        sa.Column("position", sa.BigInteger),
        sa.Column("body", sa.LargeBinary),
    )
    # SQLite keeps its caches in a file of their own, which is made whenever it is missing.
    for table in ("records", "caches") if on_postgres else ("records",):
        op.create_table(
            table,
            sa.Column("stream", name, primary_key=True),
            sa.Column("key", sa.LargeBinary, primary_key=True),
            sa.Column("value", sa.LargeBinary, nullable=False),
            sqlite_with_rowid=False,
        )
    for statement in _postgres_triggers() if on_postgres else _sqlite_triggers():
        op.execute(statement)


def _postgres_triggers() -> list[str]:
    return [
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS"
        " $$ BEGIN RAISE EXCEPTION USING MESSAGE = TG_TABLE_NAME || ' is append-only'; END $$",
        *(
            f"CREATE TRIGGER {table}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}"
            " FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
            for table in _APPEND_ONLY
        ),
    ]


def _sqlite_triggers() -> list[str]:
    """REPLACE deletes a row without firing a delete trigger, so an insert over one is refused too."""
    return [
        f"CREATE TRIGGER {table}_no_{change} BEFORE {moment} ON {table} {condition}"
        f" BEGIN SELECT RAISE(FAIL, '{table} is append-only'); END"
        for table, key in _APPEND_ONLY.items()
        for change, moment, condition in (
            ("update", "UPDATE", ""),
            ("delete", "DELETE", ""),
            (
                "replace",
                "INSERT",
                f"WHEN EXISTS (SELECT 1 FROM {table} WHERE stream = NEW.stream AND {key} = NEW.{key})",
            ),
        )
    ]
