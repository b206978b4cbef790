"""The bot ruler's picture of the kingdom, made only of what a client is told."""

from collections import deque
from functools import cached_property
from math import dist

from tallyhold_contracts.kingdom_game import (
    BuildingOffer,
    Changes,
    Condition,
    ConditionKind,
    EntityView,
    MapView,
    Point,
)

_LAIR_BERTH_TILES = 16


def updated(view: MapView, changes: Changes) -> MapView:
    """What a client does with each frame of the stream."""
    tiles = list(view.tiles)
    for run in changes.revealed:
        x, y = run.at
        tiles[y] = tiles[y][:x] + run.tiles + tiles[y][x + len(run.tiles) :]
    entities = {entity.id: entity for entity in [*view.entities, *changes.entities]}
    for entity_id, at in changes.moved.items():
        entities[entity_id] = entities[entity_id].model_copy(update={"at": at})
    for entity_id in changes.gone:
        del entities[entity_id]
    return view.model_copy(
        update={
            "tick": changes.tick,
            "tiles": tiles,
            "entities": list(entities.values()),
            "gold": changes.gold or view.gold,
            "crown": changes.crown or view.crown,
            "objective": changes.objective or view.objective,
            "optional_goals": changes.optional_goals or view.optional_goals,
            "outcome": changes.outcome,
        }
    )


class Realm:
    def __init__(self, view: MapView, plan: int = 0) -> None:
        self.view = view
        self._plan = plan
        self._by_category: dict[str, list[EntityView]] = {}
        for entity in sorted(view.entities, key=lambda entity: int(entity.id)):
            self._by_category.setdefault(entity.category, []).append(entity)
        self.castle = self.buildings("castle")[0]

    @cached_property
    def unmet(self) -> dict[ConditionKind, Condition]:
        """What the objective still asks for, with the plan that is being followed."""
        objective, plans = self.view.objective, self.view.objective.plans
        conditions = objective.conditions + (plans[self._plan].conditions if plans else [])
        return {condition.kind: condition for condition in conditions if not condition.met}

    def all(self, category: str) -> list[EntityView]:
        return self._by_category.get(category, [])

    def buildings(self, kind: str) -> list[EntityView]:
        return [building for building in self.all("building") if building.kind == kind]

    def tile(self, x: int, y: int) -> str:
        return self.view.tiles[y][x] if 0 <= x < self.view.width and 0 <= y < self.view.height else "^"

    def site_for(self, offer: BuildingOffer, near: Point) -> Point | None:
        """Off the roads, away from lairs, and with a lane round it so that the town never shuts itself in."""
        radius, lairs = offer.size // 2, self.all("lair")
        lanes = {tile for each in self.all("building") for tile in _square(each.at, each.size // 2 + 1)}
        for at in sorted(self._walkable, key=lambda at: dist(at, near)):
            if (
                dist(at, self.castle.at) >= offer.castle_distance
                and all(dist(at, lair.at) > _LAIR_BERTH_TILES for lair in lairs)
                and all(self.tile(*tile) == "." and tile not in lanes for tile in _square(at, radius))
                and all(tile in self._walkable for tile in _square(at, radius + 1))
            ):
                return at
        return None

    def far_road(self, tiles: int) -> Point | None:
        """The first stretch of road that is this far from the castle."""
        roads = (at for at in self._walkable if self.tile(*at) == "=")
        return next((at for at in roads if dist(at, self.castle.at) >= tiles), None)

    def frontier(self) -> Point | None:
        """Where to explore next: the end of the longest known road, or the widest view of unseen ground."""
        unseen = self._tiles_of("?")
        edge = [at for at in self._walkable if not unseen.isdisjoint(_beside(*at))]
        if road_ends := [at for at in edge if self.tile(*at) == "="]:
            return road_ends[-1]
        return max(edge[::4], key=lambda at: len(unseen.intersection(_square(at, 6))), default=None)

    def _tiles_of(self, signs: str) -> set[Point]:
        rows = enumerate(self.view.tiles)
        return {(x, y) for y, row in rows for x, tile in enumerate(row) if tile in signs}

    @cached_property
    def _walkable(self) -> dict[Point, None]:
        """The explored ground that has a way to the castle, the shortest walk first."""
        built = {tile for each in self.all("building") for tile in _square(each.at, each.size // 2)}
        door = self.castle.at[0], self.castle.at[1] + self.castle.size // 2 + 1
        found: dict[Point, None] = {door: None}
        queue, free = deque(found), self._tiles_of(".=") - built - {door}
        while queue:
            for at in _beside(*queue.popleft()):
                if at in free:
                    free.remove(at)
                    found[at] = None
                    queue.append(at)
        return found


def _beside(x: int, y: int) -> tuple[Point, ...]:
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def _square(at: Point, radius: int) -> list[Point]:
    span = range(-radius, radius + 1)
    return [(at[0] + dx, at[1] + dy) for dy in span for dx in span]
