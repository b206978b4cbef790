"""A toy follower, which notes each of the stall's additions and rings."""

from tallyhold_contracts.messages import Event
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Decision, Service
from tests.core.runtime.stall import Added, Rang


class Noted(Event):
    what: int | str


def note_addition(state, added, context):
    if added.counter == "private":
        raise Refusal("private", "This is not for the diary.")
    return Decision([Noted(what=added.by)])


def make_service(note=note_addition):
    service = Service("diary", entities=[], events=[Noted], evolve=lambda state, event: None, load_rules=dict)
    service.follow(Added, note)
    service.follow(Rang, lambda state, rang, context: Decision([Noted(what=rang.name)]))
    return service
