"""Transfers as CSV, a row for each move, in which a spreadsheet finds no formula."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tallyhold_core.cells import as_text

_OF_A_MOVE = ("from", "to", "asset", "amount")
COLUMNS = ("position", "id", "at", "reason", *_OF_A_MOVE, "reference", "actor", "key", "reverses", "metadata")


def _text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


HEADER = _text([COLUMNS])


def csv_of(transfer: Mapping[str, Any]) -> str:
    """From a transfer's JSON."""
    if transfer["metadata"] is not None:
        transfer = {**transfer, "metadata": json.dumps(transfer["metadata"], ensure_ascii=False)}
    rows = (
        [(move if name in _OF_A_MOVE else transfer)[name] for name in COLUMNS] for move in transfer["moves"]
    )
    return _text([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
