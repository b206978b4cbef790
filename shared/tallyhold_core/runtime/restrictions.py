"""What operators have stopped: services and items (OPS-3), and keys (OPS-8).

Every writer follows these from `control` and keeps a copy, so they hold while `control` is down.
"""

import asyncio
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from tallyhold_contracts.keys import KeyRevoked
from tallyhold_contracts.ledger import MakeTransfer
from tallyhold_contracts.messages import Command, Done
from tallyhold_contracts.refusals import Refusal
from tallyhold_contracts.suspensions import SuspensionChanged
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.decisions import Actor, Context, Debt, Decision, Payment
from tallyhold_core.keys import pack
from tallyhold_core.runtime.jobs import Job
from tallyhold_core.state import State
from tallyhold_core.storage.store import select_streams

if TYPE_CHECKING:
    from tallyhold_core.runtime.writer import Writer

RESTRICTIONS = pack(["#restrictions"])
TAKE_CHANGES = "take_changes"

_SPREAD_SECONDS = 5

C = TypeVar("C", bound=Command[Any])


class Restrictions(msgspec.Struct):
    services: set[str] = set()
    items: set[str] = set()
    revoked: set[str] = set()
    """By the name of their actor."""

    def decide(
        self,
        decide: Callable[[State, C, Context[Any]], Decision],
        state: State,
        command: C,
        context: Context[Any],
    ) -> Decision:
        """A payment is refused here and not by the ledger, so that none under way is ever turned back."""
        if command.while_suspended or _is_exempt(context.actor):
            return decide(state, command, context)
        self._check([command.service], command.assets())
        decision = decide(state, command, context)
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


def _is_exempt(actor: Actor) -> bool:
    """What a service sends, it has already decided or owes. An operator is there to mend things."""
    return actor.role == "service" or (actor.role == "operator" and actor.player is None)


def take_restriction(writer: "Writer", event: SuspensionChanged | KeyRevoked) -> Job:
    def adopt() -> None:
        restrictions = writer.restrictions
        if isinstance(event, KeyRevoked):
            restrictions.revoked.add(event.key.actor)
        else:
            suspension = event.suspension
            names = restrictions.services if suspension.kind == "service" else restrictions.items
            (names.discard if suspension.lifted_at else names.add)(suspension.name)
        writer.keep(RESTRICTIONS, msgspec.json.encode(restrictions, order="deterministic"))

    return Job(decided=adopt)


async def spread_changes(control: "Writer") -> Done:
    """A service that does not answer catches up by itself, before it serves again or at a heartbeat."""
    streams = await control.surroundings.database.read(select_streams, brief=True)
    others = [name for name, row in streams.items() if row.owner and name != control.lease.stream]
    call = Call(TAKE_CHANGES, b"", RUNTIME)
    await asyncio.gather(*(control.caller.send(name, [call], _SPREAD_SECONDS) for name in others))
    return Done()
