"""A copy of a service that tells a crash test what its pure functions do."""

import copy
import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tallyhold.testing.holds import HoldCheck
from tallyhold_contracts.messages import Event
from tallyhold_core.service import CommandHandler, Context, Decision, Draft, Service, State
from tallyhold_core.times import to_micros

Decide = Callable[[State, Any, Context[Any]], Decision]


class Watched:
    """`service` behaves as the original does. Each hold that it lacks is added to `problems`."""

    def __init__(self, original: Service[Any], holds: HoldCheck, problems: list[str]) -> None:
        self._holds = holds
        self._original = original
        self._problems = problems
        self._dues: set[int] = set()
        self._due_of = {entity.name: entity.due for entity in original.entities}
        self.service = service = copy.copy(original)
        service.evolve = functools.wraps(original.evolve)(lambda draft, event: self._evolve(draft, event))
        service.timers = {name: self._checked(fire) for name, fire in original.timers.items()}
        service.reactions = {kind: self._checked(react) for kind, react in original.reactions.items()}
        service.handlers = {
            name: replace(each, decide=self._checked(each.decide))
            if isinstance(each, CommandHandler)
            else each
            for name, each in original.handlers.items()
        }

    def next_due(self, after_micros: int) -> int | None:
        """The next time for which a timer has been set."""
        return min((due for due in self._dues if due > after_micros), default=None)

    def _evolve(self, draft: Draft, event: Event) -> None:
        self._original.evolve(draft, event)
        for (name, _), value in draft.changed.items():
            if (due := self._due_of[name]) and (time := due(value)):
                self._dues.add(to_micros(time))

    def _checked(self, decide: Decide) -> Decide:
        def checked(state: State, subject: Any, context: Context[Any]) -> Decision:
            decision, problems = self._holds.decide(
                lambda state: decide(state, subject, context), state, context
            )
            self._problems += problems
            return decision

        return checked
