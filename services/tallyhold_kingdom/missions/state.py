"""What the kingdom remembers of its missions, and how each event changes it."""

import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, assert_never

from tallyhold_contracts.kingdom import (
    CheckpointMade,
    Ending,
    LevelStats,
    Mission,
    MissionEnded,
    MissionPaused,
    MissionRestarted,
    MissionResumed,
    MissionStarted,
    OrderGiven,
    PostingBegan,
    PostingEnded,
    SettlementOwed,
    SettlementPaid,
)
from tallyhold_contracts.kingdom_game import GoldSummary
from tallyhold_core.service import Draft, Entity, Index, Record, Row
from tallyhold_core.times import to_micros

KingdomEvent = (
    MissionStarted
    | OrderGiven
    | MissionPaused
    | MissionResumed
    | MissionRestarted
    | MissionEnded
    | CheckpointMade
    | PostingBegan
    | PostingEnded
    | SettlementOwed
    | SettlementPaid
)

PARTITION = "partition"
"""The key of an entity that each partition has one of."""
NO_GOLD = GoldSummary(treasury=0, tills=0, collectors=0, bounties=0, heroes=0, owed_by_caravans=0)


class Logged(NamedTuple):
    """A mission as its log has it: its last checkpoint, and the orders given since."""

    mission: Mission
    position: int
    rules: str
    balances: dict[str, int]
    checkpoints: int = 0
    orders: tuple[OrderGiven, ...] = ()

    @property
    def is_running(self) -> bool:
        return self.mission.status == "running"

    @property
    def is_over(self) -> bool:
        return self.mission.status not in ("running", "paused")


class Postings(NamedTuple):
    """How far the ledger has come. It counts only the checkpoints in which gold moved."""

    mission: str
    balances: dict[str, int]
    """After the last one that was sent."""
    logged: int = 0
    sent: int = 0
    posted: int = 0
    due: datetime | None = None

    @property
    def backlog(self) -> int:
        return self.logged - self.posted


class FirstWin(NamedTuple):
    """The play that earned a player the settlement of one level and difficulty."""

    mission: str
    restarts: int
    coins: int
    due: datetime | None
    is_paid: bool = False


class Totals(NamedTuple):
    unfinished: int
    levels: dict[str, LevelStats]


class _Compressed(Record[bytes]):
    def __init__(self, name: str) -> None:
        super().__init__(name, bytes)
        self.encode = partial(zlib.compress, level=1)
        self.decode = zlib.decompress


BY_PLAYER: Index[Mission] = Index("missions_by_player", Mission)
LIVE: Index[str] = Index("live_missions", str)
"""The ids of the unfinished, by `place_of`. A checkpoint changes no such row."""


def place_of(mission: Mission) -> tuple[int, str]:
    """An order that all partitions share, as their positions are not."""
    return to_micros(mission.started_at), mission.id


def _mission_rows(_id: str, logged: Logged | None) -> Iterator[Row]:
    if logged:
        mission = logged.mission
        yield BY_PLAYER.row((mission.player, logged.position), mission)
        if not logged.is_over:
            yield LIVE.row(place_of(mission), mission.id)


MISSION: Entity[Logged | None] = Entity("mission", Logged | None, blank=None, rows=_mission_rows)
UNFINISHED: Entity[tuple[str, ...]] = Entity("unfinished", tuple[str, ...], blank=())
"""Ids, by player."""
RUNNING: Entity[tuple[str, ...]] = Entity("running", tuple[str, ...], blank=())
"""The ids of all that a restart resumes."""
POSTINGS: Entity[Postings] = Entity("postings", Postings, blank=Postings("", {}), due=lambda it: it.due)
UNSENT: Entity[CheckpointMade | None] = Entity("unsent", CheckpointMade | None, blank=None)
"""By mission and number. One each, so that a backlog waits on disk."""
FIRST_WIN: Entity[FirstWin | None] = Entity(
    "first_win", FirstWin | None, blank=None, due=lambda it: it.due if it else None
)
"""By player, level and difficulty."""
TOTALS: Entity[Totals] = Entity("totals", Totals, blank=Totals(0, {}))
RULES_KEPT: Entity[bool] = Entity("rules_kept", bool, blank=False)
"""Whether `RULE_FILES` has a digest."""

SAVED_GAME = _Compressed("saved_game")
"""By mission. It is no cache: another release of the engine could not work it out from the orders."""
RULE_FILES: Record[dict[str, str]] = Record("rule_files", dict[str, str])


def evolve(draft: Draft, event: KingdomEvent) -> None:
    match event:
        case MissionStarted():
            _start(draft, event)
        case OrderGiven():
            logged = _logged(draft, event.mission)
            draft[MISSION, event.mission] = logged._replace(orders=(*logged.orders, event))
        case MissionPaused():
            _change(draft, event.mission, status="paused", pause_reason=event.reason)
        case MissionResumed():
            _change(draft, event.mission, status="running", pause_reason=None)
        case MissionRestarted():
            _restart(draft, _logged(draft, event.mission))
        case MissionEnded():
            _end(draft, event)
        case SettlementOwed(coins=0):  # A later win can still have one.
            draft[FIRST_WIN, first_win_key(_logged(draft, event.mission).mission)] = None
        case SettlementOwed():
            _settle(draft, event.mission, coins=event.coins, due=None)
        case SettlementPaid():
            _settle(draft, event.mission, is_paid=True)
        case CheckpointMade():
            _take_checkpoint(draft, event)
        case PostingBegan():
            _send(draft, draft[POSTINGS, event.mission])
        case PostingEnded():
            postings = draft[POSTINGS, event.mission]
            _schedule(draft, postings._replace(posted=postings.sent))
        case _:
            assert_never(event)


