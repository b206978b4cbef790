"""How each event changes what the battlefields remember."""

from datetime import timedelta
from typing import assert_never
from zlib import crc32

from tallyhold_battlefield.maps import MAPS
from tallyhold_battlefield.points import Score, Scores
from tallyhold_battlefield.provinces import Land
from tallyhold_battlefield.state import (
    CHANGE,
    CHANGES_KEPT,
    END,
    ENLISTMENT,
    EXTERNAL_FIGHT,
    FIELD,
    FIGHTER,
    LAND,
    LATEST,
    ROSTER,
    SCORES,
    Change,
    Fighter,
    Mark,
    field_of,
    fighter_of,
)
from tallyhold_contracts.battlefield import (
    BattlefieldEnded,
    BattlefieldEvent,
    BattlefieldOpened,
    BuildingFinished,
    BuildingStarted,
    ChangeType,
    EncounterEnded,
    EncounterOpened,
    Fight,
    Negotiation,
    OffersAnswered,
    PlayerEnlisted,
    PlayerSeated,
    ProvinceAdvanced,
    ProvinceCaptured,
    ProvinceEvent,
)
from tallyhold_core.service import Draft

WarEvent = (
    PlayerEnlisted
    | BattlefieldOpened
    | PlayerSeated
    | EncounterOpened
    | OffersAnswered
    | EncounterEnded
    | ProvinceAdvanced
    | ProvinceCaptured
    | BuildingStarted
    | BuildingFinished
    | BattlefieldEnded
)


def evolve(draft: Draft, event: WarEvent) -> None:
    match event:
        case PlayerEnlisted():
            draft[ENLISTMENT, event.player] = event.enlistment
        case BattlefieldOpened():
            _open(draft, event)
        case PlayerSeated():
            roster = draft[ROSTER, (event.battlefield, event.guild)]
            draft[ROSTER, (event.battlefield, event.guild)] = roster._replace(
                seats_taken=roster.seats_taken + 1
            )
            draft[FIGHTER, (event.battlefield, event.player)] = Fighter(event.guild, event.attrition)
        case EncounterOpened():
            _note_encounter(draft, event.battlefield, event.encounter)
        case OffersAnswered():
            _note_encounter(draft, event.battlefield, event.negotiation)
        case EncounterEnded():
            _end_encounter(draft, event)
        case ProvinceAdvanced():
            _advance(draft, event)
        case ProvinceCaptured():
            _capture(draft, event)
        case BuildingStarted():
            _start_building(draft, event)
        case BuildingFinished():
            _finish_building(draft, event)
        case BattlefieldEnded():
            draft[END, event.battlefield] = None
            _change_map(draft, event, "battlefield_ended", {}, draft[SCORES, event.battlefield])
        case _:
            assert_never(event)


def woken_by(event: WarEvent) -> list[str]:
    return [event.battlefield] if isinstance(event, ProvinceEvent | BattlefieldEnded) else []


def _open(draft: Draft, event: BattlefieldOpened) -> None:
    draft[FIELD, event.battlefield] = event
    draft[END, event.battlefield] = event.draw.ends_at
    draft[SCORES, event.battlefield] = Scores(
        0, {guild.id: Score(provinces=1) for guild in event.draw.guilds}
    )
    for province, terms in event.provinces.items():
        if terms.headquarters_of is not None:
            draft[LAND, (event.battlefield, province)] = Land(owner=terms.headquarters_of)


def _note_encounter(draft: Draft, battlefield: str, encounter: Fight | Negotiation) -> None:
    fighter = fighter_of(draft, battlefield, encounter.player)
    draft[FIGHTER, (battlefield, encounter.player)] = fighter._replace(encounter=encounter)
    if isinstance(encounter, Fight) and encounter.win_chance is None:
        draft[EXTERNAL_FIGHT, (battlefield, encounter.id)] = encounter


def _end_encounter(draft: Draft, event: EncounterEnded) -> None:
    _note_encounter(draft, event.battlefield, event.encounter)
    fighter = fighter_of(draft, event.battlefield, event.encounter.player)
    draft[FIGHTER, (event.battlefield, event.encounter.player)] = fighter._replace(
        attrition=event.attrition or fighter.attrition,
        encounters_ended=fighter.encounters_ended + 1,
        recovering_until=event.recovering_until,
    )


