"""Fights, drawn from the odds or reported by the game's server (BAT-14)."""

from datetime import timedelta
from fractions import Fraction
from math import floor

from tallyhold_battlefield import encounters
from tallyhold_battlefield.advances import ROLLS, obstacle
from tallyhold_battlefield.attrition import level_at
from tallyhold_battlefield.lookup import field_with
from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.settings import Settings
from tallyhold_battlefield.state import EXTERNAL_FIGHT, field_of, fighter_of
from tallyhold_contracts.battlefield import (
    BattlefieldOpened,
    EncounterEnded,
    EncounterOpened,
    Enemy,
    Fight,
    ReportOutcome,
    StartFight,
)
from tallyhold_contracts.messages import Event
from tallyhold_contracts.players import GetStanding
from tallyhold_contracts.refusals import NotFound, Refusal
from tallyhold_core.service import Context, Decision, State


def win_chance(attack_bonus: int, enemy_bonus: int, settings: Settings) -> float | None:
    """In whole percent, so that the odds that are shown are the very ones that are rolled."""
    if settings.resolver == "external":
        return None
    ratio = Fraction(100 + min(attack_bonus, settings.attack_bonus_cap_percent), 100 + enemy_bonus)
    share = (ratio - settings.hopeless_ratio) / (settings.certain_ratio - settings.hopeless_ratio)
    return min(max(floor(ROLLS * share), 0), ROLLS) / ROLLS


def start_fight(state: State, command: StartFight, context: Context[WarRules]) -> Decision:
    field = field_with(state, command.id, command.province, context)
    fighter, seated = encounters.begin(state, field, command.province, context)
    standing, rules = context.standing, context.rules
    bonus = rules.hardship(level_at(fighter.attrition, context.now)).enemy_bonus_percent
    fight = Fight(
        id=context.new_id(),
        player=context.player,
        guild=fighter.guild,
        province=command.province,
        expires_at=encounters.expiry(field, context),
        enemy=Enemy(era=standing.era, attack_bonus_percent=bonus, defense_bonus_percent=bonus),
        win_chance=win_chance(standing.attack_bonus, bonus, rules.settings),
    )
    if fight.win_chance is None:
        return Decision([*seated, EncounterOpened(battlefield=command.id, encounter=fight)], answer=fight)
    chance = encounters.chance_for(field, context.player, fighter, context)
    if chance.randrange(ROLLS) / ROLLS < fight.win_chance:
        fight, events = encounters.win(
            state, field, fighter, fight, rules.settings.fight_advances, chance, context
        )
    else:
        fight, events = _lose(field, fight, context)
    return Decision([*seated, *events], answer=fight)


def report_outcome(state: State, command: ReportOutcome, context: Context[WarRules]) -> Decision:
    field, fight = field_of(state, command.id), state[EXTERNAL_FIGHT, (command.id, command.fight)]
    if fight is None:
        raise NotFound("This battlefield gave no such fight to an external resolver.")
    if fight.won is not None:
        raise Refusal("already_reported", "This fight's outcome has been reported already.", won=fight.won)
    fighter = fighter_of(state, command.id, fight.player)
    encounters.refuse_if_lapsed(field, fighter, fight, context)
    if command.won:
        # The game has fought it, so it is won, and tires the player, even if the province fell meanwhile.
        too_late = obstacle(state, field, fight.province, fight.guild, context.now) is not None
        is_frozen = context.ask(GetStanding(player=fight.player)).frozen
        advances = 0 if too_late or is_frozen else context.rules.settings.fight_advances
        chance = encounters.chance_for(field, fight.player, fighter, context)
        fight, events = encounters.win(state, field, fighter, fight, advances, chance, context)
    else:
        fight, events = _lose(field, fight, context)
    return Decision(events, answer=fight)


def _lose(field: BattlefieldOpened, fight: Fight, context: Context[WarRules]) -> tuple[Fight, list[Event]]:
    lost = fight.model_copy(update={"won": False})
    until = context.now + timedelta(seconds=context.rules.settings.recovery_seconds)
    return lost, [EncounterEnded(battlefield=field.battlefield, encounter=lost, recovering_until=until)]
