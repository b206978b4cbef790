"""The chronicle, as a client is told it (MIS-12)."""

from itertools import takewhile

from tallyhold_contracts.kingdom_game import ChronicleEntry
from tallyhold_contracts.kingdom_views import Chronicle
from tallyhold_kingdom import names
from tallyhold_kingdom.entities import Entry
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.views import briefing


def chronicle(game: Game) -> Chronicle:
    text = briefing.in_short(game.rules, game.level)
    pinned = Entry(
        id=0, edition=0, tick=0, kind="briefing", importance="major", topic="crown", text=text, subject=None
    )
    return Chronicle(tick=game.tick, pinned=_told(game, pinned), entries=since(game, 0))


def since(game: Game, edition: int) -> list[ChronicleEntry]:
    """Those made or raised after that edition, the latest first."""
    fresh = takewhile(lambda entry: entry.edition > edition, reversed(game.chronicle.values()))
    return [_told(game, entry) for entry in fresh]


def _told(game: Game, entry: Entry) -> ChronicleEntry:
    return ChronicleEntry(
        id=str(entry.id),
        tick=entry.tick,
        at=entry.subject.at if entry.subject else game.level.castle,
        importance=entry.importance,
        topic=entry.topic,
        kind=entry.kind,
        text=entry.text,
        subject=names.ref(entry.subject) if entry.subject else None,
        count=entry.count,
    )
