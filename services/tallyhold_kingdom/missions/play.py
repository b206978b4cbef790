"""One mission in memory: its game, which runs ahead of its log, and the commits that close the distance."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from tallyhold_contracts.kingdom import Ending, Mission, MissionEnded, MissionPaused, PauseReason
from tallyhold_contracts.messages import Event, Model
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.live import Commit, Decide, Stage
from tallyhold_core.rules import RulesError
from tallyhold_core.service import Context, Decision, State
from tallyhold_kingdom import engine
from tallyhold_kingdom.missions.admission import find, require_room_for
from tallyhold_kingdom.missions.checkpoints import CHECKPOINT_TICKS, Checkpoint
from tallyhold_kingdom.missions.frames import Frames
from tallyhold_kingdom.missions.posting import MAX_BACKLOG, read_postings
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import RULE_FILES, SAVED_GAME, Logged, as_of

_TICKS_A_TURN = 4

logger = logging.getLogger(__name__)


@dataclass
class Play:
    """Only the holder of the mission's seat may use it: see `Theatre.holding`."""

    stage: Stage[Rulebook]
    turn: asyncio.Lock
    """Shared by all missions, so that one turn of the event loop never plays more than a few ticks."""
    rules: engine.KingdomRules
    game: engine.Game
    logged: Logged
    frames: Frames
    is_spoiled: bool = False
    """The game has changes that belong to a commit that is not known to be on disk."""
    is_awaited: bool = True
    """A stream may be waiting to hear of the next change."""

    @classmethod
    async def load(cls, stage: Stage[Rulebook], turn: asyncio.Lock, mission_id: str) -> "Play":
        """The saved game, and then the later orders, each at its tick. Raises `UnreadableSave`."""
        logged, reader = await read_logged(stage, mission_id), stage.reader()
        files, saved = (
            await reader.record(RULE_FILES, logged.rules),
            await reader.record(SAVED_GAME, mission_id),
        )
        async with turn:
            rules, game = _read(logged, files, saved)
            play = cls(stage, turn, rules, game, logged, Frames(game, logged, stage.new_name()))
            await asyncio.sleep(0)
        for given in logged.orders:
            await play.advance(given.tick - game.tick)
            try:
                engine.give_order(game, given.order)
            except Refusal as refusal:  # Only another release of the engine can judge it differently.
                logger.warning("Mission %s can no longer take order %s: %s", mission_id, given.id, refusal)
            play.note_change()
        return play

    @property
    def id(self) -> str:
        return self.logged.mission.id

    def view(self) -> Mission:
        game = self.game
        return self.logged.mission.model_copy(
            update={
                "tick": game.tick,
                "state_hash": engine.state_hash(game),
                "gold": engine.gold_summary(game),
            }
        )

    async def advance(self, ticks: int) -> None:
        """It stops early if the game ends."""
        for done in range(0, ticks, _TICKS_A_TURN):
            if engine.outcome(self.game):
                break
            async with self.turn:
                for _ in range(min(_TICKS_A_TURN, ticks - done)):
                    engine.tick(self.game)
                await asyncio.sleep(0)

    async def tick(self) -> None:
        """One tick of live play, and the checkpoint that it may bring."""
        await self.advance(1)
        if engine.outcome(self.game) or self.game.tick - self.logged.mission.tick >= CHECKPOINT_TICKS:
            await self.checkpoint(self._commit_unasked)
            postings = await read_postings(self.stage.reader(), self.id)
            if self.logged.is_running and postings.backlog >= MAX_BACKLOG:
                await self.pause("ledger_behind")
        else:
            self.note_change()

    async def pause(self, reason: PauseReason) -> None:
        await self.checkpoint(self._commit_unasked, [MissionPaused(mission=self.id, reason=reason)])

    def end(self, status: Ending) -> MissionEnded:
        """The event goes with the next checkpoint."""
        engine.empty_accounts(self.game)
        coins = self.game.level.settlement_coins if status == "won" else 0
        player = self.logged.mission.player
        return MissionEnded(mission=self.id, player=player, status=status, settlement_coins=coins)

    async def checkpoint(
        self, commit: Commit, events: Sequence[Event] = (), answer: Model | None = None
    ) -> None:
        """It ends a mission whose game has ended. With no `answer`, the mission is the answer."""
        mission = self.logged.mission
        if outcome := engine.outcome(self.game):
            events = [*events, self.end(outcome.status)]
            mission = mission.model_copy(update={"status": outcome.status, "pause_reason": None})
        checkpoint = Checkpoint.take(self.id, self.game)
        await self.store(commit, checkpoint.decision(events, answer or as_of(mission, checkpoint.event)))
        self.frames.reach_checkpoint(self.logged)
        self._wake_streams()

    async def begin_again(self, commit: Commit, seed: int, event: Event, answer: Model) -> None:
        """The old game's gold leaves in the same checkpoint that brings the new one's."""
        mission, old = self.logged.mission, self.game
        engine.empty_accounts(old)
        self.game = engine.new_game(self.rules, mission.level, mission.difficulty, seed)
        checkpoint = Checkpoint.take(self.id, self.game, engine.take_gold_moves(old))
        await self.store(commit, checkpoint.decision([event], answer))
        self.frames = Frames(self.game, self.logged, self.stage.new_name())
        self._wake_streams()

    async def store(self, commit: Commit, decision: Decision) -> None:
        def decide(state: State, context: Context[Rulebook]) -> Decision:
            # Only a restart commits to a finished mission. Its player may have begun others meanwhile.
            if self.logged.is_over:
                require_room_for(state, self.logged.mission.player)
            return decision

        self.is_spoiled = True
        await commit(decide)
        self.logged = await read_logged(self.stage, self.id)
        self.is_spoiled = False

    def note_change(self) -> None:
        self.frames.note_change()
        self._wake_streams()

    async def _commit_unasked(self, decide: Decide) -> None:
        await self.stage.commit(decide, self.logged.mission.player)

    def _wake_streams(self) -> None:
        if self.is_awaited:
            self.is_awaited = False
            self.stage.wake(self.id)


async def read_logged(stage: Stage[Rulebook], mission_id: str) -> Logged:
    return await stage.reader().look(lambda state, _: find(state, mission_id, None))


def _read(
    logged: Logged, files: dict[str, str] | None, saved: bytes | None
) -> tuple[engine.KingdomRules, engine.Game]:
    if files is None or saved is None:
        raise engine.UnreadableSave("it or its rules are missing")
    try:
        rules = engine.load_rules(files)
    except RulesError as error:
        raise engine.UnreadableSave(f"its rules cannot be read: {error}") from error
    game = engine.load(rules, saved)
    # To play on from any other would overdraw the ledger, or strand gold in it.
    if (game.tick, game.balances) != (logged.mission.tick, logged.balances):
        raise engine.UnreadableSave("it is not the one that the log's last checkpoint describes")
    return rules, game
