"""Remembers who signed out of the console, until their cookie would have expired anyway."""

from tallyhold_contracts.messages import Done
from tallyhold_contracts.refusals import Refusal
from tallyhold_contracts.sessions import MAX_ENDED_SESSIONS, EndSession, SessionEnded
from tallyhold_control.state import ENDED_SESSIONS, WORLD
from tallyhold_core.service import Context, Decision, State


def end(state: State, command: EndSession, context: Context[None]) -> Decision:
    if sum(expiry > command.at for expiry in state[ENDED_SESSIONS, WORLD].values()) >= MAX_ENDED_SESSIONS:
        detail = "Too many sessions have ended today. To end this one, revoke its key."
        raise Refusal("limit_reached", detail, limit=MAX_ENDED_SESSIONS)
    return Decision([SessionEnded(**dict(command))], answer=Done())
