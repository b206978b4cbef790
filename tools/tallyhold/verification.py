"""Proves a world from its logs (LED-12), on one snapshot, so that it is safe beside a running server."""

import contextlib
from collections import Counter
from dataclasses import dataclass, field

from tallyhold.wiring import SERVICES, partitions
from tallyhold.world_head import HeadMaker, WorldHead, differences
from tallyhold_contracts.accounts import is_world
from tallyhold_contracts.ledger import MakeTransfer, Transfer
from tallyhold_contracts.refusals import Verdict
from tallyhold_core.log import FIRST_PREVIOUS, LogDamaged
from tallyhold_core.runtime.dependencies import Progress
from tallyhold_core.runtime.payments.saga_state import open_sagas
from tallyhold_core.runtime.projections.audit import check_projections
from tallyhold_core.runtime.snapshots.audit import Audit
from tallyhold_core.service import Books
from tallyhold_core.storage.database import Database
from tallyhold_core.storage.dump import LogRows, Rows, dump_stream, stream_names
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.store import Store
from tallyhold_core.storage.world import open_world
from tallyhold_ledger.state import ACCOUNT

Amounts = Counter[tuple[str, str]]
"""By account and asset."""

_MAX_DIFFERENCES_LISTED = 20


@dataclass
class Report:
    """All holds if there are no `problems`. `head` is then a `WorldHead`, as text."""

    problems: list[str] = field(default_factory=list)
    head: str = ""
    entries: dict[str, int] = field(default_factory=dict)
    accounts: int = 0
    supply: dict[str, int] = field(default_factory=dict)


async def verify(database: Database, head: str | None = None, progress: Progress | None = None) -> Report:
    """`head` is from an earlier report, and the world must still hold all that it stood for."""
    report = Report()
    streams = partitions(await open_world(database, None))
    services = {partition.stream: service for service, partition in streams}
    earlier = None if head is None else WorldHead.parse(head)
    now, then = HeadMaker(), HeadMaker(earlier)

    def follow(chunk: Rows) -> None:
        now.follow(chunk)
        if earlier:
            then.follow(chunk)

    async with database.snapshot() as snapshot, contextlib.aclosing(TransientDatabase(spill=True)) as scratch:
        sound: dict[str, Audit] = {}
        is_whole = True
        # A log whose service is gone is not replayed, but it is still part of the world.
        for name in dict.fromkeys([*services, *await snapshot.read(stream_names)]):
            audit = Audit(services[name], name, snapshot, scratch, follow) if name in services else None
            try:
                if audit:
                    await audit.replay(progress)
                    projections = services[name].projections
                    report.problems += await check_projections(projections, name, snapshot, scratch, progress)
                async for chunk in dump_stream(Store(snapshot, name), with_log=audit is None):
                    follow(chunk)
                    if isinstance(chunk, LogRows) and chunk.rows:
                        report.entries[name] = chunk.rows[-1].position
                sound |= {name: audit} if audit else {}
            except LogDamaged as damage:
                report.problems.append(f"{damage}.")
                is_whole = False
            if audit:
                report.problems += audit.problems
                report.entries[name] = audit.head.position
        if is_whole:
            report.head = str(now.head())
            if earlier and earlier.digest:
                report.problems += differences(earlier, then.head())
        if ledger := sound.get("ledger"):
            await _check_zero_sum(ledger, report)
            await _check_keys(ledger, report)
            if earlier and not earlier.digest and not await _holds(ledger, earlier.ledger):
                report.problems.append(
                    f"ledger log: no entry has the hash {head}, so its past was rewritten."
                )
            for name, service in SERVICES.items():
                audits = [sound.get(partition.stream) for each, partition in streams if each is service]
                for books in service.books if all(audits) else ():
                    report.problems += await _check_books(name, books, list(filter(None, audits)), ledger)
    return report


async def _check_zero_sum(ledger: Audit, report: Report) -> None:
    supply, issued = Counter[str](), Counter[str]()
    async for account, balances in ledger.entities(ACCOUNT):
        report.accounts += 1
        if is_world(account):
            issued.subtract(balances)
        else:
            supply.update(balances)
    report.supply = dict(sorted(supply.items()))
    for asset in sorted(supply.keys() | issued.keys()):
        if supply[asset] != issued[asset]:
            report.problems.append(f"ledger: the balances of {asset} sum to {supply[asset] - issued[asset]}.")


async def _check_keys(ledger: Audit, report: Report) -> None:
    for entry in await ledger.stored.unanswered():
        if Transfer.model_validate_json(entry.body).key is not None:
            fault = "its key is not recorded, and could be paid again"
            return report.problems.append(f"ledger log, position {entry.position}: {fault}.")
    return None


async def _holds(ledger: Audit, digest: bytes) -> bool:
    return digest == FIRST_PREVIOUS or await ledger.stored.has_hash(digest)


async def _check_books(service: str, books: Books, audits: list[Audit], ledger: Audit) -> list[str]:
    expected, held = Amounts(), Amounts()
    for audit in audits:
        held.update(await _in_flight(service, audit, ledger))
        async for _, value in audit.entities(books.entity):
            for account, asset, amount in books.holdings(value):
                expected[account, asset] += amount
    async for account, balances in ledger.entities(ACCOUNT, books.prefix):
        held.update({(account, asset): balance for asset, balance in balances.items() if balance})
    wrong = [
        key
        for key in expected.keys() | held.keys()
        if key[0].startswith(books.prefix) and expected[key] != held[key]
    ]
    return [
        f"{service} books, as of ledger position {ledger.head.position}: {account} should hold"
        f" {expected[account, asset]} {asset}, and the ledger has {held[account, asset]}."
        for account, asset in sorted(wrong)[:_MAX_DIFFERENCES_LISTED]
    ]


async def _in_flight(service: str, audit: Audit, ledger: Audit) -> Amounts:
    """What to add to the ledger's balances to see them as the service does.

    A debt is in the service's books before the ledger has it. A payment is the other way round.
    """
    change = Amounts()
    for saga in await open_sagas(audit.stored):
        keys = [key.stored() for key in saga.ledger_keys(service)]
        outcomes = await ledger.stored.outcomes(keys)
        for key, order in zip(keys, saga.transfers, strict=True):
            made = key in outcomes and outcomes[key].verdict is Verdict.DONE
            if made == saga.owed:
                continue
            transfer = (
                Transfer.model_validate_json(outcomes[key].body)
                if made
                else MakeTransfer.model_validate_json(bytes(order))
            )
            for move in transfer.moves:
                amount = -move.amount if made else move.amount
                change[move.source, move.asset] -= amount
                change[move.target, move.asset] += amount
    return change
