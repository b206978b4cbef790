"""`tallyhold balances import`: checks a whole file of opening balances, then pays it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tallyhold.balances_file import BalancesError, OpeningBalance, read_balances
from tallyhold.credentials import SERVER_KEY, client_key
from tallyhold.data_folder import DataFolder
from tallyhold.opening_payments import Fate, objection_to_asset, pay
from tallyhold.remote import Unreachable, connected
from tallyhold.terminal import counted, progress, say, warn
from tallyhold_client import Client
from tallyhold_core.problems import MAX_PROBLEMS, Problems

BATCH_ROWS = 1000


def import_balances(file: Path, url: str, import_id: str, data: Path, *, dry_run: bool) -> bool:
    """Whether every row is paid as the file has it, or in a dry run, is fit to be sent."""
    rows = read_balances(file)
    try:
        with connected(url, _key(DataFolder(data))) as client:
            _check_assets(client, file, rows)
            if not dry_run:
                return _pay_all(client, file, rows, import_id)
    except Unreachable as error:
        if not dry_run:
            raise
        warn(f"Only the file was checked, not whether its assets exist: {error}")
    totals: Counter[str] = Counter()
    for row in rows:
        totals[row.asset] += row.amount
    players = counted(len({row.player for row in rows}), "player")
    say(f"{file}: {counted(len(rows), 'balance')} for {players}. Nothing was paid, as this is a dry run.")
    for asset, total in sorted(totals.items()):
        say(f"  {asset}: {total:,}")
    return True


def _key(folder: DataFolder) -> str:
    if key := client_key(folder.secrets_file):
        return key
    raise Unreachable(f"no key was found; set {SERVER_KEY}, or give the server's --data")


def _check_assets(client: Client, file: Path, rows: Sequence[OpeningBalance]) -> None:
    problems = Problems(str(file))
    rows_with = Counter(row.asset for row in rows)
    for row in rows:
        count = rows_with.pop(row.asset, 0)
        if count and (objection := objection_to_asset(client, row.asset)):
            others = f" (and {counted(count - 1, 'later row')})" if count > 1 else ""
            problems.add(row.line, f"asset {row.asset}{others} is refused: {objection}")
            # With its columns swapped, a file would cost a request for every row.
            if problems.count == MAX_PROBLEMS:
                break
    if problems.count:
        raise BalancesError(*problems.messages())


def _pay_all(client: Client, file: Path, rows: Sequence[OpeningBalance], import_id: str) -> bool:
    fates: Counter[Fate] = Counter()
    with progress("Paying") as show:
        for first in range(0, len(rows), BATCH_ROWS):
            for outcome in pay(client, rows[first : first + BATCH_ROWS], import_id):
                fates[outcome.fate] += 1
                if outcome.problem:
                    row = outcome.row
                    warn(f"{file}, line {row.line}: {row.player}'s balance of {row.asset} {outcome.problem}")
            show("balances", fates.total(), len(rows))
    say(", ".join(f"{fates[fate]:,} {fate.value}" for fate in Fate))
    return fates[Fate.PAID] + fates[Fate.ALREADY_PAID] == len(rows)
