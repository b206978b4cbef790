"""The operator's list of unfinished missions, merged from every partition. It loads no game."""

import asyncio

from tallyhold_contracts.kingdom import FindLiveMissions, ListLiveMissions, LiveMissions, Mission
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Reader, Span
from tallyhold_kingdom.missions.rulebook import Rulebook
from tallyhold_kingdom.missions.state import LIVE, MISSION, place_of


async def of_world(reader: Reader[Rulebook], query: ListLiveMissions) -> Page[Mission]:
    micros, _, last_id = (reader.place(query) or "").partition(" ")
    before = (int(micros), last_id) if micros else None
    total = await reader.look(lambda _, context: context.partition.total or 1)
    questions = (FindLiveMissions(number=n, before=before, limit=query.limit + 1) for n in range(total))
    parts = await asyncio.gather(*map(reader.ask, questions))
    found = sorted((mission for part in parts for mission in part.missions), key=place_of, reverse=True)
    if len(found) <= query.limit:
        return Page(items=found, next=None)
    shown = found[: query.limit]
    return Page(items=shown, next=reader.cursor(query, "{} {}".format(*place_of(shown[-1]))))


async def of_partition(reader: Reader[Rulebook], query: FindLiveMissions) -> LiveMissions:
    ids = await reader.scan(Span(LIVE, stop=query.before, descending=True), query.limit)
    found = await reader.look(lambda state, _: state.each(MISSION, ids))
    return LiveMissions(missions=[logged.mission for logged in found if logged])
