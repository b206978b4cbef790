"""What things are called, and how news and views point at them."""

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND, Ref
from tallyhold_kingdom.entities import Bounty, Entity, Hero, Mention, Monster
from tallyhold_kingdom.lookup import spoken


def name_of(entity: Entity) -> str:
    if isinstance(entity, Hero | Monster) and entity.name:
        return entity.name
    if isinstance(entity, Bounty):
        return f"Bounty to {entity.kind}"
    return "Chest" if entity.category == "chest" else spoken(entity.kind).capitalize()


def mention(entity: Entity) -> Mention:
    return Mention(entity.id, name_of(entity), entity.category, entity.kind, entity.at)


def ref(named: Entity | Mention) -> Ref:
    name = named.name if isinstance(named, Mention) else name_of(named)
    return Ref(id=str(named.id), name=name, category=named.category, kind=named.kind, at=named.at)


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
