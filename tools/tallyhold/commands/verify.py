"""`tallyhold verify`: replays every log, and says whether the world holds."""

import asyncio
from pathlib import Path

from tallyhold import verification
from tallyhold.absent_systems import absence_notes
from tallyhold.collector import spare_the_collector
from tallyhold.stored_world import locate, open_stored
from tallyhold.terminal import counted, progress, say
from tallyhold.verifying.workers import YOUNG_OBJECTS


def verify(
    data: Path | None, database_url: str | None, head: str | None, since: Path | None, jobs: int | None
) -> bool:
    report = asyncio.run(_report(data, database_url, head, since, jobs))
    if report.problems:
        say("\n".join([*report.problems, f"FAILED: {counted(len(report.problems), 'problem')}."]))
        return False
    lines = [
        "Checked each log's hash chain and request keys, each cache against its log, each service's books,",
        f"and that every asset sums to zero over {counted(report.accounts, 'account')}.",
        *absence_notes(report.entries),
        *(_since(report, since) if since else []),
        *_table("Log entries", report.entries),
        *_table("Supply", dict(sorted(report.supply.items()))),
        f"Head hash: {report.head}",
        *([f"The {'world' if '.' in head else 'ledger'} still holds {head}."] if head else []),
        f"OK: every balance follows from {'that head and the log since' if report.since else 'the log'}.",
    ]
    say("\n".join(lines))
    return True


def _since(report: verification.Report, file: Path) -> list[str]:
    left = f"{file} now holds the new head, to go on from next time."
    if not report.since:
        return [f"Read everything, since {report.why_not_since}.", left]
    return [
        f"Went on from the head in {file}: {report.since}",
        "Taken on trust: that file, and that the entries and request keys before its head are as they were.",
        *(
            f"Replayed all of the {log} log, since the file has no state to compare one of its caches with."
            for log in report.read_whole
        ),
        left,
    ]


async def _report(
    data: Path | None, database_url: str | None, head: str | None, since: Path | None, jobs: int | None
) -> verification.Report:
    processes = verification.Processes(locate(data, database_url)[1], jobs)
    async with open_stored(data, database_url) as database:
        spare_the_collector(YOUNG_OBJECTS)
        with progress("Verifying") as show:
            return await verification.verify(database, head, show, since=since, processes=processes)


def _table(title: str, numbers: dict[str, int]) -> list[str]:
    if not numbers:
        return [f"{title}: none"]
    name_width = max(map(len, numbers))
    number_width = max(len(f"{number:,}") for number in numbers.values())
    return [f"{title}:", *(f"  {name:{name_width}}  {n:{number_width},}" for name, n in numbers.items())]
