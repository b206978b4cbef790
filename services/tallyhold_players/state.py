"""What is known of a player, and how each event changes it. Every key is a player's id."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple, assert_never

from tallyhold_contracts.items import Slot
from tallyhold_contracts.players import (
    Bonus,
    BoostStarted,
    BoostTriggered,
    Profile,
    ProfileEdited,
    RunningBoost,
    SlotChanged,
)
from tallyhold_core.service import Draft, Entity, Record
from tallyhold_players.guilds import state as guild_state

PlayerEvent = ProfileEdited | BoostStarted | BoostTriggered | SlotChanged
Boosts = tuple[RunningBoost, ...]


class Equipment(NamedTuple):
    player: str
    worn: dict[Slot, Bonus]


PROFILE: Entity[Profile] = Entity("profile", Profile, blank=Profile())
BOOSTS: Entity[Boosts] = Entity("boosts", Boosts, blank=())
EQUIPMENT: Entity[Equipment] = Entity("equipment", Equipment, blank=Equipment("", {}))
NAME: Record[str] = Record("name", str)

ENTITIES = (PROFILE, BOOSTS, EQUIPMENT, *guild_state.ENTITIES)


def evolve(draft: Draft, event: PlayerEvent | guild_state.GuildEvent) -> None:
    if isinstance(event, guild_state.GuildEvent):
        guild_state.evolve(draft, event)
    else:
        _evolve_player(draft, event)


def _evolve_player(draft: Draft, event: PlayerEvent) -> None:
    player = event.player
    match event:
        case ProfileEdited():
            draft[PROFILE, player] = event.profile
        case BoostStarted():
            # Timed from the entry and not the request, so that an outage during payment costs no minutes.
            boosts = running(draft[BOOSTS, player], draft.at)
            started = extended(boosts, event, draft.at)
            draft[BOOSTS, player] = (*(boost for boost in boosts if boost.item != started.item), started)
        case BoostTriggered():
            pass
        case SlotChanged():
            worn = with_slot(draft[EQUIPMENT, player].worn, event.slot, event.worn)
            draft[EQUIPMENT, player] = Equipment(player, worn)
        case _:
            assert_never(event)


def running(boosts: Boosts, now: datetime) -> list[RunningBoost]:
    return [boost for boost in boosts if now < boost.ends_at]


def extended(boosts: list[RunningBoost], use: BoostStarted, now: datetime) -> RunningBoost:
    """The boost once it is used: its minutes come on top of what is left of the same one (PLY-3)."""
    start = next((boost.ends_at for boost in boosts if boost.item == use.bonus.item), now)
    return RunningBoost(**dict(use.bonus), ends_at=start + timedelta(minutes=use.minutes))


def with_slot(worn: Mapping[Slot, Bonus], slot: Slot, bonus: Bonus | None) -> dict[Slot, Bonus]:
    return {name: item for name, item in sorted({**worn, slot: bonus}.items()) if item is not None}
