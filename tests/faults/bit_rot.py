"""Flips single bits in stored rows, behind the database's back."""

from typing import NamedTuple

_KEYS = {"caches": "key", "outcomes": "key", "records": "key", "log": "position", "streams": "stream"}
_COLUMNS = {
    "caches": ("key", "value", "value"),
    "outcomes": ("key", "key", "fingerprint", "verdict", "position", "body"),
    "records": ("key", "value"),
    "log": ("at", "type", "body"),
    "streams": ("at", "published", "spent"),
}
_SEALS = {"caches": "cache_seals", "records": "record_seals"}
"""Of the tables whose rows a writer may replace or delete without reading them."""
_LATEST_ROWS = 6
_OF_PROJECTIONS = ("~", "#projections")
_OFTEN_READ = (b"account\0", b"chunk\0", b"richest\0", b"flow\0")


class _Flip(NamedTuple):
    table: str
    stream: str
    column: str
    good: dict
    bad: dict
    seal: list


class BitRot:
    """It strikes what is likely to be read again. `undo` mends what is left of it, as a backup would."""

    def __init__(self, cluster):
        self._database = cluster.disk.database
        self._weather = cluster.weather
        self._replicas = cluster.replicas
        self._flips = []

    async def strike(self, table, of_projections=False):
        await self._database.read(lambda s: _unguarded(s, self._strike, table, of_projections), brief=True)

    async def undo(self):
        while self._flips:
            await self._database.read(lambda s: _unguarded(s, _undo, self._flips.pop()), brief=True)

    def _strike(self, session, table, of_projections):
        chance, column = self._weather.chance, self._weather.chance.choice(_COLUMNS[table])
        names = [name for _, name, *_ in session.run(f"PRAGMA table_info({table})")]
        order = f"rowid DESC LIMIT {_LATEST_ROWS}" if table in ("log", "outcomes") else "1, 2"
        rows = [
            dict(zip(names, row, strict=True))
            for row in session.run(f"SELECT * FROM {table} ORDER BY {order}")
        ]
        struck = [(each.table, *_place(each.table, each.bad)) for each in self._flips]
        rows = [row for row in rows if row[column] and (table, *_place(table, row)) not in struck]
        if table == "caches":
            rows = [row for row in rows if row["stream"].startswith(_OF_PROJECTIONS) == of_projections]
            if chance.random() < 0.7:
                rows = [row for row in rows if row["key"].startswith(_OFTEN_READ)]
        if not rows:
            return
        good = chance.choice(rows)
        bad = good | {column: _flipped(good[column], chance)}
        if not _change(session, table, column, good, bad):
            return  # The key would have become another row's.
        self._flips.append(_Flip(table, good["stream"], column, good, bad, _seal(session, table, good)))
        self._weather.tell(f"  {table} {_place(table, good)}: {column} is now {bad[column]!r:.100}")
        if chance.random() < 0.5:  # A writer reads most rows only after it has started again.
            for replica in self._replicas:
                if good["stream"].startswith(replica.name.partition("/")[0]):
                    replica.process.crash()


def _undo(session, flip):
    if flip.table in _SEALS and flip.column == "key":
        session.run(
            f"DELETE FROM {flip.table} WHERE stream = ? AND key = ? AND value = ?", *flip.bad.values()
        )
        if flip.seal and flip.seal == _seal(session, flip.table, flip.good):
            session.run(f"INSERT OR IGNORE INTO {flip.table} VALUES (?, ?, ?)", *flip.good.values())
    elif flip.table == "streams":
        # A commit writes the row anew, perhaps with the very number that the flip made.
        if session.run("SELECT 1 FROM streams WHERE stream = ? AND seal = ?", flip.stream, flip.good["seal"]):
            _change(session, flip.table, flip.column, flip.bad, flip.good)
    elif flip.seal == _seal(session, flip.table, flip.good):
        _change(session, flip.table, flip.column, flip.bad, flip.good)


def _place(table, row):
    return row["stream"], row[_KEYS[table]]


def _seal(session, table, row):
    statement = f"SELECT seal FROM {_SEALS.get(table)} WHERE stream = ? AND key = ?"
    return session.run(statement, *_place(table, row)) if table in _SEALS else []


def _change(session, table, column, old, new):
    where = f"stream = ? AND {_KEYS[table]} = ? AND {column} = ?"
    statement = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {where}"
    return session.change(statement, new[column], *_place(table, old), old[column])


def _flipped(value, chance):
    """Most often in a digit, since that leaves a value that can still be read."""
    if isinstance(value, int):
        return value ^ 1 << chance.randrange(50)
    data = bytearray(value.encode() if isinstance(value, str) else value)
    digits = [at for at, byte in enumerate(data) if 48 <= byte <= 57]
    if digits and chance.random() < 0.7:
        data[chance.choice(digits)] ^= 1
    else:
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(7)
    return data.decode(errors="replace") if isinstance(value, str) else bytes(data)


def _unguarded(session, work, *arguments):
    triggers = session.run("SELECT name, sql FROM sqlite_master WHERE name LIKE '%_no_update'")
    for name, _ in triggers:
        session.run(f"DROP TRIGGER {name}")
    work(session, *arguments)
    for _, statement in triggers:
        session.run(statement)
