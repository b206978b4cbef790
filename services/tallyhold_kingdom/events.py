"""Windfalls, changes of the crown's share, and troops, by script or by chance (KIN-4, KIN-19)."""

from itertools import cycle, islice

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom import gold, monsters, news
from tallyhold_kingdom.game import Game


def happen(game: Game) -> None:
    if game.tax_event and game.tick >= game.tax_event_until:
        news.announce(game, "event_ended", detail=game.tax_event)
        game.tax_event = None
    for scripted in game.level.script:
        if scripted.tick == game.tick:
            begin(game, scripted.event, scripted.at, game.hardship.wave_percent)
    if game.tick >= game.random_event_tick and game.level.random_events.events:
        begin(game, game.chance.pick(game.level.random_events.events))
        draw_next(game)


def draw_next(game: Game) -> None:
    every_ticks = game.level.random_events.every_ticks
    game.random_event_tick = game.tick + every_ticks // 2 + game.chance.between(0, every_ticks)


def begin(game: Game, name: str, at: Point | None = None, troop_percent: int = 100) -> None:
    event = game.rules.events[name]
    gold.move(game, "windfalls", gold.WORLD, gold.TREASURY, event.gold)
    if event.tax_percent is not None:
        game.tax_event, game.tax_event_until = name, game.tick + event.ticks
    if event.troop and (at := at or monsters.arrival_spot(game)):
        size = max(1, len(event.troop) * troop_percent // 100)
        monsters.march(game, islice(cycle(event.troop), size), at)
    news.announce(game, "event", event.gold, name)
