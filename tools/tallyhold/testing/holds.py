"""Finds the hold that a payment lacks, without waiting for the race that would show it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tallyhold_core.service import Context, Decision, Draft, Entity, Payment, Service, State
from tallyhold_core.state import Slot
from tallyhold_core.times import to_micros


class HoldCheck:
    """A payment must hold each entity that its decision read and its events change, unless that is `unheld`.

    Otherwise, until the ledger answers, another command reads that entity as if there were no payment.
    """

    def __init__(self, service: Service[Any], unheld: Iterable[Entity[Any]] = ()) -> None:
        self._evolve = service.evolve
        self._unheld = {entity.name for entity in unheld}

    def decide(
        self, decide: Callable[[State], Decision], state: State, context: Context[Any]
    ) -> tuple[Decision, list[str]]:
        """The decision, and a problem for each hold that it lacks."""
        read: dict[Slot, None] = {}

        def find(entity: Entity[Any], slot: Slot) -> Any:
            read[slot] = None
            return state[entity, slot[1]]

        decision = decide(State(find))
        if not isinstance(payment := decision.pay, Payment):
            return decision, []
        missing = {
            slot
            for outcome in (payment.paid, payment.refused)
            for slot in self._changed_last(decision.events, outcome, state, context)
        } - {(entity.name, key) for entity, key in payment.holds}
        return decision, [
            f"missing hold: the payment for {payment.transfer.reason!r} was decided on {name} {key!r}, which"
            " its events change. Name that in its `holds`, or in the test's `unheld` if a race does no harm."
            for name, key in read
            if (name, key) in missing and name not in self._unheld
        ]

    def _changed_last(
        self, first: Sequence[object], last: Sequence[object], state: State, context: Context[Any]
    ) -> set[Slot]:
        values: dict[Slot, Any] = {}
        changed: set[Slot] = set()

        def find(entity: Entity[Any], slot: Slot) -> Any:
            return (
                values[slot] if slot in values else state._find(entity, slot)
            )  # `evolve` waits for no hold.

        for number, event in enumerate([*first, *last]):
            draft = Draft(find, context.position + number, to_micros(context.now))
            self._evolve(draft, event)
            values |= draft.changed
            changed.update(draft.changed if number >= len(first) else ())
        return changed
