"""A writer's game time, which never runs backward."""

from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.writing.outage_notes import OutageNotes
from tallyhold_core.steady_clock import TOLERANCE_MICROS
from tallyhold_core.times import from_micros


class GameTime:
    """The time that the next event will bear. `micros` and `now` are the same time."""

    def __init__(self, run: Run, notes: OutageNotes) -> None:
        self.micros = run.lease.at
        self.now = from_micros(self.micros)
        self.follows_the_clock = False
        """Off while it catches up at start-up, so that old time is settled by the rules that held then."""
        self._lease = run.lease
        self._notes = notes
        self._awake_at = self.micros
        self._is_real = run.dependencies.steady_clock is not None
        self._is_sandbox = run.dependencies.world.sandbox

    @property
    def must_be_stored(self) -> bool:
        """Even in an empty commit: a sandbox's is stored nowhere else, and others wait to see a leap."""
        moved = self.micros - self._lease.at
        return moved > TOLERANCE_MICROS if self._is_real else moved > 0 and self._is_sandbox

    def wake(self, micros: int) -> None:
        """A running writer sees the time every two seconds, so a long stretch unseen was downtime."""
        if self._is_real and micros > self._awake_at:
            self._notes.note_downtime(self._awake_at or micros, micros)
            self._awake_at = micros

    def move_to(self, micros: int) -> None:
        if micros > self.micros:
            self.micros, self.now = micros, from_micros(micros)
