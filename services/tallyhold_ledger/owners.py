"""The accounts that services own, which are closed to everyone else (LED-2)."""

from collections.abc import Sequence

from tallyhold_contracts.accounts import ACCOUNT_FORM, OPEN_PREFIXES
from tallyhold_contracts.ledger import Move
from tallyhold_contracts.refusals import Forbidden, Invalid
from tallyhold_core.installed import account_owners
from tallyhold_core.service import Actor


def check_owner(move: Move, among: Sequence[Move], actor: Actor) -> None:
    """The accounts of a service that is no longer installed have no owner, so nobody can move them."""
    for side, account in (("from", move.source), ("to", move.target)):
        if account.startswith(OPEN_PREFIXES):
            continue
        owner = account_owners().get(_prefix(account))
        if owner is None:
            raise _ownerless(f"moves[{among.index(move)}].{side}")
        if actor != Actor.of_service(owner):
            raise Forbidden(f"Only the {owner} service moves assets in or out of {account}.")


def _prefix(account: str) -> str:
    return account[: account.index(":") + 1]


def _ownerless(field: str) -> Invalid:
    return Invalid(f"{field}: {ACCOUNT_FORM}, and no installed system owns this one's prefix.", field=field)
