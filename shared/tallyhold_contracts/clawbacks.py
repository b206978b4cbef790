"""Taking back what a set of transfers gave (OPS-6). `control` keeps the job; the ledger takes each step."""

from pydantic import Field

from tallyhold_contracts.ledger import Period
from tallyhold_contracts.messages import Command, Event, Model, Page, PagedQuery, Query, Repeatable
from tallyhold_contracts.values import AssetId, Id, Label, Note, Sum, Time

SERVED_BY = "control"

CLAWBACK_ACCOUNT = "world:clawback"
CLAWBACK_REASON = "clawback"


class Takings(Model):
    """What a clawback comes to."""

    players: int = Field(default=0, description="How many were given something that it concerns.")
    recovered: Sum = Field(default=0, description="What their wallets still held of that.")
    shortfall: Sum = Field(default=0, description="The rest.")


class ClawbackOrder(Period):
    """The transfers with a reason in a period, and the asset to take back."""

    reason: Label = Field(examples=["quest_done"])
    asset: AssetId


class Clawback(Takings):
    """A clawback, and what it has come to so far."""

    id: str = Field(description="Also the `reference` of its transfers.")
    at: Time
    author: str
    note: str
    reason: str
    asset: str
    since: Time | None
    until: Time | None
    steps: int = Field(default=0, description="How many it has taken. Each is at most one transfer.")
    finished: bool


class ClawBack(ClawbackOrder, Command[Clawback]):
    """Take back what these transfers gave to players, as far as their wallets still hold it.

    Transfers that were reversed, refunded or clawed back before are left out. It answers once it has
    finished, and finishes even if nobody waits: after a 503, send it again with the same key.
    `?dry_run=true` previews it.
    """

    patience_seconds = 60

    note: Note


class Debtor(Model):
    """What one player was given, and how much of it their wallet holds."""

    player: str
    given: Sum
    recovered: Sum


class ClawbackPreview(Takings):
    """What a clawback would do now."""

    transfers: int
    paid_for: Sum = Field(
        description="How many of those also cost a player something, as a trade or a gift does. A clawback"
        " does not give that back."
    )
    largest: list[Debtor] = Field(description="The 50 players who were given most.")


class PreviewClawback(ClawbackOrder, Query[ClawbackPreview]):
    """Say what a clawback would take, without taking it."""

    service = "ledger"
    patience_seconds = 600

    note: Note | None = None


class ListClawbacks(PagedQuery[Page[Clawback]]):
    """Clawbacks, newest first."""


class Stretch(Model):
    """Positions in the ledger's log, from `start` to before `stop`."""

    start: int
    stop: int


class LocateClawback(ClawbackOrder, Query[Stretch]):
    """Where its period is in the log."""

    service = "ledger"


class Gift(Model):
    """What one transfer gave, by player."""

    transfer: str
    position: int
    given: dict[str, int]
    is_paid_for: bool
    instances: dict[str, list[str]] = Field(default_factory=dict, description="Which copies, if it has any.")


class Gifts(Model):
    """The gifts before position `reached`: as many as one transfer can take back."""

    gifts: list[Gift]
    reached: int


class FindGifts(Stretch, Query[Gifts]):
    """The first gifts of an asset for a reason."""

    service = "ledger"

    reason: str
    asset: str


class Step(Takings):
    """What a clawback took of the gifts before position `reached`. A player counts in their first step."""

    reached: int


class TakeBack(Stretch, Repeatable[Step]):
    """Take back the first gifts in a stretch, in one transfer."""

    service = "ledger"

    clawback: str
    reason: str
    asset: str


class ContinueClawback(Repeatable[Clawback]):
    """Wait for a clawback's next step, or take it, unless it has taken more than `steps` already."""

    patience_seconds = 20

    id: Id
    steps: int


class ClawbackBegun(Event):
    """A clawback, and the stretch of the ledger's log that it is to go through."""

    clawback: Clawback
    stretch: Stretch


class ClawbackAdvanced(Event):
    """The ledger took one step of a clawback."""

    id: str
    step: Step
