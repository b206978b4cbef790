"""`tallyhold verify`: replays every log, and says whether the world holds."""

import asyncio
from pathlib import Path

from tallyhold import verification
from tallyhold.absent_systems import absence_notes
from tallyhold.stored_world import open_stored
from tallyhold.terminal import counted, progress, say


def verify(data: Path | None, database_url: str | None, head: str | None) -> bool:
    report = asyncio.run(_report(data, database_url, head))
    if report.problems:
        say("\n".join([*report.problems, f"FAILED: {counted(len(report.problems), 'problem')}."]))
        return False
    lines = [
        "Checked each log's hash chain and request keys, each cache against its log, each service's books,",
        f"and that every asset sums to zero over {counted(report.accounts, 'account')}.",
        *absence_notes(report.entries),
        *_table("Log entries", report.entries),
        *_table("Supply", dict(sorted(report.supply.items()))),
        f"Head hash: {report.head}",
        *([f"The {'world' if '.' in head else 'ledger'} still holds {head}."] if head else []),
        "OK: every balance follows from the log.",
    ]
    say("\n".join(lines))
    return True


async def _report(data: Path | None, database_url: str | None, head: str | None) -> verification.Report:
    async with open_stored(data, database_url) as database:
        with progress("Verifying") as show:
            return await verification.verify(database, head=head, progress=show)


def _table(title: str, numbers: dict[str, int]) -> list[str]:
    if not numbers:
        return [f"{title}: none"]
    name_width = max(map(len, numbers))
    number_width = max(len(f"{number:,}") for number in numbers.values())
    return [f"{title}:", *(f"  {name:{name_width}}  {n:{number_width},}" for name, n in numbers.items())]