def _advance(draft: Draft, event: ProvinceAdvanced) -> None:
    land = draft[LAND, (event.battlefield, event.province)]
    total = land.advances.get(event.guild, 0) + event.advances
    advances = land.without_advances_of(event.guild) | {event.guild: total}
    _credit(draft, event)
    _change_map(draft, event, "province_advanced", {event.province: land._replace(advances=advances)})


def _capture(draft: Draft, event: ProvinceCaptured) -> None:
    field = field_of(draft, event.battlefield)
    before = draft[LAND, (event.battlefield, event.province)]
    after = Land(
        owner=event.guild,
        locked_until=draft.at + timedelta(minutes=event.lock_minutes),
        advances=event.advances_left,
        buildings=tuple(building for building in before.buildings if building.slot in event.slots_kept),
    )
    base = field.provinces[event.province].points_per_hour
    scores = draft[SCORES, event.battlefield].at(draft.at, field)
    scores = scores.gaining(event.guild, 1, after.points_per_hour(base))
    lands = {event.province: after}
    if event.former_owner is not None:
        scores = scores.gaining(event.former_owner, -1, -before.points_per_hour(base))
        lands |= _cut_off(draft, field, event.former_owner, event.province)
    _credit(draft, event)
    _change_map(draft, event, "province_captured", lands, scores)


def _cut_off(draft: Draft, field: BattlefieldOpened, guild: str, lost: str) -> dict[str, Land]:
    """BAT-7. No event carries it, since provinces farther off can fall while an offer is being paid."""
    sites = MAPS[field.draw.map]
    lands = {}
    for province in sites[lost].neighbors:
        land = draft[LAND, (field.battlefield, province)]
        others = (each for each in sites[province].neighbors if each != lost)
        if guild in land.advances and all(
            draft[LAND, (field.battlefield, each)].owner != guild for each in others
        ):
            lands[province] = land._replace(advances=land.without_advances_of(guild))
    return lands


def _credit(draft: Draft, event: ProvinceAdvanced | ProvinceCaptured) -> None:
    roster = draft[ROSTER, (event.battlefield, event.guild)]
    if event.player not in roster.advanced:
        draft[ROSTER, (event.battlefield, event.guild)] = roster._replace(
            advanced=(*roster.advanced, event.player)
        )


def _start_building(draft: Draft, event: BuildingStarted) -> None:
    land = draft[LAND, (event.battlefield, event.province)]
    buildings = tuple(sorted((*land.buildings, event.building), key=lambda building: building.slot))
    _change_map(draft, event, "building_started", {event.province: land._replace(buildings=buildings)})


def _finish_building(draft: Draft, event: BuildingFinished) -> None:
    field = field_of(draft, event.battlefield)
    before = draft[LAND, (event.battlefield, event.province)]
    after = before._replace(
        buildings=tuple(
            each.model_copy(update={"finished": True, "finishes_at": min(each.finishes_at, draft.at)})
            if each.slot == event.slot
            else each
            for each in before.buildings
        )
    )
    base = field.provinces[event.province].points_per_hour
    gain = after.points_per_hour(base) - before.points_per_hour(base)
    scores = draft[SCORES, event.battlefield].at(draft.at, field).gaining(event.guild, 0, gain)
    _change_map(draft, event, "building_finished", {event.province: after}, scores if gain else None)


def _change_map(
    draft: Draft,
    event: BattlefieldEvent,
    kind: ChangeType,
    lands: dict[str, Land],
    scores: Scores | None = None,
) -> None:
    """The one way in which an open map changes, so that its stream misses nothing."""
    battlefield, now = event.battlefield, draft.at
    for province, land in lands.items():
        draft[LAND, (battlefield, province)] = land
    if scores is not None:
        draft[SCORES, battlefield] = scores
    number = draft[LATEST, battlefield].number + 1
    # With the number alone, an id of another battlefield, or from before a restore, would pass for this one.
    mark = Mark(number, f"{number}-{crc32(f'{battlefield} {draft.position} {now}'.encode()):08x}")
    guild = event.guild if isinstance(event, ProvinceEvent) else None
    draft[LATEST, battlefield] = mark
    draft[CHANGE, (battlefield, number % CHANGES_KEPT)] = Change(mark.id, kind, now, guild, lands, scores)
