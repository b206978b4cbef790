"""The crown's workers build, upgrade and repair from one queue (KIN-2, KIN-27)."""

from tallyhold_kingdom import buildings, fog, news, units
from tallyhold_kingdom.entities import Building, Work, Worker
from tallyhold_kingdom.game import Game


def act(game: Game) -> None:
    for worker in game.awake(game.workers):
        threatened = fog.monster_near(game, worker, game.flee_distance)
        if threatened and not worker.inside:
            worker.activity, worker.target = "fleeing", 0
        if worker.activity == "fleeing" and (threatened or _can_get_home(game, worker)):
            _go_home(game, worker, game.rules.crew.hide_ticks)
        elif not threatened and (worker.target in game.works or _take_work(game, worker)):
            _work(game, worker, game.buildings[worker.target])
        elif worker.inside:
            units.wait(game, worker)
        else:
            worker.activity, worker.target = "returning", 0
            _go_home(game, worker, units.GLANCE_TICKS)


def percent_done(building: Building, work: Work) -> int:
    if work.task == "repairing":
        return building.hp * 100 // building.max_hp
    return work.done * 100 // work.ticks


def _can_get_home(game: Game, worker: Worker) -> bool:
    return bool(worker.path) or game.ground.connects(worker.at, game.buildings[worker.home].door)


def _go_home(game: Game, worker: Worker, rest_ticks: int) -> None:
    home = game.buildings[worker.home]
    if units.go(game, worker, home.door) == "arrived":
        units.go_in(game, worker, home)
        worker.activity = "resting"
        units.wait(game, worker, rest_ticks)


def _take_work(game: Game, worker: Worker) -> bool:
    """The first in the queue that has room for a worker. One that is unsafe or cut off is passed over."""
    if not game.works:
        return False
    manned = [other.target for other in game.workers.values()]
    for building_id, work in game.works.items():
        if manned.count(building_id) >= game.rules.crew.per_work:
            continue
        site = game.buildings[building_id]
        unsafe = fog.monster_near(game, site, game.flee_distance) is not None
        work.stopped = unsafe or not game.ground.connects(worker.at, site.at, site.radius + 1)
        if not work.stopped:
            worker.target = building_id
            return True
    return False


def _work(game: Game, worker: Worker, site: Building) -> None:
    rules, work = game.rules.crew, game.works[site.id]
    if worker.inside:
        units.come_out(game, worker)
    progress = units.go(game, worker, site.at, site.radius + 1, by_road=True)
    worker.activity = work.task if progress == "arrived" else "walking"
    if progress == "blocked":
        worker.target = 0
    if progress != "arrived":
        return
    units.wait(game, worker, rules.shift_ticks)
    if work.task == "repairing":
        site.heal(rules.repair_hp)
        if site.hp == site.max_hp:
            buildings.end_repair(game, site)
        return
    work.done += rules.shift_ticks
    if work.done >= work.ticks:
        del game.works[site.id]
        site.paid += work.paid
        game.score.buildings_built += work.task == "building"
        buildings.add_level(game, site)
        buildings.ask_for_repair(game, site)
        news.tell(game, "built" if site.level == 1 else "upgraded", site, detail=site.kind)
