"""What a hero chooses to do when nothing is attacking, and how each errand goes (KIN-3, KIN-10, KIN-16)."""

from collections.abc import Callable

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom import (
    bounties,
    buildings,
    chests,
    combat,
    discoveries,
    fog,
    lodging,
    shops,
    units,
)
from tallyhold_kingdom.entities import Entity, Hero
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import distance

_EXPLORING_DRAWS = 6


def carry_on(game: Game, hero: Hero) -> None:
    if hero.activity == "idle":
        _choose(game, hero)
    errand = _ERRANDS.get(hero.activity)
    if errand is None or not errand(game, hero):
        hero.activity, hero.target = "idle", 0
        hero.path.clear()
        hero.wake_tick = max(hero.wake_tick, game.tick + game.rules.heroes.idle_ticks)


def hurry(game: Game, hero: Hero) -> None:
    if hero.speed_potions and hero.haste_until <= game.tick:
        hero.speed_potions -= 1
        hero.haste_until = game.tick + game.rules.shops.speed_potion_ticks


def _choose(game: Game, hero: Hero) -> None:
    rules = game.rules
    shop = shops.best_shop(game, hero)
    hero.set_out_tick = game.tick
    if shop and shops.felt_distance(game, hero, shop) <= rules.shops.stop_tiles:
        _begin(hero, "shopping", shop)
    elif hero.recovering or game.tick >= hero.sleep_tick or hero.is_below(rules.shops.drink_below_percent):
        lodging.seek(game, hero)
    elif bounty := bounties.choose(game, hero):
        _begin(hero, "questing", bounty)
        hero.destination = hero.at
        # A potion is wasted on a walk that ends before it wears off.
        if distance(hero.at, bounty.at) * hero.step_ticks >= 2 * rules.shops.speed_potion_ticks:
            hurry(game, hero)
    elif convoy := discoveries.convoy_waiting(game, hero):
        hero.activity, hero.destination = "strolling", convoy.at
    elif chest := _unclaimed_chest(game, hero):
        _begin(hero, "looting", chest)
    elif shop:
        _begin(hero, "shopping", shop)
    elif monster := _quarry(game, hero):
        _begin(hero, "hunting", monster)
    elif wall := _broken_wall(game, hero):
        _begin(hero, "mending", wall)
    else:
        _choose_a_walk(game, hero)


def _begin(hero: Hero, activity: str, target: Entity) -> None:
    hero.activity, hero.target = activity, target.id


def _unclaimed_chest(game: Game, hero: Hero) -> Entity | None:
    near = [
        chest
        for chest in game.chests.values()
        if distance(chest.at, hero.at) <= game.rules.heroes.chest_tiles
    ]
    for chest in sorted(near, key=lambda chest: distance(chest.at, hero.at)):
        claimed = any(other.target == chest.id for other in game.heroes.values())
        if not claimed and game.ground.connects(hero.at, chest.at, 1):
            return chest
    return None


def _quarry(game: Game, hero: Hero) -> Entity | None:
    """Nobody goes after a boss unpaid."""
    monster = game.monster_grid.nearest(
        hero.x,
        hero.y,
        game.rules.heroes.hunt_tiles,
        lambda monster: not monster.name and fog.is_seen(game, monster.x, monster.y),
    )
    return monster if monster and game.ground.connects(hero.at, monster.at, hero.reach) else None


def _broken_wall(game: Game, hero: Hero) -> Entity | None:
    if not game.works or not game.rules.classes[hero.kind].mends_walls:
        return None
    return game.building_grid.nearest(
        hero.x,
        hero.y,
        game.rules.heroes.mend_tiles,
        lambda wall: (
            wall.kind == "wall" and wall.hp < wall.max_hp and game.ground.connects(hero.at, wall.at, 1)
        ),
    )


def _choose_a_walk(game: Game, hero: Hero) -> None:
    """To unseen ground if the hero is so minded and a few draws find some; else anywhere near home."""
    hero_class = game.rules.classes[hero.kind]
    home = game.buildings.get(hero.home, game.castle)
    exploring = game.chance.happens(hero_class.explore_percent)
    for _ in range(_EXPLORING_DRAWS):
        spot = units.spot_near(game, home.at, hero_class.roam_tiles // (1 if exploring else 2))
        if spot and game.ground.connects(hero.at, spot):
            unseen = not fog.is_seen(game, *spot)
            hero.activity, hero.destination = "exploring" if unseen else "strolling", spot
            if unseen or not exploring:
                return


def _shop(game: Game, hero: Hero) -> bool:
    if (shop := game.buildings.get(hero.target)) is None:
        return False
    progress = units.go(game, hero, shop.door)
    if progress == "arrived":
        shops.serve(game, hero, shop)
        units.wait(game, hero, game.rules.shops.counter_ticks)
    return progress == "walking"


def _quest(game: Game, hero: Hero) -> bool:
    bounty = game.bounties[hero.target]
    quarry = bounties.quarry(game, bounty)
    if quarry and fog.is_seen(game, quarry.x, quarry.y) and combat.engage(game, hero, quarry):
        return True
    # A quarry that has slipped into the fog is tracked, or its bounty could never be won.
    goal = quarry.at if quarry else bounty.at
    reach = game.rules.bounties.explored_within_tiles
    if not game.ground.connects(hero.at, goal, reach):
        return _look_for_a_way(game, hero, goal, reach)
    progress = units.go(game, hero, goal, reach)
    if progress == "arrived" and not quarry:
        bounties.close(game, bounty, bounties.party(game, bounty))
    return progress == "walking"


def _look_for_a_way(game: Game, hero: Hero, goal: Point, reach: int) -> bool:
    """The hero finds out on foot that there is none. Each spot is beside unseen ground, and reveals it."""
    if hero.at == hero.destination:
        if (spot := fog.hopeful_spot(game, hero.at, goal, reach)) is None:
            return False
        hero.destination = spot
    return units.go(game, hero, hero.destination) != "blocked"


def _loot(game: Game, hero: Hero) -> bool:
    if (chest := game.chests.get(hero.target)) is None:
        return False
    progress = units.go(game, hero, chest.at, 1)
    if progress == "arrived":
        chests.open_chest(game, hero, chest)
    return progress == "walking"


def _hunt(game: Game, hero: Hero) -> bool:
    monster = game.monsters.get(hero.target)
    return (
        monster is not None and fog.is_seen(game, monster.x, monster.y) and combat.engage(game, hero, monster)
    )


def _mend(game: Game, hero: Hero) -> bool:
    wall = game.buildings.get(hero.target)
    if wall is None or wall.hp == wall.max_hp:
        return False
    progress = units.go(game, hero, wall.at, wall.radius + 1)
    if progress == "arrived":
        wall.heal(game.rules.heroes.mend_hp)
        units.wait(game, hero, hero.strike_ticks)
        if wall.hp == wall.max_hp and wall.id in game.works and game.works[wall.id].task == "repairing":
            buildings.end_repair(game, wall)
    return progress != "blocked"


def _walk(game: Game, hero: Hero) -> bool:
    return units.go(game, hero, hero.destination) == "walking"


# Each takes one turn of its errand, and says whether there is more to do.
_ERRANDS: dict[str, Callable[[Game, Hero], bool]] = {
    "shopping": _shop,
    "questing": _quest,
    "looting": _loot,
    "hunting": _hunt,
    "mending": _mend,
    "exploring": _walk,
    "strolling": _walk,
    "seeking_rest": lodging.walk_to_bed,
    "resting": lodging.rest,
    "camping": lodging.rest,
}
