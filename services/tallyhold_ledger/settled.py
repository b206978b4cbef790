"""Which stretches of the log have been clawed back, as the clawbacks' own transfers tell (OPS-6)."""

from tallyhold_contracts.clawbacks import Step
from tallyhold_core.service import Actor, Draft, Entity
from tallyhold_ledger.views import Made

CLAWING_ACTOR = Actor.of_service("control").name
"""Anyone can give a transfer the reason `clawback`, but only this one's are steps."""

Stretches = tuple[tuple[int, int], ...]
"""First positions and stops, in order and apart."""

CLAWED: Entity[Stretches] = Entity("clawed", Stretches, blank=())
"""By asset and reason."""
LAST_STEP: Entity[tuple[int, Step | None]] = Entity("last_step", tuple[int, Step | None], blank=(0, None))
"""By clawback: where its latest transfer started from, and what that came to."""
TOUCHED: Entity[bool] = Entity("touched", bool, blank=False)
"""By clawback and account, so that each player is counted once."""

ENTITIES = (CLAWED, LAST_STEP, TOUCHED)


def is_within(position: int, stretches: Stretches) -> bool:
    return any(start <= position < stop for start, stop in stretches)


def note_step(state: Draft, transfer: Made) -> None:
    fields, clawback = dict(transfer.metadata or {}), transfer.reference or ""
    subject, start = (transfer.moves[0].asset, fields.pop("reason")), fields.pop("start")
    step, (_, last) = Step(**fields), state[LAST_STEP, clawback]
    if last and start < last.reached:
        raise ValueError(f"clawback {clawback} goes through position {start} twice")
    state[LAST_STEP, clawback] = (start, step)
    state[CLAWED, subject] = _joined(state[CLAWED, subject], start, step.reached)
    keys = [(clawback, move.source) for move in transfer.moves]
    for key, touched in zip(keys, state.each(TOUCHED, keys), strict=True):
        if not touched:
            state[TOUCHED, key] = True


def _joined(stretches: Stretches, start: int, stop: int) -> Stretches:
    apart = []
    for first, end in stretches:
        if first <= stop and start <= end:
            start, stop = min(start, first), max(stop, end)
        else:
            apart.append((first, end))
    return tuple(sorted([*apart, (start, stop)]))
