"""What the tips service can be asked, and the event that it logs."""

from tallyhold_contracts.messages import Command, Event, Model
from tallyhold_contracts.values import PlayerId

PARTITIONED = True


class Tip(Model):
    amount: int


class TakeTip(Command[Tip]):
    """Give the player their one tip."""


class TipTaken(Event):
    player: PlayerId
