"""The audit trail of what operators did (OPS-8), and alerts (OPS-7). Any service can add to either."""

from typing import Any

from pydantic import Field

from tallyhold_contracts.messages import Command, Done, Event, Model, Page, PagedQuery
from tallyhold_contracts.refusals import Refusal
from tallyhold_contracts.values import Label, Time

SERVED_BY = "control"


class OperatorAction(Model):
    """Something that was done with an operator key."""

    id: str
    at: Time
    author: str = Field(description="`operator`, or `key:<id>`.")
    service: str = Field(examples=["ledger"])
    action: str = Field(description="The route's `operationId`.", examples=["ReverseTransfer"])
    player: str | None = Field(description="Whom the key acted for, if anyone.")
    note: str | None = Field(description="The request's `note`, or a transfer's `metadata.note`.")
    details: dict[str, Any] = Field(description="The request's other fields, but for names and rule files.")
    result: str | None = Field(description="The `id` in its answer, or the `number`, if there was one.")


class ListActions(PagedQuery[Page[OperatorAction]]):
    """The audit trail, newest first. A request that was refused is not in it."""

    author: Label | None = None
    action: Label | None = None


class RecordAction(Command[Done]):
    """Sent by the service in which it was done, until it is answered."""

    done: OperatorAction


class ActionRecorded(Event):
    """An entry of the audit trail."""

    done: OperatorAction


class Alert(Model):
    """Something that an operator should look at."""

    id: str
    at: Time
    type: str = Field(examples=["cap_reached"])
    detail: str
    actor: str = Field(description="Whose request raised it.")
    figures: dict[str, Any] = Field(
        description="For `cap_reached`: `account`, `asset`, `cap`, `issued`, `needed`, `reason`, `resets_at`."
        " For `clock_jumped` and `clock_followed`: `replica`, `ahead_seconds`."
    )


class AlarmingRefusal(Refusal):
    """A refusal that also raises an alert, once for each `occasion`."""

    def __init__(self, occasion: str, code: str, detail: str, **figures: Any) -> None:
        super().__init__(code, detail, **figures)
        self.occasion = occasion


class ListAlerts(PagedQuery[Page[Alert]]):
    """Alerts, newest first. A cap raises one in each hour in which it refuses, and a clock when it jumps."""


class RaiseAlert(Command[Done]):
    """Sent by the service that met it, until it is answered. Only the first with an id counts."""

    alert: Alert


class AlertRaised(Event):
    """An alert."""

    alert: Alert
