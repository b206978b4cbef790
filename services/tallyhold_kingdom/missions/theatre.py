"""The missions that one partition has in memory: it loads them, keeps them ticking, and lets them go."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import datetime
from math import inf

from tallyhold_contracts.kingdom import MissionPaused
from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_contracts.refusals import Refusal, Unavailable
from tallyhold_core.live import Stage
from tallyhold_core.service import Decision
from tallyhold_core.storage.database import StorageError
from tallyhold_kingdom import engine
from tallyhold_kingdom.missions.admission import find
from tallyhold_kingdom.missions.play import Play, read_logged
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import PARTITION, RUNNING

ABSENCE_SECONDS = 300
LINGER_SECONDS = 10
"""A game that is not running stays loaded this long, for the next order or step."""
MAX_LINGERING = 200
UNREADABLE = "save_unreadable"

_STREAM_OPEN_SECONDS = 30
"""An open stream asks again well within this."""

logger = logging.getLogger(__name__)


@dataclass
class _Seat:
    """A mission's place in memory. Times in seconds are the event loop's."""

    contact_seconds: float
    contact_at: datetime
    stream_seconds: float = -inf
    play: Play | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)


class Theatre:
    """A game is changed and committed under its seat's lock, so nobody sees an order that is not on disk."""

    def __init__(self, stage: Stage[Rulebook]) -> None:
        self._stage = stage
        self._loop = asyncio.get_running_loop()
        self._seats: dict[str, _Seat] = {}
        self._turn = asyncio.Lock()
        self._lingering = 0
        self._is_closing = False

    async def begin(self) -> None:
        for mission_id in await self._stage.reader().look(lambda state, _: state[RUNNING, PARTITION]):
            self.admit(mission_id)

    async def finish(self) -> None:
        async def save(mission_id: str) -> None:
            with contextlib.suppress(Refusal):  # Its last checkpoint stands, as after a crash.
                async with self.holding(mission_id) as play:
                    if play.logged.is_running:
                        await play.checkpoint(self._stage.commit)

        self._is_closing = True
        running = [each for each, seat in self._seats.items() if seat.play and seat.play.logged.is_running]
        await asyncio.gather(*map(save, running))

    def admit(self, mission_id: str) -> None:
        """If the mission is running, it ticks from now on."""
        if mission_id not in self._seats:
            self._seats[mission_id] = seat = _Seat(self._loop.time(), self._stage.now)
            self._stage.spawn(self._attend(mission_id, seat))

    def has(self, mission_id: str) -> bool:
        return mission_id in self._seats

    def wake_at_next_change(self, mission_id: str) -> None:
        """Only then, so that a mission which nobody watches sends nothing."""
        if (seat := self._seats.get(mission_id)) and seat.play:
            seat.play.is_awaited = True

    @contextlib.asynccontextmanager
    async def holding(self, mission_id: str) -> AsyncIterator[Play]:
        """The mission, loaded, with nothing else happening to it meanwhile."""
        self.admit(mission_id)
        seat = self._seats[mission_id]
        seat.users += 1
        try:
            async with seat.lock:
                try:
                    yield seat.play or await self._load(mission_id, seat)
                except Refusal:
                    if seat.play and seat.play.is_spoiled:
                        seat.play = None
                    raise
                except BaseException:
                    seat.play = None  # It may be half changed.
                    raise
        finally:
            seat.users -= 1
            seat.released.set()

    @contextlib.asynccontextmanager
    async def visiting(self, mission_id: str, *, streaming: bool = False) -> AsyncIterator[Play]:
        """As `holding`, for the mission's own player, whose contact it is (KIN-1)."""
        async with self.holding(mission_id) as play:
            seat = self._seats[mission_id]
            await self._pause_if_absent(seat, play)
            seat.contact_seconds, seat.contact_at = self._loop.time(), self._stage.now
            if streaming:
                seat.stream_seconds = seat.contact_seconds
            yield play

    async def _load(self, mission_id: str, seat: _Seat) -> Play:
        try:
            seat.play = await Play.load(self._stage, self._turn, mission_id)
        except engine.UnreadableSave as fault:
            # A writer that stalled may have read its successor's save. Then this finds the lease lost.
            await self._stage.reader().look(lambda state, context: None)
            logger.error("The saved game of mission %s cannot be loaded: %s.", mission_id, fault)
            raise Refusal(UNREADABLE, "This mission cannot be loaded, only abandoned.") from fault
        return seat.play

    async def _attend(self, mission_id: str, seat: _Seat) -> None:
        """Each mission has this task, for as long as it has its seat."""
        while True:
            try:
                await self._keep_ticking(mission_id, seat)
            except (StorageError, Unavailable):
                raise  # No fault of this mission's: the service starts again, and resumes it.
            except Exception:
                logger.exception("Mission %s met a fault, and is paused.", mission_id)
                await self._pause_without_game(mission_id, seat)
            if not await self._is_used_again(seat):
                del self._seats[mission_id]
                return

    async def _keep_ticking(self, mission_id: str, seat: _Seat) -> None:
        due = self._loop.time()
        while not self._is_closing and await self._is_running(mission_id, seat):
            # Lost time is not made up, so an overloaded server plays slowly and never falls further behind.
            due = max(due + 1 / TICKS_PER_SECOND, self._loop.time())
            await asyncio.sleep(due - self._loop.time())
            async with self.holding(mission_id) as play:
                await self._pause_if_absent(seat, play)
                # While its player can give no order, a mission stands still.
                if play.logged.is_running and not (self._is_closing or self._stage.is_suspended):
                    await play.tick()

    async def _is_running(self, mission_id: str, seat: _Seat) -> bool:
        """Whatever is done to the mission after this call begins sets `released`."""
        seat.released.clear()
        return (seat.play.logged if seat.play else await read_logged(self._stage, mission_id)).is_running

    async def _is_used_again(self, seat: _Seat) -> bool:
        self._lingering += 1
        linger_seconds = LINGER_SECONDS if self._lingering <= MAX_LINGERING else 0
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(None if seat.users else linger_seconds):
                await seat.released.wait()
        self._lingering -= 1
        was_used = seat.released.is_set() or seat.users > 0
        seat.released.clear()
        return was_used

    async def _pause_if_absent(self, seat: _Seat, play: Play) -> None:
        """A sandbox's clock counts as well as real time, unless a stream was open while it moved."""
        now = self._loop.time()
        away_seconds = now - seat.contact_seconds
        if now - seat.stream_seconds > _STREAM_OPEN_SECONDS:
            away_seconds = max(away_seconds, (self._stage.now - seat.contact_at).total_seconds())
        if away_seconds >= ABSENCE_SECONDS and play.logged.is_running:
            await play.pause("absent")

    async def _pause_without_game(self, mission_id: str, seat: _Seat) -> None:
        """Playing on would only meet the same fault again."""
        paused = [MissionPaused(mission=mission_id, reason="fault")]
        async with seat.lock:
            seat.play = None
            await self._stage.commit(
                lambda state, _: Decision(paused if find(state, mission_id, None).is_running else ())
            )
        self._stage.wake(mission_id)
