"""`control`, as the runtime runs it."""

from tallyhold_contracts import control
from tallyhold_control import clock, versions
from tallyhold_control.state import ENTITIES, EVENTS, evolve
from tallyhold_core.service import Service

SERVICE: Service[None] = Service("control", entities=ENTITIES, events=EVENTS, evolve=evolve, load_rules=None)

SERVICE.command(control.LoadRules, versions.load)
SERVICE.command(control.MoveClock, clock.move)
SERVICE.command(control.AdvanceClock, clock.advance, finish=clock.step_to_target)
SERVICE.view(control.ReadClock, clock.read)
