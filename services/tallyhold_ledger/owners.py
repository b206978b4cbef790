"""The accounts that services own, which are closed to everyone else (LED-2)."""

from tallyhold_contracts.accounts import ACCOUNT_FORM, OPEN_PREFIXES
from tallyhold_contracts.refusals import Forbidden, Invalid
from tallyhold_core.installed import account_owners
from tallyhold_core.service import Actor, Reader, Span, State
from tallyhold_ledger.projections.history import ASSETS
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.state import ACCOUNT


def check_owners(move: int, source: str, target: str, actor: Actor) -> None:
    """The accounts of a service that is no longer installed have no owner, so nobody can move them."""
    for side, account in (("from", source), ("to", target)):
        if account.startswith(OPEN_PREFIXES):
            continue
        owner = account_owners().get(_prefix(account))
        if owner is None:
            raise _ownerless(f"moves[{move}].{side}")
        if actor != Actor.of_service(owner):
            raise Forbidden(f"Only the {owner} service moves assets in or out of {account}.")


def check_known(state: State, account: str | None, field: str = "account") -> None:
    """Refuse to read a misspelt account as empty. One that was used can be read, whatever is installed."""
    if account and _is_ownerless(account) and not state[ACCOUNT, account]:
        raise _ownerless(field)


async def check_known_to_history(reader: Reader[LedgerRules], account: str | None) -> None:
    """As `check_known`, for a report."""
    if account and _is_ownerless(account) and not await reader.scan(Span(ASSETS, [(account,)]), 1):
        raise _ownerless("account")


def _is_ownerless(account: str) -> bool:
    return not account.startswith(OPEN_PREFIXES) and _prefix(account) not in account_owners()


def _prefix(account: str) -> str:
    return account[: account.index(":") + 1]


def _ownerless(field: str) -> Invalid:
    return Invalid(f"{field}: {ACCOUNT_FORM}, and no installed system owns this one's prefix.", field=field)
