"""The kingdom: missions that run in real time, with every coin posted to the ledger."""

from typing import get_args

from tallyhold_contracts.kingdom import (
    FollowMission,
    GetLevel,
    GetMap,
    GetMission,
    GiveOrder,
    ListLevels,
    ListMissions,
    StartMission,
    StepMission,
)
from tallyhold_core.service import Service
from tallyhold_kingdom.engine import LEVEL_FILE
from tallyhold_kingdom.missions import admission, orders, posting, reading, state
from tallyhold_kingdom.missions.gauges import GAUGES
from tallyhold_kingdom.missions.rulebook import DEFAULT_FILES, load_rulebook
from tallyhold_kingdom.missions.theatre import Theatre

SERVICE = Service(
    name="kingdom",
    entities=[state.MISSION, state.UNFINISHED, state.RUNNING, state.POSTINGS, state.UNSENT, state.RULES_KEPT],
    events=get_args(state.KingdomEvent),
    evolve=state.evolve,
    load_rules=load_rulebook,
    default_rules=DEFAULT_FILES,
    may_add_file=LEVEL_FILE.fullmatch,
    live=Theatre,
    needs=["ledger", "players"],
)

SERVICE.command(StartMission, admission.start, finish=orders.finish_start)
SERVICE.command(GiveOrder, orders.give_order, finish=orders.finish_order)
SERVICE.command(StepMission, orders.step, finish=orders.finish_step)
SERVICE.timer(state.POSTINGS, posting.post_next)
SERVICE.account_for(posting.ACCOUNTS, state.POSTINGS, posting.holdings)
SERVICE.measure(GAUGES)

SERVICE.query(ListLevels, reading.list_levels)
SERVICE.view(GetLevel, reading.get_level)
SERVICE.query(ListMissions, reading.list_missions)
SERVICE.query(GetMission, reading.get_mission)
SERVICE.query(GetMap, reading.get_map)
SERVICE.query(FollowMission, reading.follow_mission)
