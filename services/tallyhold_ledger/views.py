"""A transfer and its order as light structs. The contracts describe them, and the gateway validates."""

from datetime import datetime
from typing import Annotated, Any

import msgspec

from tallyhold_contracts.ledger import Balances, MakeTransfer, Transfer
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.service import CommandView, EventView


class Leg(msgspec.Struct, gc=False, rename={"source": "from", "target": "to"}):
    """A `Moved`."""

    source: str
    target: str
    asset: str
    amount: int


class OrderedMove(Leg, forbid_unknown_fields=True, omit_defaults=True):
    """A `Move`."""

    amount: Annotated[int, msgspec.Meta(ge=1, le=MAX_AMOUNT)]
    up_to: bool = False


class _Ownership(msgspec.Struct, gc=False):
    account: str
    asset: str


class Order(CommandView, forbid_unknown_fields=True, omit_defaults=True):
    """A `MakeTransfer`. A field from a later release is refused, since it may be a condition."""

    of = MakeTransfer

    reason: str
    moves: list[OrderedMove]
    reference: str | None = None
    metadata: dict[str, Any] | None = None
    unless_owned: list[_Ownership] | None = None


class Made(EventView):
    """A whole `Transfer`."""

    of = Transfer

    id: str
    position: int
    at: datetime
    actor: str
    key: str | None
    reason: str
    moves: list[Leg]
    reference: str | None
    metadata: dict[str, Any] | None
    reverses: str | None
    balances_after: dict[str, Balances]
