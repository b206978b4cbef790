"""What operators have stopped: services and items (OPS-3), keys (OPS-8), and systems (WLD-2).

Every writer takes these from `control` and keeps a copy, so they hold while `control` is down.
"""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from tallyhold_contracts.ledger import MakeTransfer
from tallyhold_contracts.messages import Command
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.decisions import Actor, Debt, Decision, Payment
from tallyhold_core.keys import pack

RESTRICTIONS = pack(["#restrictions"])


class Restrictions(msgspec.Struct):
    """One writer's copy of what is stopped."""

    services: set[str] = set()
    items: set[str] = set()
    revoked: set[str] = set()
    """By the name of their actor."""
    is_off: bool = False
    """Whether the rules have turned the writer's own system off."""
    switched_at: int = 0
    """The game time at which they last turned it off, or on again."""

    def decide(self, decide: Callable[[], Decision], command: Command[Any], actor: Actor) -> Decision:
        """A payment is refused here and not by the ledger, so that none under way is ever turned back."""
        if command.while_suspended or is_exempt(actor):
            return decide()
        self._check([command.service], command.assets())
        decision = decide()
        match decision.pay:
            case Payment(transfer=transfer, concerns=concerns):
                self._check([MakeTransfer.service], [*transfer.assets(), *concerns])
            case Debt(transfers=transfers) if transfers:
                self._check([MakeTransfer.service], [asset for each in transfers for asset in each.assets()])
        return decision

    def _check(self, services: Iterable[str], assets: Iterable[str]) -> None:
        for service in self.services.intersection(services):
            raise Refusal("suspended", f"The {service} service is suspended for now.", service=service)
        for item in sorted(self.items.intersection(assets)):
            raise Refusal("suspended", f"Trade in {item} is suspended for now.", item=item)


def is_exempt(actor: Actor) -> bool:
    """What a service sends, it has already decided or owes. An operator is there to mend things."""
    return actor.role == "service" or (actor.role == "operator" and actor.player is None)
