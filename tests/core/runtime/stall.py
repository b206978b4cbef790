"""A toy service that uses each thing the runtime offers: counters, alarms, tickets for sale and prizes."""

from datetime import datetime, timedelta

from tallyhold_contracts.ledger import ListAccounts, MakeTransfer, Move
from tallyhold_contracts.messages import Command, Done, Event, Model, Query
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Debt, Decision, Entity, Payment, Service

RULES_FILE = "stall.txt"
TILL = "guild:stall"
PRICE = 10


class Tally(Model):
    count: int
    rules: str | None
    now: datetime


class Add(Command[Tally]):
    counter: str = "a"
    by: int = 1


class Read(Query[Tally]):
    counter: str = "a"


class SetAlarm(Command[Done]):
    name: str
    at: datetime | None
    repeats: int = 0


class Buy(Command[Done]):
    ticket: str
    buyer: str


class Award(Command[Done]):
    winners: list[str]


class Added(Event):
    counter: str
    by: int


class AlarmSet(Event):
    name: str
    at: datetime | None
    repeats: int


class Rang(Event):
    name: str
    rules: str | None


class Sold(Event):
    ticket: str
    buyer: str


class Declined(Event):
    buyer: str


class Awarded(Event):
    prizes: int


COUNTER = Entity("counter", int, blank=0)
ALARM = Entity("alarm", AlarmSet | None, blank=None, due=lambda alarm: alarm and alarm.at)
OWNER = Entity("owner", str | None, blank=None)
TAKINGS = Entity("takings", int, blank=0)


def evolve(state, event):
    match event:
        case Added():
            if event.counter == "breaks evolve":
                raise ZeroDivisionError
            state[COUNTER, event.counter] += event.by
        case AlarmSet():
            state[ALARM, event.name] = event
        case Rang():
            alarm = state[ALARM, event.name]
            again = {"at": alarm.at + timedelta(hours=1), "repeats": alarm.repeats - 1}
            state[ALARM, event.name] = alarm.model_copy(update=again) if alarm.repeats else None
        case Sold():
            state[OWNER, event.ticket] = event.buyer
            state[TAKINGS, "all"] += PRICE
        case Awarded():
            state[TAKINGS, "all"] -= event.prizes


def read(state, query, context):
    return Tally(count=state[COUNTER, query.counter], rules=context.rules, now=context.now)


def add(state, command, context):
    if command.counter == "breaks decide":
        raise ZeroDivisionError
    if command.counter == "reads a fresh id":
        state[COUNTER, context.new_id()]
    tally = read(state, command, context)
    if tally.count + command.by < 0:
        raise Refusal("below_zero", "A counter cannot go below zero.")
    answer = tally.model_copy(update={"count": tally.count + command.by})
    return Decision([Added(**dict(command))], answer)


def ring(state, name, context):
    if state[COUNTER, f"jams {name}"]:
        raise ZeroDivisionError
    state[OWNER, name]  # An alarm that is named after a ticket waits while that is held.
    if name == "curious":
        context.ask(ListAccounts())
    return Decision([Rang(name=name, rules=context.rules)])


def buy(state, command, context):
    if state[OWNER, command.ticket]:
        raise Refusal("sold_out", "Somebody else has this ticket.")
    payment = Payment(
        transfer(f"player:{command.buyer}", TILL, PRICE),
        paid=[Sold(**dict(command))],
        refused=[Declined(buyer=command.buyer)],
        holds=[(OWNER, command.ticket)],
    )
    return Decision(pay=payment)


def award(state, command, context):
    """One coin each, from the till."""
    debt = Debt([transfer(TILL, f"player:{winner}", 1) for winner in command.winners])
    return Decision([Awarded(prizes=len(command.winners))], pay=debt)


def transfer(source, target, coins):
    return MakeTransfer(
        reason="stall", moves=[Move(source=source, target=target, asset="coins", amount=coins)]
    )


def make_service(*, has_rules=True):
    service = Service(
        "stall",
        entities=[COUNTER, ALARM, OWNER, TAKINGS],
        events=[Added, AlarmSet, Rang, Sold, Declined, Awarded],
        evolve=evolve,
        load_rules=(lambda files: files[RULES_FILE]) if has_rules else None,
        is_on="always",
    )
    service.command(Add, add)
    service.view(Read, read)
    service.command(SetAlarm, lambda state, command, context: Decision([AlarmSet(**dict(command))]))
    service.timer(ALARM, ring)
    service.command(Buy, buy)
    service.command(Award, award)
    service.account_for(TILL, TAKINGS, lambda coins: [(TILL, "coins", coins)])
    return service
