"""What the crown pays to learn (KIN-5)."""

from typing import Literal

from tallyhold_contracts.kingdom_game import Research
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import gold, lookup, news
from tallyhold_kingdom.game import Game


def status(game: Game, name: str) -> Literal["locked", "open", "under_way", "done"]:
    if name in game.researched:
        return "done"
    if name in game.research_ticks:
        return "under_way"
    return "open" if game.standing(game.rules.research[name].building) else "locked"


def bonus(game: Game, effect: Literal["hero_attack", "hero_defense", "tower_attack"]) -> int:
    return sum(getattr(game.rules.research[name], effect) for name in game.researched)


def begin(game: Game, order: Research) -> None:
    subject = lookup.named(game.rules.research, order.subject, "research")
    standing = status(game, order.subject)
    if standing == "locked":
        detail = f"That research needs a {lookup.spoken(subject.building)}."
        raise Refusal("building_needed", detail, building_type=subject.building)
    if standing != "open":
        raise Refusal("already_researched", "That research has been paid for.")
    gold.spend(game, "research", subject.price)
    game.research_ticks[order.subject] = game.tick + subject.ticks


def finish(game: Game) -> None:
    for name in [name for name, tick in game.research_ticks.items() if tick <= game.tick]:
        del game.research_ticks[name]
        game.researched.append(name)
        news.announce(game, "researched", detail=name)
