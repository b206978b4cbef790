"""Starting a mission, and who may see one."""

from tallyhold_contracts.kingdom import MAX_UNFINISHED, MissionStarted, StartMission
from tallyhold_contracts.refusals import Forbidden, NotFound, Refusal, Unavailable
from tallyhold_core.service import Context, Decision, State
from tallyhold_kingdom import engine
from tallyhold_kingdom.missions.checkpoints import Checkpoint
from tallyhold_kingdom.missions.rulebook import GOLD, Rulebook
from tallyhold_kingdom.missions.state import (
    MISSION,
    PARTITION,
    RULE_FILES,
    RULES_KEPT,
    RUNNING,
    UNFINISHED,
    Logged,
    as_of,
    started,
)

MAX_RUNNING = 1000
"""In one partition. Each is in memory."""


def start(state: State, command: StartMission, context: Context[Rulebook]) -> Decision:
    rulebook = context.rules
    if command.seed is not None and context.actor.role == "player":
        raise Forbidden("Only a key may choose a mission's seed.")
    if not rulebook.has_gold:
        raise Refusal("no_gold_currency", f"Missions need the currency {GOLD}, which world.toml lacks.")
    require_room_for(state, context.player)
    if not command.paused:
        require_room_to_run(state)
    rules_are_kept = state[RULES_KEPT, rulebook.rules.digest]

    event = MissionStarted(
        mission=context.new_id(beside=context.player),
        player=context.player,
        level=command.level,
        difficulty=command.difficulty,
        rules=rulebook.rules.digest,
        given_seed=command.seed,
        paused=command.paused,
    )
    seed = draw_seed(context, event.mission) if command.seed is None else command.seed
    game = engine.new_game(rulebook.rules, command.level, command.difficulty, seed)
    checkpoint = Checkpoint.take(event.mission, game)
    decision = checkpoint.decision([event], as_of(started(event, context.now), checkpoint.event))
    if not rules_are_kept:
        decision.keep = [*decision.keep, (RULE_FILES, rulebook.rules.digest, rulebook.rules.files)]
    return decision


def draw_seed(context: Context[Rulebook], occasion: str) -> int:
    return context.draw(f"mission {occasion}").getrandbits(64)


def require_room_for(state: State, player: str) -> None:
    if len(state[UNFINISHED, player]) >= MAX_UNFINISHED:
        detail = f"You have {MAX_UNFINISHED} unfinished missions. Finish or abandon one first."
        raise Refusal("too_many_missions", detail, limit=MAX_UNFINISHED)


def require_room_to_run(state: State) -> None:
    if len(state[RUNNING, PARTITION]) >= MAX_RUNNING:
        raise Unavailable("This server is running as many missions as it can.")


def find(state: State, mission_id: str, player: str | None) -> Logged:
    """Another player's mission looks like none. With no `player`, any is found."""
    logged = state[MISSION, mission_id]
    if logged is None or player not in (None, logged.mission.player):
        raise NotFound("There is no mission with that id.")
    return logged


def require_unfinished(logged: Logged) -> None:
    if logged.is_over:
        raise Refusal("mission_over", "The mission has ended.", mission_status=logged.mission.status)
