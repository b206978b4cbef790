"""Collectors carry gold from the tills to the treasury (KIN-21 to KIN-27)."""

from tallyhold_kingdom import fog, gold, news, units
from tallyhold_kingdom.entities import Building, Collector
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.ground import within

_ON_A_TRIP = ("fetching", "collecting")


def send_out(game: Game) -> None:
    if game.tick % units.GLANCE_TICKS:
        return
    free = [
        collector
        for collector in game.collectors.values()
        if collector.inside and collector.hide_until <= game.tick and not _is_threatened(game, collector)
    ]
    free.sort(key=lambda collector: collector.rested_since)
    for till in _tills_due(game) if free else ():
        if collector := _whose_trip(game, free, till):
            free.remove(collector)
            units.come_out(game, collector)
            collector.activity, collector.target, collector.wake_tick = "fetching", till.id, game.tick
        if not free:
            return


def act(game: Game) -> None:
    for collector in game.awake(game.collectors):
        if collector.inside:
            units.wait(game, collector, game.rules.collectors.hide_ticks)
            continue
        if _is_threatened(game, collector):
            collector.activity, collector.target = "fleeing", 0
        till = game.buildings.get(collector.target)
        if till and collector.activity in _ON_A_TRIP and _is_on_rounds(till):
            _fetch(game, collector, till)
        else:
            _go_home(game, collector)


def _is_threatened(game: Game, collector: Collector) -> bool:
    return fog.monster_near(game, collector, game.flee_distance) is not None


def _is_on_rounds(till: Building) -> bool:
    return till.on_rounds or till.collect_first


def _is_beset(game: Game, till: Building) -> bool:
    return fog.monster_near(game, till, game.rules.collectors.beside_tiles) is not None


def _tills_due(game: Game) -> list[Building]:
    """Those to be emptied first, and then the fullest."""
    claimed = {collector.target for collector in game.collectors.values()}
    threshold = max(1, game.threshold)
    due = [
        till
        for till in game.buildings.values()
        if till.collect_first or (till.on_rounds and game.balances.get(till.till, 0) >= threshold)
        if till.id not in claimed and not _is_beset(game, till)
    ]
    return sorted(due, key=lambda till: (not till.collect_first, -gold.held(game, till.till)))


def _whose_trip(game: Game, free: list[Collector], till: Building) -> Collector | None:
    """`free` has the longest wait first. The castle serves a distant till only if no office is near it."""

    def is_near(home: Building) -> bool:
        return within(home.at, till.at, game.rules.collectors.home_tiles) and can_reach(home)

    def can_reach(home: Building) -> bool:
        return game.ground.connects(home.door, till.at, till.radius + 1)

    for collector in free:
        if is_near(game.buildings[collector.home]):
            return collector
    from_castle = next((collector for collector in free if collector.home == CASTLE_ID), None)
    if from_castle is None or not can_reach(game.castle):
        return None
    kinds = game.rules.buildings
    offices = (home for home in game.buildings.values() if home.level and kinds[home.kind].collectors)
    return None if any(map(is_near, offices)) else from_castle


def _fetch(game: Game, collector: Collector, till: Building) -> None:
    rules = game.rules.collectors
    if collector.activity == "fetching":
        progress = units.go(game, collector, till.at, till.radius + 1, by_road=True)
        if progress == "arrived":
            collector.activity = "collecting"
            units.wait(game, collector, rules.stand_ticks)
        if progress != "blocked":
            return
    elif not _is_beset(game, till):
        amount = min(rules.load, gold.held(game, till.till))
        gold.move(game, "collection", till.till, collector.account, amount)
        collector.carries = "trade" if game.rules.buildings[till.kind].caravans else "taxes"
        till.collect_first = False
        news.tell(game, "till_emptied", till, amount)
    collector.activity, collector.target = "returning", 0


def _go_home(game: Game, collector: Collector) -> None:
    home, fled = game.buildings.get(collector.home, game.castle), collector.activity == "fleeing"
    collector.activity, collector.target = "fleeing" if fled else "returning", 0
    if units.go(game, collector, home.door, by_road=True) != "arrived":
        return
    if amount := gold.move_all(game, collector.carries, collector.account, gold.TREASURY):
        news.tell(game, "taxes_delivered", home, amount)
    if not collector.home:
        units.remove(game, collector)
        return
    units.go_in(game, collector, home)
    collector.activity, collector.rested_since = "resting", game.tick
    collector.hide_until = game.tick + (game.rules.collectors.hide_ticks if fled else 0)
