"""Seeing a clawback through (OPS-6). A timer takes its steps, so it ends whether or not anyone waits.

The ledger answers a repeated step as it did the first time, so a crash between its commit and ours
neither loses a step nor counts one twice.
"""

from tallyhold_contracts.clawbacks import (
    ClawBack,
    Clawback,
    ClawbackAdvanced,
    ClawbackBegun,
    ContinueClawback,
    ListClawbacks,
    LocateClawback,
    TakeBack,
)
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_control.state import CLAWBACK, CLAWBACK_LIST, NEXT_STEP, Job, after_step
from tallyhold_core.service import Context, Decision, Reader, Span, State


def begin(state: State, command: ClawBack, context: Context[None]) -> Decision:
    order = command.model_dump(exclude={"note"})
    stretch = context.ask(LocateClawback(**order))
    clawback = Clawback(
        **order,
        id=context.new_id(),
        at=context.now,
        author=context.actor.name,
        note=command.note,
        finished=stretch.start >= stretch.stop,
    )
    return Decision([ClawbackBegun(clawback=clawback, stretch=stretch)], answer=clawback)


async def wait_for_the_end(reader: Reader[None], command: ClawBack, clawback: Clawback) -> Clawback:
    while not clawback.finished:
        clawback = await reader.ask(ContinueClawback(id=clawback.id, steps=clawback.steps))
    return clawback


def carry_on(state: State, command: ContinueClawback, context: Context[None]) -> Decision:
    job = _job(state, command.id)
    # The timer holds a step while the ledger takes it, so this read waits for that.
    if job.clawback.steps > command.steps or state[NEXT_STEP, (command.id, job.left.start)] is None:
        return Decision(answer=job.clawback)
    return _step(job, context)


def when_due(state: State, key: tuple[str, int], context: Context[None]) -> Decision:
    return _step(_job(state, key[0]), context)


async def list_clawbacks(reader: Reader[None], query: ListClawbacks) -> Page[Clawback]:
    found = await reader.page(Span(CLAWBACK_LIST, descending=True), query)
    return found.page(found.rows)


def _step(job: Job, context: Context[None]) -> Decision:
    clawback = job.clawback
    order = TakeBack(clawback=clawback.id, reason=clawback.reason, asset=clawback.asset, **dict(job.left))
    advanced = ClawbackAdvanced(id=clawback.id, step=context.ask(order))
    return Decision([advanced], answer=after_step(job, advanced).clawback)


def _job(state: State, clawback_id: str) -> Job:
    job = state[CLAWBACK, clawback_id]
    if job is None:
        raise NotFound(f"There is no clawback with the id {clawback_id}.")
    return job
