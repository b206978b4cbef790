"""The frames of a mission's stream. They are kept in memory only, and cut only when someone asks.

A frame that ends at a checkpoint has that checkpoint's id, which holds for as long as nothing happens,
in memory or not. Any other id is this run's own, so that a reader who saw play that a crash took back is
told to get the map again.
"""

import re
from collections import deque

from tallyhold_contracts.kingdom import MissionChanges, Status
from tallyhold_contracts.streams import StreamBatch, StreamItem, unknown_event_id
from tallyhold_kingdom import engine
from tallyhold_kingdom.missions.state import Logged

Batch = StreamBatch[MissionChanges]

KEPT_FRAMES = 50

_is_frame_id = re.compile(r"[0-9]{1,20}-[0-9a-f]{16}(\.[0-9]{1,20})?").fullmatch


def checkpoint_id(logged: Logged) -> str:
    """With the hash, since a world that was restored to the past reaches the same number again."""
    return f"{logged.checkpoints}-{logged.mission.state_hash[:16]}"


def nothing_kept(after: str | None, last_id: str) -> Batch:
    """For a reader whom no frame can bring up to `last_id`."""
    if after is not None and not _is_frame_id(after):
        raise unknown_event_id()
    return Batch(items=[], last_event_id=last_id, gap=after not in (None, last_id))


class Frames:
    """Made for a game that is as `logged` has it at its checkpoint."""

    def __init__(self, game: engine.Game, logged: Logged, run: str) -> None:
        self.last_id = checkpoint_id(logged)
        self._watch = engine.Watch(game)
        self._run = run
        self._count = 0
        self._is_behind = False
        self._kept: deque[tuple[str, StreamItem[MissionChanges]]] = deque(maxlen=KEPT_FRAMES)
        """Each after the id that it goes on from."""

    def note_change(self) -> None:
        self._is_behind = True

    def catch_up(self, logged: Logged) -> None:
        if self._is_behind:
            self._count += 1
            self._cut(f"{logged.checkpoints}-{self._run}.{self._count}", logged.mission.status)

    def reach_checkpoint(self, logged: Logged) -> None:
        self._cut(checkpoint_id(logged), logged.mission.status)

    def after(self, after: str | None) -> Batch:
        for number, (before, _) in enumerate(self._kept):
            if before == after:
                return Batch(items=[item for _, item in self._kept][number:], last_event_id=self.last_id)
        return nothing_kept(after, self.last_id)

    def _cut(self, frame_id: str, status: Status) -> None:
        changes = MissionChanges.of_checked(**vars(self._watch.changes()), status=status)
        self._kept.append(
            (self.last_id, StreamItem[MissionChanges](id=frame_id, type="changes", data=changes))
        )
        self.last_id, self._is_behind = frame_id, False
