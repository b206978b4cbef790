"""What is fixed when a world is made."""

import secrets

import msgspec

from tallyhold_core.storage.database import Database, Session, StorageError
from tallyhold_core.storage.seals import SHELVES, BrokenSeal, apply_changes
from tallyhold_core.storage.store import seal_stream, select_streams

DEFAULT_PARTITIONS = 4

STREAM, KEY = "world", b"world"
"""Where it is among the records."""


class World(msgspec.Struct, frozen=True):
    """A world's own record. `secret` seeds every draw and signs every cursor."""

    sandbox: bool
    secret: bytes
    partitions: int = 1
    """How many partitions each service that splits has."""
    demo: bool = False
    """Whether bots play in it."""
    has_keys_of_0_1: bool = True
    """Whether that release made it, so that a request key must be looked for in its spellings too."""


async def open_world(
    database: Database,
    sandbox: bool | None,
    secret: bytes | None = None,
    partitions: int | None = None,
    demo: bool | None = None,
) -> World:
    """The world in a database, made if there is none. With `sandbox` None, either kind but no new one."""

    def make(session: Session) -> World | None:
        made = msgspec.json.encode(
            World(
                bool(sandbox),
                secret or secrets.token_bytes(32),
                partitions or (1 if sandbox or demo else DEFAULT_PARTITIONS),
                bool(demo),
                has_keys_of_0_1=False,
            )
        )
        if session.change("INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO NOTHING", STREAM, KEY, made):
            apply_changes(session, "records", STREAM, {KEY: made})
        return _find(session)

    world = await database.read(_find)
    if world is None and sandbox is not None:
        world = await database.write(make)
    if world is None:
        raise StorageError("The database holds no Tallyhold world.")
    if sandbox is not None and sandbox != world.sandbox:
        raise StorageError(
            "This data is a sandbox's: open it with --sandbox."
            if world.sandbox
            else "This data is a real world's: it cannot be opened with --sandbox."
        )
    if demo not in (None, world.demo):
        raise StorageError(
            "This data is a demo's: open it with `up --demo`, or choose other data for a real world."
            if world.demo
            else "This data is not a demo's, so no bots are let into it: choose another --data for --demo."
        )
    if partitions not in (None, world.partitions):
        raise StorageError(f"This world was made with {world.partitions} partitions, and that cannot change.")
    return world


def make_sandbox(session: Session, now: int) -> None:
    """Turn a copy of a world into a sandbox, whose clock is the time of `control`'s log (OPS-9)."""
    if world := _find(session):
        sandbox = msgspec.json.encode(msgspec.structs.replace(world, sandbox=True, demo=False))
        apply_changes(session, "records", STREAM, {KEY: sandbox})
        session.run("UPDATE streams SET at = ? WHERE stream = 'control' AND at < ?", now, now)
        seal_stream(session, "control")


def _find(session: Session) -> World | None:
    """No log is made before its world, so logs with no world mean that it was lost."""
    has_streams = bool(select_streams(session))
    try:
        rows = SHELVES["records"].among(session, STREAM, [KEY])
        if has_streams and not rows:
            raise BrokenSeal(KEY)
    except BrokenSeal:
        raise StorageError(
            "The data is damaged: the world's own record is missing or altered. Restore it from a backup."
        ) from None
    return msgspec.json.decode(rows[0][1], type=World) if rows else None
