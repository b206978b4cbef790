"""Records what happens, as plain facts. What the kingdom could not see is never recorded (KIN-6)."""

from tallyhold_contracts.kingdom_game import CueKind, Point
from tallyhold_kingdom import chronicle, fog
from tallyhold_kingdom.entities import Entity
from tallyhold_kingdom.game import Fact, Game


def tell(game: Game, kind: CueKind, subject: Entity, amount: int = 0, detail: str = "") -> None:
    if fog.is_seen(game, subject.x, subject.y):
        _record(game, Fact(game.tick, kind, subject.at, subject.id, subject.category, amount, detail))
        chronicle.note(game, kind, subject, amount, detail)


def announce(game: Game, kind: CueKind, amount: int = 0, detail: str = "", at: Point | None = None) -> None:
    """News that is about no one thing."""
    _record(game, Fact(game.tick, kind, at, 0, None, amount, detail))
    chronicle.note(game, kind, None, amount, detail)


def _record(game: Game, fact: Fact) -> None:
    game.facts.append(fact)
    game.fact_count += 1
