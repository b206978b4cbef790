"""What operators have stopped: services and items (OPS-3), keys (OPS-8), and systems (WLD-2).

Every writer follows these from `control` and keeps a copy, so they hold while `control` is down.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from tallyhold_contracts.control import SpreadChanges, not_enabled
from tallyhold_contracts.keys import KeyRevoked
from tallyhold_contracts.ledger import MakeTransfer
from tallyhold_contracts.messages import Command, Done, Query
from tallyhold_contracts.refusals import Refusal
from tallyhold_contracts.suspensions import SuspensionChanged
from tallyhold_core.bus.wire import RUNTIME, Call
from tallyhold_core.decisions import Actor, Context, Debt, Decision, Payment
from tallyhold_core.keys import pack
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.writing.outage_notes import note_downtime, note_suspension
from tallyhold_core.state import State
from tallyhold_core.storage.store import select_streams

if TYPE_CHECKING:
    from tallyhold_core.runtime.writing.writer import Writer

RESTRICTIONS = pack(["#restrictions"])
TAKE_CHANGES = "take_changes"

_SPREAD_SECONDS = 5
_LONG_SPREAD_SECONDS = 60
_START_SECONDS = 10
_LOOK_AGAIN_SECONDS = 0.05

C = TypeVar("C", bound=Command[Any])


class Restrictions(msgspec.Struct):
    services: set[str] = set()
    items: set[str] = set()
    revoked: set[str] = set()
    """By the name of their actor."""
    is_off: bool = False
    """Whether the rules have turned the writer's own system off."""
    switched_at: int = 0
    """The game time at which they last turned it off, or on again."""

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


def refuse_if_off(writer: "Writer", command: Command[Any], state: State, context: Context[Any]) -> None:
    """A system that is off takes no new play. While it holds something, it takes what winds that down."""
    if writer.restrictions.is_off and context.actor.role != "service":
        winds_down = isinstance(command, Query) or command.while_suspended or _is_exempt(context.actor)
        if not (winds_down and writer.service.holds(state, context)):
            raise not_enabled(writer.service.name)


def switch(writer: "Writer", *, is_on: bool) -> None:
    """To its players, the time that a system was off is downtime."""
    restrictions = writer.restrictions
    if restrictions.is_off == is_on:
        restrictions.is_off = not is_on
        if is_on:
            note_downtime(writer, restrictions.switched_at, writer.time.micros)
            writer.time.resume_play()
        restrictions.switched_at = writer.time.micros
        _keep(writer)


def _keep(writer: "Writer") -> None:
    writer.keep(RESTRICTIONS, msgspec.json.encode(writer.restrictions, order="deterministic"))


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
            note_suspension(writer, suspension)
        _keep(writer)

    return Job(decided=adopt)


async def spread_changes(control: "Writer", spread: SpreadChanges) -> Done:
    """A service that does not answer catches up by itself, before it serves again or at a heartbeat."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_START_SECONDS):
            for name in spread.starting:
                while not await control.caller.is_serving(name):  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_AGAIN_SECONDS)
    streams = await control.dependencies.database.read(select_streams, brief=True)
    others = [name for name, row in streams.items() if row.owner and name != control.lease.stream]
    call = Call(TAKE_CHANGES, b"", RUNTIME)
    if spread.is_slow:
        # In turn, so that those of one process do not all read the rules at once.
        for name in others:
            await control.caller.send(name, [call], _LONG_SPREAD_SECONDS)
    else:
        await asyncio.gather(*(control.caller.send(name, [call], _SPREAD_SECONDS) for name in others))
    return Done()
