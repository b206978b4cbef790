"""A building's life: its site, its levels and its fall (KIN-2)."""

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom import fog, gold, news, staff, units
from tallyhold_kingdom.entities import Building, Caravan, Collector, Hero, Villager, Work
from tallyhold_kingdom.game import CASTLE_ID, Game


def lay_site(game: Game, kind: str, at: Point) -> Building:
    rules = game.rules.buildings[kind]
    hp = max(1, rules.hp * game.rules.crew.site_hp_percent // 100)
    site = Building(id=game.new_id(), kind=kind, x=at[0], y=at[1], radius=rules.radius, hp=hp, max_hp=hp)
    game.buildings[site.id] = site
    game.building_grid.add(site)
    game.ground.set_blocked(*at, site.radius, blocked=True)
    _clear_site(game, site)
    return site


def add_level(game: Game, building: Building) -> None:
    rules = game.rules.buildings[building.kind]
    building.level += 1
    gained = rules.hp * building.level - building.max_hp
    building.max_hp += gained
    building.hp += gained
    fog.reveal(game, building.x, building.y, rules.sight)
    staff.hire_for_level(game, building)


def ask_for_repair(game: Game, building: Building) -> None:
    if building.hp < building.max_hp and building.id not in game.works:
        game.works[building.id] = Work("repairing")


def end_repair(game: Game, building: Building) -> None:
    del game.works[building.id]
    news.tell(game, "repaired", building)


def take_down(game: Game, building: Building) -> None:
    building.hp = 0
    del game.buildings[building.id]
    game.works.pop(building.id, None)
    game.building_grid.discard(building)
    game.ground.set_blocked(building.x, building.y, building.radius, blocked=False)
    gold.move_all(game, "lost", building.till, gold.WORLD)
    gold.move_all(game, "shop_closed", building.shop, gold.WORLD)
    for unit in list(game.folk()):
        if unit.inside == building.id:
            units.come_out(game, unit)
            unit.activity, unit.wake_tick = "idle", game.tick
        if unit.home != building.id:
            continue
        if isinstance(unit, Villager | Caravan):
            game.score.caravans_lost += isinstance(unit, Caravan)
            news.tell(game, "death", unit, detail=unit.kind)
        unit.home = 0
        # A hero lives on without a guild, and a collector first takes any load to the castle.
        if not isinstance(unit, Hero | Collector):
            units.remove(game, unit)
    if building.id == CASTLE_ID:
        game.ending = "castle_fell"


def _clear_site(game: Game, site: Building) -> None:
    """Whatever was on the ground would otherwise be shut inside the walls for good."""
    ground, tiles = game.ground, 2 * site.radius
    standing = [*game.folk_grid.around(*site.at, tiles), *game.monster_grid.around(*site.at, tiles)]
    for unit in standing:
        if not ground.is_open(unit.x, unit.y):
            units.place(game, unit, *ground.nearest_open(unit.x, unit.y))
            unit.path.clear()
    for chest in game.chests.values():
        if not ground.is_open(chest.x, chest.y):
            chest.x, chest.y = ground.nearest_open(chest.x, chest.y)
