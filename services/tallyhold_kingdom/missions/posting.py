"""Checkpoints become transfers, one checkpoint after another (KIN-32)."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from tallyhold_contracts.kingdom import CheckpointMade, PostingBegan, PostingEnded
from tallyhold_contracts.ledger import MAX_MOVES, MakeTransfer, Move
from tallyhold_core.service import Context, Debt, Decision, Reader, State
from tallyhold_kingdom.engine import WORLD
from tallyhold_kingdom.missions.rulebook import GOLD, Rulebook
from tallyhold_kingdom.missions.state import POSTINGS, UNSENT, Postings

ACCOUNTS = "mission:"
MAX_BACKLOG = 1000
"""Checkpoints that may wait for the ledger: over four hours of play."""

_FIRST_LOOK_SECONDS = 0.002
_LONGEST_LOOK_SECONDS = 0.1


def post_next(state: State, mission_id: str, context: Context[Rulebook]) -> Decision:
    """As a timer that is due at once, it joins the checkpoint's commit and holds up no order's answer."""
    checkpoint = state[UNSENT, (mission_id, state[POSTINGS, mission_id].sent + 1)]
    if checkpoint is None:
        raise LookupError(f"mission {mission_id} has no checkpoint to post")
    debt = Debt(list(_transfers(checkpoint)), paid=[PostingEnded(mission=mission_id)])
    return Decision([PostingBegan(mission=mission_id)], pay=debt)


def holdings(postings: Postings) -> Iterator[tuple[str, str, int]]:
    for account, balance in postings.balances.items():
        yield _account(postings.mission, account), GOLD, balance


async def read_postings(reader: Reader[Rulebook], mission_id: str) -> Postings:
    return await reader.look(lambda state, _: state[POSTINGS, mission_id])


async def wait_for_ledger(reader: Reader[Rulebook], postings: Postings, patience_seconds: float) -> bool:
    """Whether all that had been logged by then was posted in time."""
    return postings.backlog == 0 or await wait_until(
        reader, lambda state: state[POSTINGS, postings.mission].posted >= postings.logged, patience_seconds
    )


async def wait_until(
    reader: Reader[Rulebook], holds: Callable[[State], bool], patience_seconds: float
) -> bool:
    pause_seconds = _FIRST_LOOK_SECONDS
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(patience_seconds):
            while not await reader.look(lambda state, _: holds(state)):
                await asyncio.sleep(pause_seconds)
                pause_seconds = min(1.5 * pause_seconds, _LONGEST_LOOK_SECONDS)
            return True
    return False


def _transfers(checkpoint: CheckpointMade) -> Iterator[MakeTransfer]:
    mission_id = checkpoint.mission
    for flow, run in groupby(checkpoint.moves, itemgetter(0)):
        moves = (
            Move(
                source=_account(mission_id, source), target=_account(mission_id, to), asset=GOLD, amount=sum_
            )
            for _, source, to, sum_ in run
        )
        while some := list(islice(moves, MAX_MOVES)):
            yield MakeTransfer(reason=flow, moves=some, reference=mission_id)


def _account(mission_id: str, name: str) -> str:
    return "world:kingdom" if name == WORLD else f"{ACCOUNTS}{mission_id}:{name}"
