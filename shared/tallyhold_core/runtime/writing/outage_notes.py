"""A writer's record of its outages. Each is noted before the timers that fell due during it fire."""

from typing import TYPE_CHECKING

import msgspec

from tallyhold_contracts.ledger import MakeTransfer
from tallyhold_contracts.suspensions import Suspension
from tallyhold_core.keys import pack
from tallyhold_core.outages import OPEN, Outage, Outages
from tallyhold_core.times import from_micros

if TYPE_CHECKING:
    from tallyhold_core.runtime.writing.writer import Writer

LEAST_DOWNTIME_MICROS = 60_000_000

_OUTAGES = pack(["#outages"])


async def load_outages(writer: "Writer") -> None:
    if stored := (await writer.store.get("records", [_OUTAGES])).get(_OUTAGES):
        writer.outages = Outages(msgspec.json.decode(stored, type=list[Outage]))


def note_downtime(writer: "Writer", since: int, until: int) -> None:
    if until - since >= LEAST_DOWNTIME_MICROS:
        _note(writer, Outage("downtime", "", from_micros(since), from_micros(until)))


def note_suspension(writer: "Writer", suspension: Suspension) -> None:
    period = suspension.since, suspension.lifted_at or OPEN
    if suspension.kind == "item":
        _note(writer, Outage("asset", suspension.name, *period))
    elif suspension.name == writer.service.name:
        _note(writer, Outage("service", "", *period))
    elif suspension.name == MakeTransfer.service:
        _note(writer, Outage("ledger", "", *period))


def note_standing_suspensions(writer: "Writer") -> None:
    """Release 0.1 kept no times for them. Until they are lifted, they count from the upgrade."""
    if not any(outage.until == OPEN for outage in writer.outages.all):
        for kind, names in (("service", writer.restrictions.services), ("item", writer.restrictions.items)):
            for name in sorted(names):
                suspension = Suspension.of_checked(
                    kind=kind, name=name, since=writer.time.now, lifted_at=None
                )
                note_suspension(writer, suspension)


def _note(writer: "Writer", outage: Outage) -> None:
    writer.outages = writer.outages.including(outage)
    writer.keep(_OUTAGES, msgspec.json.encode(writer.outages.all))
