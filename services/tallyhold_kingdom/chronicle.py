"""The mission's news: which facts are worth an entry, and which entries are kept (MIS-12, MIS-13)."""

from typing import NamedTuple, get_args

from tallyhold_contracts.kingdom_game import CueKind, Importance, Topic
from tallyhold_kingdom import names
from tallyhold_kingdom.entities import Entity, Entry, Monster, Unit
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.lookup import spoken

MAX_ENTRIES = 60

_RANKS = {importance: rank for rank, importance in enumerate(get_args(Importance))}


class Headline(NamedTuple):
    importance: Importance
    topic: Topic
    text: str


# A text may hold the subject's {name} and {kind}, and the fact's {amount} and {detail}.
_HEADLINES = {
    "lair_sighted": Headline("major", "threats", "Sighted: {kind}."),
    "lair_razed": Headline("major", "threats", "The {kind} is razed."),
    "raid_gathering": Headline("minor", "threats", "The {kind} is gathering a raid."),
    "raid_leaving": Headline("minor", "threats", "Raiders have left the {kind}."),
    "raid_heard": Headline("minor", "threats", "Horns sound from beyond the known land. A raid is coming."),
    "boss_sighted": Headline("major", "threats", "{name} has been sighted."),
    "boss_tactic": Headline("major", "threats", "{name} changes tactics: {detail}."),
    "boss_slain": Headline("major", "threats", "{name} is slain."),
    "troop": Headline("major", "threats", "On the march toward the castle: {detail}."),
    "hero_lost": Headline("major", "heroes", "{name} the {kind} has fallen."),
    "hero_unhappy": Headline("minor", "heroes", "{name} the {kind} is thinking of leaving."),
    "hero_left": Headline("major", "heroes", "{name} the {kind} has left the kingdom."),
    "hero_turned": Headline("major", "heroes", "{name} has turned on the kingdom."),
    "caravan_sheltering": Headline("minor", "gold", "A caravan has met monsters, and runs for shelter."),
    "caravan_attacked": Headline("major", "gold", "A caravan is under attack."),
    "caravan_lost": Headline("major", "gold", "A caravan is lost."),
    "collector_lost": Headline("major", "gold", "A collector was killed, carrying {amount} gold."),
    "theft": Headline("major", "gold", "A {kind} stole {amount} gold from the treasury."),
    "till_overflowed": Headline("minor", "gold", "The {kind}'s till is full, and gold is being lost."),
    "windfall": Headline("minor", "gold", "{amount} gold for the treasury: {detail}."),
    "tax_change": Headline("minor", "gold", "The crown's share is {amount}% for a while: {detail}."),
    "relief": Headline("minor", "gold", "The treasury was given {amount} gold toward a guild."),
    "building_lost": Headline("major", "crown", "Destroyed: {kind}."),
    "researched": Headline("minor", "crown", "Research is done: {detail}."),
    "discovery": Headline("major", "crown", "Discovered: a {kind}. See the optional goals."),
    "discovery_won": Headline("major", "crown", "The {kind} is won, and {amount} gold with it."),
    "discovery_lost": Headline("major", "crown", "Nobody reached the {kind} in time."),
}
_TIP = Headline("tip", "crown", "")
_DEATHS = {"hero": "hero_lost", "collector": "collector_lost", "caravan": "caravan_lost"}


def note(game: Game, fact: CueKind, subject: Entity | None, amount: int, detail: str) -> None:
    """Most facts are no news."""
    kind: str = fact
    if fact == "death" and subject:
        is_boss = isinstance(subject, Monster) and game.is_boss(subject)
        kind = "boss_slain" if is_boss else _DEATHS.get(subject.category, "")
    elif fact == "event":
        kind, amount = _of_event(game, detail)
    elif fact in ("raid_gathering", "raid_leaving") and not subject:
        kind = "raid_heard" if fact == "raid_gathering" else ""
    if headline := _HEADLINES.get(kind):
        named = {"name": names.name_of(subject), "kind": spoken(subject.kind)} if subject else {}
        text = headline.text.format(amount=amount, detail=spoken(detail), **named)
        write(game, kind, _matter(kind, subject, detail), headline._replace(text=text), subject)


def give_tips(game: Game) -> None:
    for number, tip in enumerate(game.level.tips):
        if tip.tick == game.tick:
            write(game, "tip", number, _TIP._replace(topic=tip.topic, text=tip.text), None)


def write(game: Game, kind: str, matter: int | str, headline: Headline, subject: Entity | None) -> None:
    """News of the same kind and matter is one entry."""
    entries, key = game.chronicle, f"{kind}:{matter}"
    game.edition += 1
    earlier = entries.pop(key, None)
    entries[key] = Entry(
        id=earlier.id if earlier else game.edition,
        edition=game.edition,
        tick=game.tick,
        kind=kind,
        importance=headline.importance,
        topic=headline.topic,
        text=headline.text,
        subject=names.mention(subject) if subject else None,
        count=earlier.count + 1 if earlier else 1,
    )
    if len(entries) > MAX_ENTRIES:
        del entries[min(entries, key=lambda each: _RANKS[entries[each].importance])]


def _of_event(game: Game, name: str) -> tuple[str, int]:
    event = game.rules.events[name]
    if event.troop:
        return "troop", 0
    return ("windfall", event.gold) if event.tax_percent is None else ("tax_change", event.tax_percent)


def _matter(kind: str, subject: Entity | None, detail: str) -> int | str:
    """Carriers come and go, so news of them is news of their home. Walls and thieves would be a flood."""
    if subject is None:
        return detail
    if isinstance(subject, Unit) and subject.category in ("collector", "caravan"):
        return subject.home
    return subject.kind if subject.kind == "wall" or kind == "theft" else subject.id
