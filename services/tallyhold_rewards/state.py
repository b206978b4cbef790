"""Where each player stands with each reward."""

from datetime import datetime
from typing import NamedTuple

from tallyhold_contracts.rewards import RewardClaimed
from tallyhold_core.service import Draft, Entity


class Progress(NamedTuple):
    claims: int = 0
    next_at: datetime | None = None
    streak: int = 0
    streak_ends_at: datetime | None = None
    misses: int = 0
    claimed_at: datetime | None = None


PROGRESS = Entity("progress", Progress, blank=Progress())
"""By player and reward."""


def evolve(draft: Draft, event: RewardClaimed) -> None:
    subject = PROGRESS, (event.player, event.reward)
    draft[subject] = Progress(
        draft[subject].claims + 1, event.next_at, event.streak, event.streak_ends_at, event.misses, draft.at
    )
