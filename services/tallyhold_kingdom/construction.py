"""The orders that give the crew work, or take it back (KIN-2, KIN-24, KIN-28)."""

from tallyhold_contracts.kingdom_game import Build, CancelWork, Demolish, Point, Upgrade
from tallyhold_contracts.refusals import Invalid, Refusal
from tallyhold_kingdom import buildings, fog, gold, lookup, news
from tallyhold_kingdom.entities import Building, Work
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.ground import distance, door_of, square, within
from tallyhold_kingdom.settings import BuildingKind


def price_of_next(kind: BuildingKind, standing: int) -> int:
    return kind.prices[0] + kind.price_step * standing


def lair_distance(game: Game, radius: int) -> int:
    return game.rules.crew.lair_tiles + 2 * radius


def upgrade_price(game: Game, building: Building) -> int | None:
    """None at the top level, and while the crew is building or upgrading it."""
    prices = game.rules.buildings[building.kind].prices
    return None if _paid_work(game, building) or building.level >= len(prices) else prices[building.level]


def build(game: Game, order: Build) -> int:
    kind = lookup.named(game.rules.buildings, order.building_type, "building")
    if order.building_type == "castle":
        raise Invalid("A kingdom has one castle.")
    if game.castle.level < kind.castle_level:
        detail = f"A {lookup.spoken(order.building_type)} needs a level {kind.castle_level} castle."
        raise Refusal("castle_level_too_low", detail, level=game.castle.level, needed=kind.castle_level)
    if len(game.buildings) >= (limit := game.rules.limits.buildings):
        raise Refusal("limit_reached", f"A kingdom holds at most {limit} buildings.", limit=limit)
    _check_ground(game, order.at, kind.radius, has_door=order.building_type != "wall")
    if kind.castle_distance:
        _check_trade_route(game, order.at, kind)
    price = price_of_next(kind, game.count_buildings()[order.building_type])
    gold.spend(game, "construction", price)
    site = buildings.lay_site(game, order.building_type, order.at)
    game.works[site.id] = Work("building", kind.work_ticks, price)
    return site.id


def upgrade(game: Game, order: Upgrade) -> None:
    building = lookup.finished_building(game, order.building)
    if _paid_work(game, building):
        raise Refusal("work_under_way", "The crew is already upgrading that building.")
    if (price := upgrade_price(game, building)) is None:
        raise Refusal("top_level", "That building is at its top level.", level=building.level)
    gold.spend(game, "construction", price)
    game.works[building.id] = Work("upgrading", game.rules.buildings[building.kind].work_ticks, price)


def cancel_work(game: Game, order: CancelWork) -> None:
    building = lookup.by_id(game.buildings, order.building, "building")
    if not _paid_work(game, building):
        raise Refusal("no_work", "The crew is neither building nor upgrading that.")
    _refund_work(game, building)
    if building.level:
        buildings.ask_for_repair(game, building)
    else:
        buildings.take_down(game, building)


def demolish(game: Game, order: Demolish) -> None:
    building = lookup.by_id(game.buildings, order.building, "building")
    if building.id == CASTLE_ID:
        raise Refusal("castle_must_stand", "The castle cannot be demolished.")
    _refund_work(game, building)
    refund = building.paid * game.rules.crew.demolish_percent // 100
    gold.move(game, "demolition", gold.WORLD, gold.TREASURY, refund)
    news.tell(game, "demolished", building, refund, building.kind)
    buildings.take_down(game, building)


def _paid_work(game: Game, building: Building) -> bool:
    return building.id in game.works and game.works[building.id].task != "repairing"


def _refund_work(game: Game, building: Building) -> None:
    if work := game.works.pop(building.id, None):
        refund = work.paid * game.rules.crew.cancel_percent // 100
        gold.move(game, "demolition", gold.WORLD, gold.TREASURY, refund)


def _check_ground(game: Game, at: Point, radius: int, *, has_door: bool) -> None:
    covered = list(square(*at, radius))
    tiles = [*covered, door_of(*at, radius)] if has_door else covered
    lookup.require_on_map(game, *tiles)
    # Before any check of what is there, which would tell of it.
    if not all(fog.is_seen(game, *tile) for tile in tiles):
        raise Refusal("ground_unseen", "Nobody has explored that ground.")
    if not all(game.ground.is_open(*tile) for tile in tiles):
        raise Refusal("ground_taken", "Something is in the way of the building or its door.")
    if any(other.kind != "wall" and other.door in covered for other in game.buildings.values()):
        raise Refusal("ground_taken", "That would block another building's door.")
    clearance = lair_distance(game, radius)
    if any(fog.is_seen(game, *lair.at) and within(lair.at, at, clearance) for lair in game.lairs.values()):
        raise Refusal("ground_taken", "That is too close to a lair.")


def _check_trade_route(game: Game, at: Point, kind: BuildingKind) -> None:
    if (tiles := distance(at, game.castle.at)) < kind.castle_distance:
        detail = f"It must be at least {kind.castle_distance} tiles from the castle, and that is {tiles}."
        raise Refusal("too_close", detail, distance=tiles, needed=kind.castle_distance)
    ground = game.ground
    # Only explored ground counts, or the answer would tell of fords and passes that nobody has seen.
    known = ground.open_bits & ground.rows_as_bits(game.explored) & ~ground.square_bits(*at, kind.radius)
    if not ground.flood(game.castle.door, known) >> ground.index(*door_of(*at, kind.radius)) & 1:
        raise Refusal("unreachable", "No way is known from the castle to that ground.")
