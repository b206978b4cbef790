"""Has the bot ruler play a mission through the public API, as any client would."""

from contextlib import suppress

from tallyhold_client import AsyncClient, EventsMissed, NotFound, Refused
from tallyhold_contracts.kingdom import Mission
from tallyhold_contracts.kingdom_game import MapView
from tallyhold_kingdom.bots.ruler import THINK_TICKS, next_order
from tallyhold_kingdom.bots.ruler_map import updated


async def reign_by_steps(client: AsyncClient, mission_id: str, until_tick: int) -> Mission:
    """Rule a paused mission as fast as it can be played. `client` is a key's, acting for its player."""
    mission = await client.kingdom.mission(mission_id)
    while mission.status == "paused" and mission.tick < until_tick:
        await _think(client, mission_id, await client.kingdom.map(mission_id))
        mission = await client.kingdom.step(mission_id, min(THINK_TICKS, until_tick - mission.tick))
    return mission


async def reign_live(client: AsyncClient, mission_id: str) -> Mission:
    """Rule a running mission from its stream, until it is paused or ends."""
    while (start := await client.kingdom.map(mission_id)).status == "running":
        view: MapView = start
        thought_at_tick = view.tick - THINK_TICKS
        with suppress(EventsMissed):
            async with client.kingdom.follow(mission_id, after=start.last_event_id) as stream:
                async for changes in stream:
                    if changes.status != "running":
                        break
                    view = updated(view, changes)
                    if view.tick >= thought_at_tick + THINK_TICKS:
                        thought_at_tick = view.tick
                        await _think(client, mission_id, view)
    return await client.kingdom.mission(mission_id)


async def _think(client: AsyncClient, mission_id: str, view: MapView) -> None:
    if order := next_order(view):
        with suppress(Refused, NotFound):  # The game may have moved on since the view.
            await client.kingdom.order(mission_id, order)
