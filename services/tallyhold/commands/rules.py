"""`tallyhold rules init` and `tallyhold rules check`."""

from collections.abc import Collection
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tallyhold import wiring
from tallyhold.failures import CommandError
from tallyhold.terminal import counted, say
from tallyhold_core.rules import Item, read_folder, read_world

_WIDER_THAN_ANY_ROW = 10_000


def init(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file; give a folder for the rule files")
    folder.mkdir(parents=True, exist_ok=True)
    # Rule files are read whatever their case, so Catalog.csv must not get a twin.
    present = {entry.name.lower(): entry for entry in folder.iterdir()}
    for name, text in sorted(wiring.default_rules().items()):
        if file := present.get(name):
            say(f"kept   {file}" + ("" if file.read_bytes() == text.encode() else " (edited)"))
        else:
            (folder / name).write_bytes(text.encode())
            say(f"wrote  {folder / name}")


def check(folder: Path) -> None:
    files = read_folder(folder)
    wiring.check_rules(files)
    catalog = read_world(files).catalog
    # To fit a narrow terminal, Rich would cut off the very digits that are to be checked.
    Console(width=_WIDER_THAN_ANY_ROW).print(_table(catalog.values()))
    say(f"\nOK: {counted(len(catalog), 'item')}; read {', '.join(files)}.")
    if missing := sorted(wiring.default_rules().keys() - files.keys()):
        say(f"Not in {folder}, so the defaults hold: {', '.join(missing)}.")


def _table(items: Collection[Item]) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column in Item.model_fields:
        is_number = any(type(getattr(item, column)) is int for item in items)
        table.add_column(column, justify="right" if is_number else "left")
    for item in items:
        # A plain string would be read as markup, and "[bold]Sword" shown as "Sword".
        table.add_row(*(Text(_cell(value)) for _, value in item))
    return table


def _cell(value: object) -> str:
    if value is None or value is False:
        return ""
    return "yes" if value is True else str(value)
