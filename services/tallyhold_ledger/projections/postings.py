"""As much of a transfer as the projections read."""

from collections.abc import Sequence

import msgspec

from tallyhold_contracts.ledger import Transfer
from tallyhold_core.service import EventView, Logged


class Leg(msgspec.Struct, gc=False, rename={"source": "from", "target": "to"}):
    """One move."""

    source: str
    target: str
    asset: str
    amount: int


class Posting(EventView):
    """A transfer's moves, and why they were made."""

    of = Transfer

    reason: str
    reference: str | None
    moves: list[Leg]


Postings = Sequence[Logged[Posting]]
