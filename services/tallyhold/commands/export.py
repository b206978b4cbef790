"""`tallyhold export`: the ledger's log, written out a chunk at a time."""

import asyncio
import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tallyhold.failures import CommandError
from tallyhold.options import ExportFormat
from tallyhold.stored_world import open_stored
from tallyhold.terminal import progress
from tallyhold_contracts.ledger import Transfer
from tallyhold_core.log import Entry
from tallyhold_core.spreadsheet import as_text
from tallyhold_core.storage.store import Store

_OF_A_MOVE = ("from", "to", "asset", "amount")
COLUMNS = ("position", "id", "at", "reason", *_OF_A_MOVE, "reference", "actor", "key", "reverses", "metadata")


def export(data: Path | None, database_url: str | None, form: ExportFormat) -> None:
    # A reader such as `head` closes the pipe once it has all that it wants.
    with suppress(BrokenPipeError):
        asyncio.run(_export(data, database_url, form))


async def _export(data: Path | None, database_url: str | None, form: ExportFormat) -> None:
    render = _csv_of if form is ExportFormat.CSV else _jsonl_of
    async with open_stored(data, database_url) as database:
        store = Store(database, Transfer.service)
        total = (await store.head()).position
        # A bar would be drawn over the rows, if they go to the terminal too.
        with progress("Exporting", shown=not sys.stdout.isatty()) as show:
            if form is ExportFormat.CSV:
                _write(_csv_text([COLUMNS]))
            async for entries in store.chunks(upto=total):
                _write(render(entry for entry in entries if entry.type == Transfer.__name__))
                show("the ledger", entries[-1].position, total)


def _write(text: str) -> None:
    # UTF-8 whatever the locale, and past sys.stdout, which would complain of a closed pipe again at exit.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        output.write(text.encode())


def _jsonl_of(entries: Iterable[Entry]) -> str:
    """The stored text is extended, not written anew, so that it stays as it was hashed."""
    return "".join(
        f'{entry.body[:-1]},"previous_hash":"{entry.previous.hex()}","hash":"{entry.hash.hex()}"}}\n'
        for entry in entries
    )


def _csv_of(entries: Iterable[Entry]) -> str:
    return _csv_text(row for entry in entries for row in _rows(entry))


def _rows(entry: Entry) -> Iterator[list[object]]:
    try:
        transfer = json.loads(entry.body)
        if transfer["metadata"] is not None:
            transfer["metadata"] = json.dumps(transfer["metadata"], ensure_ascii=False)
        for move in transfer["moves"]:
            cells = [(move if column in _OF_A_MOVE else transfer)[column] for column in COLUMNS]
            yield [as_text(cell) if isinstance(cell, str) else cell for cell in cells]
    except (ValueError, KeyError, TypeError):
        raise CommandError(
            f"the ledger's entry at position {entry.position} is not a transfer; run `tallyhold verify`"
        ) from None


def _csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
