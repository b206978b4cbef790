"""Reads the opening balances that `tallyhold balances import` pays: a CSV of player,asset,amount."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tallyhold_contracts.values import PLAYER_ID_FORM, is_player_id
from tallyhold_core.problems import Problems
from tallyhold_core.rules.assets import ASSET_ID, ASSET_ID_FORM
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.files import read_text
from tallyhold_core.spreadsheet import CellError, is_scientific, read_rows, whole_number

COLUMNS = ("player", "asset", "amount")
MAX_FILE_BYTES = 64 * 1024 * 1024

_ID_WITH_DECIMALS = re.compile(r"[0-9]+[.,]0+")
_SPREADSHEET_DIGITS = 15
_KEEP_IDS = "export the ids again, and keep their column formatted as text"


class BalancesError(Exception):
    """A file that cannot be imported. Each problem names its line and the cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


@dataclass(frozen=True, slots=True)
class OpeningBalance:
    line: int
    player: str
    asset: str
    amount: int


def read_balances(path: Path, assets: Collection[str] | None = None) -> list[OpeningBalance]:
    """Every balance above zero, if the whole file is right. Given `assets`, any other asset is refused."""
    try:
        text = read_text(path, MAX_FILE_BYTES)
    except RulesError as error:
        raise BalancesError(*error.problems) from None
    problems = Problems(str(path))
    balances: list[OpeningBalance] = []
    first_lines: dict[tuple[str, str], int] = {}
    for row in read_rows(text, COLUMNS, problems):
        player = row.required("player", _player_id)
        asset = row.required("asset", _asset_id)
        amount = row.required("amount", whole_number)
        if player is None or asset is None or amount == 0:
            continue
        if assets is not None and asset not in assets:
            row.refuse(f"asset {asset} is not a currency, item or good in the rules")
        # Each player and asset is paid once, so a second row would be dropped without a word.
        if (first_line := first_lines.setdefault((player, asset), row.line)) != row.line:
            row.refuse(f"{player} already has {asset} on line {first_line}; keep one row, with the total")
        elif amount is not None:
            balances.append(OpeningBalance(row.line, player, asset, amount))
    _refuse_rounded_ids(balances, problems)
    if problems.count:
        raise BalancesError(*problems.messages())
    return balances


def _player_id(cell: str) -> str:
    # Bare digits around an "e", such as 12e34, are as likely a hexadecimal id, and are left alone.
    if (is_scientific(cell) and not cell.isalnum()) or _ID_WITH_DECIMALS.fullmatch(cell):
        raise CellError(f"is an id that a spreadsheet has turned into a number; {_KEEP_IDS}")
    if not is_player_id(cell):
        raise CellError(f"must be {PLAYER_ID_FORM}")
    return cell


def _asset_id(cell: str) -> str:
    asset = cell.lower()
    if not ASSET_ID.match(asset):
        raise CellError(f"must be an asset's id: {ASSET_ID_FORM}")
    return asset


def _refuse_rounded_ids(balances: Sequence[OpeningBalance], problems: Problems) -> None:
    """A spreadsheet zeroes an id's digits past the 15th, and the money would go to players who do not exist.

    One id may end in zeros by chance, so the sign is that three or more do, and no long id does not.
    """
    long_ids = [row for row in balances if row.player.isdigit() and len(row.player) > _SPREADSHEET_DIGITS + 1]
    if any(row.player[_SPREADSHEET_DIGITS:].strip("0") for row in long_ids):
        return
    if len({row.player for row in long_ids}) >= 3:
        problems.add(
            long_ids[0].line,
            f"player {long_ids[0].player}, like every long id here, has only zeros after "
            f"{_SPREADSHEET_DIGITS} digits, which is how a spreadsheet rounds them; {_KEEP_IDS}",
        )
