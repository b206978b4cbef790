"""Kingdom levels and missions. Orders are the models of `tallyhold_contracts.kingdom_game` and `.kingdom`."""

from tallyhold_client.calls import Call, get, post
from tallyhold_client.methods import Section, answered, paged, streamed
from tallyhold_client.wires import W
from tallyhold_contracts import kingdom
from tallyhold_contracts.kingdom_game import Difficulty
from tallyhold_contracts.messages import Page
from tallyhold_contracts.streams import StreamBatch

_MISSIONS = "/v1/kingdom/missions"


class Kingdom(Section[W]):
    @paged
    def levels(self, *, limit: int | None = None) -> Call[Page[kingdom.Briefing]]:
        """The levels that can be started."""
        return get("/v1/kingdom/levels", kingdom.ListLevels, limit=limit)

    @answered
    def level(self, id: str) -> Call[kingdom.Briefing]:
        """One level's briefing."""
        return get("/v1/kingdom/levels/{id}", kingdom.GetLevel, id=id)

    @answered
    def start(
        self,
        level: str,
        *,
        difficulty: Difficulty | None = None,
        paused: bool | None = None,
        seed: int | None = None,
        key: str | None = None,
    ) -> Call[kingdom.Mission]:
        """Start a mission. Only a key may give `seed`."""
        return post(
            _MISSIONS, kingdom.StartMission, key, level=level, difficulty=difficulty, paused=paused, seed=seed
        )

    @paged
    def missions(self, *, limit: int | None = None) -> Call[Page[kingdom.Mission]]:
        """The player's missions, newest first."""
        return get(_MISSIONS, kingdom.ListMissions, limit=limit)

    @answered
    def mission(self, id: str) -> Call[kingdom.Mission]:
        """One of the player's missions."""
        return get(_MISSIONS + "/{id}", kingdom.GetMission, id=id)

    @answered
    def order(
        self, id: str, order: kingdom.MissionOrder, *, key: str | None = None
    ) -> Call[kingdom.OrderTaken]:
        """Give an order. It takes effect at once, in a pause too."""
        # Its `type` is a default, and defaults are otherwise left out.
        fields = order.model_dump(exclude_none=True)
        return post(_MISSIONS + "/{id}/orders", kingdom.GiveOrder, key, id=id, order=fields)

    @answered
    def step(self, id: str, ticks: int, *, key: str | None = None) -> Call[kingdom.Mission]:
        """Play some ticks of a paused mission at once. It needs a key."""
        return post(_MISSIONS + "/{id}/steps", kingdom.StepMission, key, id=id, ticks=ticks)

    @answered
    def map(self, id: str) -> Call[kingdom.MissionMap]:
        """All that the kingdom has seen."""
        return get(_MISSIONS + "/{id}/map", kingdom.GetMap, id=id)

    @streamed
    def follow(self, id: str, *, after: str | None = None) -> Call[StreamBatch[kingdom.MissionChanges]]:
        """What changes after a map's `last_event_id`. On `EventsMissed`, get the map again."""
        return get(_MISSIONS + "/{id}/stream", kingdom.FollowMission, id=id, after=after)
