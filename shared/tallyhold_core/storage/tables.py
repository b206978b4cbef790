"""The schema. Each row belongs to one stream, and only that stream's service reads or writes it."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class StreamRow(SQLModel, table=True):
    """A log's head, and the lease of its one writer. Every commit checks and updates this row.

    `spent` counts its outcomes. It is `suspect` from when damage is met until its record is found sound.
    """

    __tablename__ = "streams"

    stream: str = Field(primary_key=True)
    term: int = Field(sa_type=BigInteger)
    owner: str | None
    renewals: int = Field(sa_type=BigInteger)
    position: int = Field(sa_type=BigInteger)
    hash: bytes
    at: int = Field(sa_type=BigInteger)
    published: int = Field(sa_type=BigInteger)
    spent: int = Field(sa_type=BigInteger)
    suspect: int = Field(sa_type=BigInteger)
    seal: int = Field(sa_type=BigInteger)


class LogRow(SQLModel, table=True):
    """One event. Triggers refuse an update or a delete (LED-7)."""

    __tablename__ = "log"

    stream: str = Field(primary_key=True)
    position: int = Field(primary_key=True, sa_type=BigInteger)
    at: int = Field(sa_type=BigInteger)
    type: str
    version: int
    body: str
    hash: bytes


class OutcomeRow(SQLModel, table=True):
    """The first answer to a request key, guarded as the log is. One that is an event is kept by position."""

    __tablename__ = "outcomes"

    stream: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    fingerprint: bytes
    verdict: str
    position: int | None = Field(sa_type=BigInteger)
    body: bytes | None
    number: int = Field(sa_type=BigInteger)


class RecordRow(SQLModel, table=True):
    """What is neither history nor derived from it: open payments, subscriptions' cursors, players' names."""

    __tablename__ = "records"
    __table_args__ = ({"sqlite_with_rowid": False},)

    stream: str = Field(primary_key=True)
    key: bytes = Field(primary_key=True)
    value: bytes


class CacheRow(SQLModel, table=True):
    """An entity, a row of an index or a timer. All of them can be built again from the log (LED-8)."""

    __tablename__ = "caches"
    __table_args__ = ({"sqlite_with_rowid": False},)

    stream: str = Field(primary_key=True)
    key: bytes = Field(primary_key=True)
    value: bytes


class OutcomeSeal(SQLModel, table=True):
    """The checksum of the row of `outcomes` with the same stream and key: see `seals.py`."""

    __tablename__ = "outcome_seals"
    __table_args__ = ({"sqlite_with_rowid": False},)

    stream: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    seal: int = Field(sa_type=BigInteger)


class RecordSeal(SQLModel, table=True):
    """The checksum of the row of `records` with the same stream and key: see `seals.py`."""

    __tablename__ = "record_seals"
    __table_args__ = ({"sqlite_with_rowid": False},)

    stream: str = Field(primary_key=True)
    key: bytes = Field(primary_key=True)
    seal: int = Field(sa_type=BigInteger)


class CacheSeal(SQLModel, table=True):
    """The checksum of the row of `caches` with the same stream and key: see `seals.py`."""

    __tablename__ = "cache_seals"
    __table_args__ = ({"sqlite_with_rowid": False},)

    stream: str = Field(primary_key=True)
    key: bytes = Field(primary_key=True)
    seal: int = Field(sa_type=BigInteger)
