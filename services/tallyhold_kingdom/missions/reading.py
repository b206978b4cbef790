"""What a player is shown: levels, missions, the map and its stream."""

import contextlib

from tallyhold_contracts.kingdom import (
    FollowMission,
    GetLevel,
    GetMap,
    GetMission,
    ListLevels,
    ListMissions,
    Mission,
    MissionMap,
)
from tallyhold_contracts.kingdom_story import Briefing
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound, Refusal
from tallyhold_core.service import Context, Reader, Span, State, page_of_ids
from tallyhold_kingdom import engine
from tallyhold_kingdom.missions.admission import find
from tallyhold_kingdom.missions.frames import Batch, checkpoint_id, nothing_kept
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import BY_PLAYER, Logged
from tallyhold_kingdom.missions.theatre import Theatre


async def list_levels(reader: Reader[Rulebook], query: ListLevels) -> Page[Briefing]:
    rules = await reader.look(lambda _, context: context.rules.rules)
    found = page_of_ids(reader, query, sorted(rules.levels))
    return found.page([engine.briefing(rules, level_id) for level_id in found.rows])


def get_level(state: State, query: GetLevel, context: Context[Rulebook]) -> Briefing:
    if query.id not in context.rules.rules.levels:
        raise NotFound(f"There is no level called {query.id}.")
    return engine.briefing(context.rules.rules, query.id)


async def list_missions(reader: Reader[Rulebook], query: ListMissions) -> Page[Mission]:
    """Listing them is no contact, so a menu that is left open keeps none running."""
    found = await reader.page(Span(BY_PLAYER, [(reader.player,)], descending=True), query)
    return found.page([await _brought_up_to_date(reader, mission) for mission in found.rows])


async def get_mission(reader: Reader[Rulebook], query: GetMission) -> Mission:
    logged = await own_mission(reader, query.id)
    if _is_at_rest(logged):
        return logged.mission
    async with reader.live(Theatre).visiting(query.id) as play:
        return play.view()


async def get_map(reader: Reader[Rulebook], query: GetMap) -> MissionMap:
    await own_mission(reader, query.id)
    async with reader.live(Theatre).visiting(query.id) as play:
        play.frames.catch_up(play.logged)
        return MissionMap.of_checked(
            **vars(engine.map_view(play.game)),
            status=play.logged.mission.status,
            last_event_id=play.frames.last_id,
        )


async def follow_mission(reader: Reader[Rulebook], query: FollowMission) -> Batch:
    theatre = reader.live(Theatre)
    theatre.wake_at_next_change(query.id)
    logged = await own_mission(reader, query.id)
    # A stream that is left open must not keep a paused game in memory.
    if _is_at_rest(logged) and (query.after == checkpoint_id(logged) or not theatre.has(query.id)):
        return nothing_kept(query.after, checkpoint_id(logged))
    async with theatre.visiting(query.id, streaming=True) as play:
        play.frames.catch_up(play.logged)
        return play.frames.after(query.after)


async def own_mission(reader: Reader[Rulebook], mission_id: str) -> Logged:
    return await reader.look(lambda state, context: find(state, mission_id, context.player))


def _is_at_rest(logged: Logged) -> bool:
    """Whether the log says all that there is to say, so that the game need not be loaded."""
    return not logged.is_running and not logged.orders


async def _brought_up_to_date(reader: Reader[Rulebook], mission: Mission) -> Mission:
    if mission.status == "running":
        with contextlib.suppress(Refusal):  # One that cannot be loaded must not hide the others.
            async with reader.live(Theatre).holding(mission.id) as play:
                return play.view()
    return mission
