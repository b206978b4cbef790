"""The people whom a building keeps, and their replacements."""

from tallyhold_contracts.kingdom_game import Category
from tallyhold_kingdom import units
from tallyhold_kingdom.entities import Building, Caravan, Collector, Guard, Unit, Vacancy, Villager, Worker
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.settings import Body


def hire_for_level(game: Game, building: Building) -> None:
    kind = game.rules.buildings[building.kind]
    posts: dict[Category, int] = {
        "collector": kind.collectors,
        "caravan": kind.caravans,
        "worker": kind.workers,
        "guard": kind.guards,
        "villager": kind.villagers,
    }
    for category, count in posts.items():
        for _ in range(count):
            _hire(game, building, category)


def replace_later(game: Game, unit: Unit) -> None:
    if unit.home not in game.buildings:
        return
    rules = game.rules
    collector_ticks = (
        rules.collectors.replace_ticks if unit.home == CASTLE_ID else rules.collectors.office_replace_ticks
    )
    ticks = {
        "collector": collector_ticks,
        "caravan": rules.caravans.replace_ticks,
        "worker": rules.crew.replace_ticks,
        "guard": rules.guards.replace_ticks,
        "villager": rules.villagers.replace_ticks,
    }
    game.vacancies.append(Vacancy(game.tick + ticks[unit.category], unit.home, unit.category))


def fill_vacancies(game: Game) -> None:
    for vacancy in [vacancy for vacancy in game.vacancies if vacancy.tick <= game.tick]:
        game.vacancies.remove(vacancy)
        if building := game.buildings.get(vacancy.building):
            _hire(game, building, vacancy.category)


def _hire(game: Game, building: Building, category: Category) -> None:
    rules = game.rules
    roles: dict[Category, tuple[type[Unit], Body]] = {
        "collector": (Collector, rules.collectors),
        "caravan": (Caravan, rules.caravans),
        "worker": (Worker, rules.crew),
        "guard": (Guard, rules.guards),
        "villager": (Villager, rules.villagers),
    }
    cls, body = roles[category]
    home = building.id
    units.create(game, cls, category, body, building.door, home=home, inside=home, activity="resting")
