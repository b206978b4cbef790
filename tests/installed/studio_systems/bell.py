"""The smallest system: one module, with no rule file."""

from tallyhold_contracts.messages import Command, Event, Model
from tallyhold_core.service import Decision, Entity, Service
from tallyhold_gateway.route import Access, Route

RINGS = Entity("rings", int, blank=0)


class Rings(Model):
    count: int


class Ring(Command[Rings]):
    """Ring the bell."""


class Rang(Event):
    pass


def evolve(draft, event):
    draft[RINGS, "bell"] += 1


SERVICE = Service("bell2", [RINGS], [Rang], evolve, routes=[Route("POST", "/v1/bell", Access.PLAYER, Ring)])
SERVICE.command(
    Ring, lambda state, command, context: Decision([Rang()], answer=Rings(count=state[RINGS, "bell"] + 1))
)
