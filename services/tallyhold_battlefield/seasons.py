"""A battlefield's opening, when the league's draw is heard (BAT-3, BAT-9), and its end."""

from random import Random

from tallyhold_battlefield.maps import MAPS, RINGS
from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.settings import Settings
from tallyhold_battlefield.state import FIELD, ROSTER, SCORES, field_of
from tallyhold_contracts.battlefield import (
    MAX_SLOTS,
    BattlefieldEnded,
    BattlefieldOpened,
    FinalStanding,
    ProvinceTerms,
)
from tallyhold_contracts.league import BattlefieldDrawn, GetCurrentSeason
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.server_time import next_full_hour
from tallyhold_core.service import Context, Decision, State


def open_battlefield(state: State, draw: BattlefieldDrawn, context: Context[WarRules]) -> Decision:
    """Its times are the draw's, however late that is heard. If its end has passed, it ends at once."""
    if not context.partition.owns(draw.id) or state[FIELD, draw.id] is not None:
        return Decision()
    settings = context.rules.settings
    opened = BattlefieldOpened(
        battlefield=draw.id,
        draw=draw,
        first_points_at=next_full_hour(draw.starts_at, context.rules.world.timezone),
        advances_needed=settings.advances_needed[draw.map][draw.level],
        provinces=_lay_out(draw, settings, context.draw(f"map of {draw.id}")),
        opened_at=context.now,
    )
    return Decision([opened])


def end_battlefield(state: State, battlefield: str, context: Context[WarRules]) -> Decision:
    """Reading the rosters makes it wait for a winning offer that was made in time and is still being paid."""
    field = field_of(state, battlefield)
    ranked = state[SCORES, battlefield].at(context.now, field).ranked()
    rosters = state.each(ROSTER, [(battlefield, guild) for guild, _ in ranked])
    guilds = [
        FinalStanding(guild=guild, points=score.points, provinces=score.provinces, players=[*roster.advanced])
        for (guild, score), roster in zip(ranked, rosters, strict=True)
    ]
    played = any(roster.advanced for roster in rosters) or _was_mostly_open(field, context)
    return Decision(
        [BattlefieldEnded(battlefield=battlefield, season=field.draw.season, guilds=guilds, played=played)]
    )


def _was_mostly_open(field: BattlefieldOpened, context: Context[WarRules]) -> bool:
    since, until = field.opened_at or field.draw.starts_at, field.draw.ends_at
    return (
        2 * (until - since - context.outages.of_any_cause().within(since, until))
        >= until - field.draw.starts_at
    )


def _lay_out(draw: BattlefieldDrawn, settings: Settings, chance: Random) -> dict[str, ProvinceTerms]:
    sites = MAPS[draw.map]
    provinces = {}
    for province, site in sites.items():
        points = settings.points_per_hour[site.ring - 1]
        (slots,) = chance.choices(range(MAX_SLOTS + 1), settings.slot_weights)
        provinces[province] = ProvinceTerms(
            points_per_hour=chance.randint(points.least, points.most), slots=slots
        )

    edge = [province for province, site in sites.items() if site.ring == RINGS]
    # Where the gaps cannot be equal, chance and not the order of the draw says who has the wider ones.
    first, guilds = chance.randrange(len(edge)), chance.sample(draw.guilds, len(draw.guilds))
    for number, guild in enumerate(guilds):
        province = edge[(first + number * len(edge) // len(guilds)) % len(edge)]
        provinces[province] = ProvinceTerms(
            points_per_hour=0, slots=settings.headquarters_slots, headquarters_of=guild.id
        )
    return provinces


def is_under_way(state: State, context: Context[WarRules]) -> bool:
    """Whether the battlefields of a season are open. A player's partition is seldom that of their own."""
    try:
        return context.ask(GetCurrentSeason()).phase == "battle"
    except NotFound:
        return False
