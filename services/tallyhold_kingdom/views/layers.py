"""Shapes to draw over the map, each rated good, watch or trouble (VIEW-7)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Literal

from tallyhold_contracts.kingdom_game import Point
from tallyhold_contracts.kingdom_views import Layer, LayerName, Rating, Shape
from tallyhold_kingdom import fog, gold, paths, shops, spells, tills
from tallyhold_kingdom.entities import Building, Entity
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.ground import Ground, within
from tallyhold_kingdom.names import name_of, ref

_WATCH_TILES = 4
"""How far beyond the range at which it does harm a monster is worth watching."""
_NEARLY_FULL_PERCENT = 75


def layer(game: Game, name: LayerName) -> Layer:
    return Layer(name=name, tick=game.tick, shapes=list(_LAYERS[name](game)))


def _supply(game: Game) -> Iterator[Shape]:
    tiles = game.rules.shops.scare_tiles
    for place in [*shops.open_for_custom(game), *game.standing("temple")]:
        yield _shape("circle", _danger(game, place, tiles), place, radius=tiles)


def _gold(game: Game) -> Iterator[Shape]:
    for till in tills.in_use(game):
        yield _shape("marker", _rate_till(game, till), till, label=str(gold.held(game, till.till)))
    for collector in game.collectors.values():
        if not collector.inside:
            # The rest of a path would tell of ground that nobody has seen.
            ahead = takewhile(lambda tile: fog.is_seen(game, *tile), reversed(collector.path))
            is_fleeing = collector.activity == "fleeing"
            rating = "trouble" if is_fleeing else _danger(game, collector, game.flee_distance)
            load = str(gold.held(game, collector.account))
            yield _shape("path", rating, collector, [collector.at, *ahead], label=load)
    kinds = game.rules.buildings
    if posts := [post for post in game.buildings.values() if post.level and kinds[post.kind].caravans]:
        ground = fog.known_ground(game)
        yield from (_route(game, ground, post) for post in posts)


def _rate_till(game: Game, till: Building) -> Rating:
    held, capacity = gold.held(game, till.till), game.rules.taxes.till_capacity
    if held >= capacity or fog.monster_near(game, till, game.rules.collectors.beside_tiles):
        return "trouble"
    is_filling = till.till_mode == "off_rounds" or held * 100 >= capacity * _NEARLY_FULL_PERCENT
    return "watch" if is_filling else "good"


def _route(game: Game, ground: Ground, post: Building) -> Shape:
    castle = game.buildings.get(CASTLE_ID)
    if (route := paths.find_route(ground, post.door, castle.door, 0) if castle else None) is None:
        return _shape("line", "trouble", post, [post.at, game.level.castle], label="No known way")
    own = [caravan for caravan in game.caravans.values() if caravan.home == post.id]
    seen = [monster.at for monster in game.monsters.values() if fog.is_seen(game, *monster.at)]
    rating: Rating = "good"
    if not own or any(caravan.activity == "sheltering" for caravan in own):
        rating = "trouble"
    elif any(within(tile, at, game.flee_distance) for at in seen for tile in route):
        rating = "watch"
    return _shape("path", rating, post, [post.door, *reversed(route)])


def _works(game: Game) -> Iterator[Shape]:
    manned = {worker.target for worker in game.workers.values()}
    for number, (site, work) in enumerate(game.works.items(), 1):
        rating: Rating = "trouble" if work.stopped else "good" if site in manned else "watch"
        yield _shape("marker", rating, game.buildings[site], label=str(number))


def _threats(game: Game) -> Iterator[Shape]:
    for lair in game.lairs.values():
        if fog.is_seen(game, *lair.at):
            yield _shape("marker", "trouble" if lair.gathering else "watch", lair, label=name_of(lair))
            if lair.gathering:
                yield _shape("line", "trouble", lair, [lair.at, game.level.castle])


def _spells(game: Game) -> Iterator[Shape]:
    circles = spells.casting_circles(game) if CASTLE_ID in game.buildings else []
    ranges = dict(circles)
    for source in game.buildings.values():
        if source.at in ranges:
            yield _shape("circle", "good", source, radius=ranges[source.at])
        if source.kind != "arcane_spire":
            continue
        if source.at in ranges:
            feeder = next(centre for centre, tiles in circles if within(source.at, centre, tiles))
            yield _shape("line", "good", source, [feeder, source.at])
        elif source.level:
            yield _shape("marker", "trouble", source, label="Not connected")
        else:
            yield _shape("marker", "watch", source, label="Not yet built")


def _danger(game: Game, place: Entity, tiles: int) -> Rating:
    if fog.monster_near(game, place, tiles):
        return "trouble"
    return "watch" if fog.monster_near(game, place, tiles + _WATCH_TILES) else "good"


def _shape(
    shape: Literal["marker", "circle", "line", "path"],
    rating: Rating,
    subject: Entity,
    points: Sequence[Point] = (),
    *,
    radius: int = 0,
    label: str = "",
) -> Shape:
    points = list(points or [subject.at])
    return Shape(shape=shape, rating=rating, points=points, radius=radius, label=label, subject=ref(subject))


_LAYERS: dict[LayerName, Callable[[Game], Iterator[Shape]]] = {
    "supply": _supply,
    "gold": _gold,
    "works": _works,
    "threats": _threats,
    "spells": _spells,
}