def started(event: MissionStarted, at: datetime) -> Mission:
    """Before its first checkpoint, which is in the same commit."""
    return Mission(
        id=event.mission,
        player=event.player,
        level=event.level,
        difficulty=event.difficulty,
        started_at=at,
        seed_given=event.given_seed is not None,
        restarts=0,
        status="paused" if event.paused else "running",
        pause_reason="asked" if event.paused else None,
        tick=0,
        state_hash="",
        gold=NO_GOLD,
    )


def as_of(mission: Mission, checkpoint: CheckpointMade) -> Mission:
    return mission.model_copy(
        update={"tick": checkpoint.tick, "state_hash": checkpoint.state_hash, "gold": checkpoint.gold}
    )


def first_win_key(mission: Mission) -> tuple[str, str, str]:
    return mission.player, mission.level, mission.difficulty


def _start(draft: Draft, event: MissionStarted) -> None:
    draft[MISSION, event.mission] = Logged(started(event, draft.at), draft.position, event.rules, {})
    draft[POSTINGS, event.mission] = Postings(event.mission, {})
    _open(draft, event.player, event.mission)
    draft[RULES_KEPT, event.rules] = True
    if not event.paused:
        draft[RUNNING, PARTITION] += (event.mission,)


def _open(draft: Draft, player: str, mission_id: str) -> None:
    draft[UNFINISHED, player] += (mission_id,)
    totals = draft[TOTALS, PARTITION]
    draft[TOTALS, PARTITION] = totals._replace(unfinished=totals.unfinished + 1)


def _restart(draft: Draft, logged: Logged) -> None:
    mission = logged.mission
    _change(draft, mission.id, restarts=mission.restarts + 1)
    if logged.is_over:
        _change(draft, mission.id, status="paused", pause_reason="asked")
        _open(draft, mission.player, mission.id)


def _end(draft: Draft, event: MissionEnded) -> None:
    mission = _logged(draft, event.mission).mission
    _change(draft, mission.id, status=event.status, pause_reason=None)
    draft[UNFINISHED, event.player] = _without(draft[UNFINISHED, event.player], mission.id)
    _count_end(draft, mission, event.status)
    key = first_win_key(mission)
    if event.settlement_coins and not mission.seed_given and draft[FIRST_WIN, key] is None:
        draft[FIRST_WIN, key] = FirstWin(mission.id, mission.restarts, event.settlement_coins, draft.at)


def _count_end(draft: Draft, mission: Mission, status: Ending) -> None:
    totals, key = draft[TOTALS, PARTITION], f"{mission.level} {mission.difficulty}"
    stats = totals.levels.get(key) or LevelStats(
        level=mission.level, difficulty=mission.difficulty, won=0, lost=0, abandoned=0
    )
    counted = stats.model_copy(update={status: getattr(stats, status) + 1})
    draft[TOTALS, PARTITION] = Totals(totals.unfinished - 1, totals.levels | {key: counted})


def _settle(draft: Draft, mission_id: str, **fields: Any) -> None:
    key = first_win_key(_logged(draft, mission_id).mission)
    if (win := draft[FIRST_WIN, key]) is None:
        raise LookupError(f"mission {mission_id} earned no settlement")
    draft[FIRST_WIN, key] = win._replace(**fields)


def _change(draft: Draft, mission_id: str, **fields: Any) -> None:
    before = _logged(draft, mission_id)
    draft[MISSION, mission_id] = after = before._replace(mission=before.mission.model_copy(update=fields))
    if after.is_running != before.is_running:
        others = _without(draft[RUNNING, PARTITION], mission_id)
        draft[RUNNING, PARTITION] = (*others, mission_id) if after.is_running else others


def _take_checkpoint(draft: Draft, event: CheckpointMade) -> None:
    logged = _logged(draft, event.mission)
    draft[MISSION, event.mission] = logged._replace(
        mission=as_of(logged.mission, event),
        balances=event.balances,
        checkpoints=logged.checkpoints + 1,
        orders=(),
    )
    if event.moves:
        postings = draft[POSTINGS, event.mission]
        draft[UNSENT, (event.mission, postings.logged + 1)] = event
        _schedule(draft, postings._replace(logged=postings.logged + 1))


def _schedule(draft: Draft, postings: Postings) -> None:
    """One at a time, since a later one that overtook an earlier could overdraw."""
    may_send = postings.logged > postings.sent == postings.posted
    draft[POSTINGS, postings.mission] = postings._replace(due=postings.due or draft.at if may_send else None)


def _send(draft: Draft, postings: Postings) -> None:
    key = postings.mission, postings.sent + 1
    if (checkpoint := draft[UNSENT, key]) is None:
        raise LookupError(f"mission {postings.mission} has no checkpoint to post")
    draft[UNSENT, key] = None
    _schedule(draft, postings._replace(sent=postings.sent + 1, balances=checkpoint.balances))


def _logged(draft: Draft, mission_id: str) -> Logged:
    if (logged := draft[MISSION, mission_id]) is None:
        raise LookupError(f"mission {mission_id} was never started")
    return logged


def _without(ids: tuple[str, ...], mission_id: str) -> tuple[str, ...]:
    return tuple(each for each in ids if each != mission_id)
