"""Finding a transfer that a service made, so that it can be reversed (LED-10)."""

from typing import Any

from tallyhold_contracts.ledger import ListTransfers, Transfer
from tallyhold_core.decisions import Actor, Context


def last_transfer(reason: str, reference: str, context: Context[Any]) -> Transfer:
    """The deciding service's own. The game's server may have used the same reference since."""
    service, cursor = Actor.of_service(context.partition.service), None
    while True:
        page = context.ask(ListTransfers(reason=reason, reference=reference, cursor=cursor))
        for transfer in page.items:
            if transfer.actor == service.name:
                return transfer
        if (cursor := page.next) is None:
            raise LookupError(f"the ledger has no transfer {reason} for {reference}")
