"""A toy follower, which notes each of the stall's additions and rings."""

from tallyhold_contracts.messages import Command, Done, Event
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Decision, Service
from tests.core.runtime.stall import Added, Rang


class Noted(Event):
    what: int | str


class NoteAfterTheStall(Command[Done]):
    pass


def note_after_the_stall(state, command, context):
    context.catch_up("stall")
    return Decision([Noted(what="caught up")])


def note_addition(state, added, context):
    if added.counter == "private":
        raise Refusal("private", "This is not for the diary.")
    return Decision([Noted(what=added.by)])


def make_service(note=note_addition):
    service = Service(
        "diary",
        entities=[],
        events=[Noted],
        evolve=lambda state, event: None,
        load_rules=dict,
        is_on="always",
    )
    service.command(NoteAfterTheStall, note_after_the_stall)
    service.follow(Added, note)
    service.follow(Rang, lambda state, rang, context: Decision([Noted(what=rang.name)]))
    return service
