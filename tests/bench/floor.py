"""What a batched transfer must cost in Python: the ledger's work with no runtime around it.

It validates, looks up keys, decides, hashes each entry, syncs each batch and keeps each account's
history. It has no HTTP, bus, leases or other reports, so it is a floor and not a design.
"""

import hashlib
import random
import sqlite3
import struct
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

TRANSFERS, BATCH, PLAYERS, BATCHES_A_SAVE = 120_000, 500, 10_000, 60
Account = Annotated[str, Meta(pattern=r"^[a-z]+:[A-Za-z0-9_.:@|-]{1,64}$")]


class Move(Struct, forbid_unknown_fields=True, gc=False, rename={"source": "from"}):
    source: Account
    to: Account
    asset: str
    amount: Annotated[int, Meta(ge=1, le=2**53 - 1)]


class Order(Struct, forbid_unknown_fields=True, gc=False):
    key: str
    reason: Annotated[str, Meta(max_length=200)]
    moves: list[Move]


class Transfer(Struct, gc=False):
    id: str
    position: int
    at: str
    actor: str
    key: str
    reason: str
    moves: list[Move]
    balances_after: dict[str, dict[str, int]]
    reference: str | None = None
    metadata: dict[str, object] | None = None
    reverses: str | None = None


encode = msgspec.json.Encoder().encode
read_orders = msgspec.json.Decoder(list[Order]).decode
read_transfer = msgspec.json.Decoder(Transfer).decode
pack = struct.Struct(">qqq").pack
seconds: defaultdict[str, float] = defaultdict(float)


@contextmanager
def stage(name: str) -> Iterator[None]:
    began = time.process_time()
    yield
    seconds[name] += time.process_time() - began


def link(previous: bytes, position: int, body: bytes) -> bytes:
    return hashlib.sha256(previous + pack(position, 1, 1) + b"Transfer\0" + body).digest()


def request(first: int) -> bytes:
    pairs = (random.sample(range(PLAYERS), 2) for _ in range(BATCH))
    moves = ([Move(f"player:p{a}", f"player:p{b}", "coins", 1)] for a, b in pairs)
    return encode([Order(f"run-{first + n}", "bench", each) for n, each in enumerate(moves)])


def connect(path: str, synchronous: str, schema: str) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    database.executescript(
        f"PRAGMA journal_mode=WAL; PRAGMA synchronous={synchronous}; PRAGMA cache_size=-32768;"
        f"PRAGMA wal_autocheckpoint=10000; {schema}"
    )
    return database


def write(log: sqlite3.Connection, reports: sqlite3.Connection) -> None:
    balances = {f"player:p{n}": {"coins": 10**9} for n in range(PLAYERS)}
    history: defaultdict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    position, previous = 0, bytes(32)
    for number in range(1, TRANSFERS // BATCH + 1):
        text = request(position)
        with stage("validate and decode"):
            read_orders(text)
            orders = read_orders(text)
        with stage("look up keys"):
            keys = [f"/v1/transfers {order.key}" for order in orders]
            look_up = f"SELECT key FROM outcomes WHERE stream='ledger' AND key IN ({','.join('?' * BATCH)})"
            if log.execute(look_up, keys).fetchall():
                raise RuntimeError("a key is spent")
        with stage("decide, encode and hash"):
            entries: list[object] = []
            outcomes: list[object] = []
            bodies = []
            for order, key in zip(orders, keys, strict=True):
                after = {}
                for move in order.moves:
                    source, target, asset = balances[move.source], balances[move.to], move.asset
                    if source[asset] < move.amount:
                        raise RuntimeError("overdrawn")
                    source[asset] -= move.amount
                    target[asset] += move.amount
                    after[move.source], after[move.to] = {asset: source[asset]}, {asset: target[asset]}
                position += 1
                name, at = f"{position}-{random.getrandbits(80):020x}", "2030-01-01T00:00:00Z"
                body = encode(
                    Transfer(name, position, at, "server", order.key, order.reason, order.moves, after)
                )
                entries += position, body.decode(), previous, (previous := link(previous, position, body))
                outcomes += key, hashlib.sha256(encode(order)).digest()[:16], position
                bodies.append(body)
        with stage("insert and sync"), log:
            log.execute("INSERT INTO log VALUES " + ",".join(["('ledger',?,?,?,?)"] * BATCH), entries)
            log.execute("INSERT INTO outcomes VALUES " + ",".join(["('ledger',?,?,?)"] * BATCH), outcomes)
        with stage("project"):
            for transfer in map(read_transfer, bodies):
                for account, changed in transfer.balances_after.items():
                    for asset, balance in changed.items():
                        history[account, asset].append((transfer.position, balance))
            if number % BATCHES_A_SAVE == 0:
                rows = [
                    (*key, lines[0][0], msgspec.msgpack.encode(lines))
                    for key, lines in sorted(history.items())
                ]
                with reports:
                    reports.executemany("INSERT INTO history VALUES (?,?,?,?)", rows)
                history.clear()


def measure() -> dict[str, float]:
    """The CPU microseconds of each stage, for one transfer."""
    seconds.clear()
    with tempfile.TemporaryDirectory() as folder:
        log = connect(
            f"{folder}/log.db",
            "FULL",
            "CREATE TABLE log (stream, position, body, previous, hash, PRIMARY KEY (stream, position));"
            "CREATE TABLE outcomes (stream, key, fingerprint, position, PRIMARY KEY (stream, key));",
        )
        history = "history (account, asset, first, lines, PRIMARY KEY (account, asset, first)) WITHOUT ROWID"
        with (
            closing(log),
            closing(connect(f"{folder}/reports.db", "NORMAL", f"CREATE TABLE {history};")) as reports,
        ):
            write(log, reports)
    return {name: spent / TRANSFERS * 1e6 for name, spent in seconds.items()}
