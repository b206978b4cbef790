"""A world's four tables of record, read whole with plain SQL. Caches are left to `tallyhold verify`."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple


class Entry(NamedTuple):
    stream: str
    position: int
    at: int
    type: str
    version: int
    text: str
    hash: bytes
    event: Any


class Outcome(NamedTuple):
    """What a service stored as the answer to a key. A service's own keys have `service:NAME` as `route`."""

    stream: str
    route: str
    player: str | None
    key: str
    verdict: str
    answer: Any


class Head(NamedTuple):
    position: int
    hash: bytes
    at: int


@dataclass
class Tables:
    heads: dict[str, Head]
    logs: dict[str, list[Entry]]
    outcomes: list[Outcome]
    records: dict[str, dict[bytes, bytes]]

    @classmethod
    def read(cls, connection):
        return cls.select(lambda statement: connection.execute(statement).fetchall())

    @classmethod
    def select(cls, rows):
        """`rows` runs a statement."""
        heads = {
            stream: Head(*head)
            for stream, *head in rows("SELECT stream, position, hash, at FROM streams ORDER BY stream")
        }
        logs, records = defaultdict(list), defaultdict(dict)
        columns = "stream, position, at, type, version, body, hash"
        for row in rows(f"SELECT {columns} FROM log ORDER BY stream, position"):
            logs[row[0]].append(Entry(*row, json.loads(row[5])))
        for stream, key, value in rows("SELECT stream, key, value FROM records"):
            records[stream][key] = value
        events = {(entry.stream, entry.position): entry.event for log in logs.values() for entry in log}
        outcomes = []
        for stream, stored_key, verdict, position, body in rows(
            "SELECT stream, key, verdict, position, body FROM outcomes"
        ):
            scope, _, key = stored_key.partition("\n")
            _, player, route = scope.split("\t") if "\t" in scope else (None, None, scope)
            answer = json.loads(body) if body else events.get((stream, position))
            outcomes.append(Outcome(stream, route, player, key, verdict, answer))
        return cls(heads, logs, outcomes, records)

    def streams_of(self, service):
        return [stream for stream in self.heads if stream.partition("-")[0] == service]

    def entries(self, service, *types):
        """Those of all its partitions, one partition after another."""
        return [
            entry
            for stream in self.streams_of(service)
            for entry in self.logs[stream]
            if not types or entry.type in types
        ]

    def transfers(self):
        return [each.event for each in self.entries("ledger", "Transfer")]

    def transfers_by(self, service):
        return [each for each in self.transfers() if each["actor"] == f"service:{service}"]


def micros(time):
    """An RFC 3339 time as the `at` columns hold it."""
    return (datetime.fromisoformat(time) - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1)
