"""The audit trail and the alerts, as the services report them (OPS-7, OPS-8)."""

from tallyhold_contracts.messages import Page
from tallyhold_contracts.trail import (
    ActionRecorded,
    Alert,
    AlertRaised,
    ListActions,
    ListAlerts,
    OperatorAction,
    RaiseAlert,
    RecordAction,
)
from tallyhold_control.state import ACTIONS, ALERTED, ALERTS, ANY
from tallyhold_core.service import Context, Decision, Reader, Span, State


def record_action(state: State, command: RecordAction, context: Context[None]) -> Decision:
    return Decision([ActionRecorded(done=command.done)])


def raise_alert(state: State, command: RaiseAlert, context: Context[None]) -> Decision:
    return Decision([] if state[ALERTED, command.alert.id] else [AlertRaised(alert=command.alert)])


async def list_actions(reader: Reader[None], query: ListActions) -> Page[OperatorAction]:
    span = Span(ACTIONS, [(query.author or ANY, query.action or ANY)], descending=True)
    found = await reader.page(span, query)
    events = await reader.events(ActionRecorded, found.rows)
    return found.page([events[position].done for position in found.rows])


async def list_alerts(reader: Reader[None], query: ListAlerts) -> Page[Alert]:
    found = await reader.page(Span(ALERTS, descending=True), query)
    return found.page(found.rows)
