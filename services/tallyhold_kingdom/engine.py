"""The engine's public face. The same rules, level, seed and orders always give the same game."""

from collections.abc import Callable
from typing import Any

from tallyhold_contracts import kingdom_game as orders
from tallyhold_contracts.kingdom_game import AnyOrder, Difficulty
from tallyhold_contracts.refusals import NotFound, Refusal
from tallyhold_kingdom import (
    bosses,
    bounties,
    buildings,
    caravans,
    chests,
    chronicle,
    collectors,
    construction,
    crew,
    discoveries,
    events,
    gold,
    guards,
    guilds,
    heroes,
    lairs,
    monsters,
    morale,
    research,
    spells,
    staff,
    temple,
    tills,
    victory,
    villagers,
)
from tallyhold_kingdom.chance import Chance
from tallyhold_kingdom.game import Game, GoldMove, State
from tallyhold_kingdom.gold import WORLD
from tallyhold_kingdom.rules import LEVEL_FILE, KingdomRules, load_rules
from tallyhold_kingdom.saves import UnreadableSave, bring_to_life, load, save, state_hash
from tallyhold_kingdom.victory import outcome
from tallyhold_kingdom.views.briefing import briefing
from tallyhold_kingdom.views.details import details
from tallyhold_kingdom.views.entries import chronicle as chronicle_view
from tallyhold_kingdom.views.layers import layer
from tallyhold_kingdom.views.map import Watch, gold_summary, map_view
from tallyhold_kingdom.views.overview import overview
from tallyhold_kingdom.views.recap import recap
from tallyhold_kingdom.views.registers import register
from tallyhold_kingdom.views.results import results

__all__ = [
    "LEVEL_FILE",
    "WORLD",
    "Game",
    "GoldMove",
    "KingdomRules",
    "UnreadableSave",
    "Watch",
    "briefing",
    "chronicle_view",
    "details",
    "empty_accounts",
    "give_order",
    "gold_summary",
    "layer",
    "load",
    "load_rules",
    "map_view",
    "new_game",
    "outcome",
    "overview",
    "recap",
    "register",
    "results",
    "save",
    "state_hash",
    "take_gold_moves",
    "tick",
]

TICK_ORDER: tuple[Callable[[Game], None], ...] = (
    chronicle.give_tips,
    events.happen,
    research.finish,
    staff.fill_vacancies,
    tills.pay_markets,
    lairs.act,
    monsters.wander_in,
    heroes.act,
    guards.act,
    guards.shoot_from_towers,
    bosses.change_tactics,
    monsters.act,
    crew.act,
    collectors.send_out,
    collectors.act,
    caravans.act,
    villagers.act,
    bounties.follow_quarries,
    bounties.review,
    chests.find_treasure,
    discoveries.act,
    bosses.keep_track,
    morale.review,
    guilds.relieve_treasury,
)

_HANDLERS: dict[type[AnyOrder], Callable[[Game, Any], int | None]] = {
    orders.Build: construction.build,
    orders.Upgrade: construction.upgrade,
    orders.CancelWork: construction.cancel_work,
    orders.Demolish: construction.demolish,
    orders.Recruit: guilds.recruit,
    orders.Revive: temple.revive,
    orders.PostBounty: bounties.post,
    orders.RaiseBounty: bounties.raise_reward,
    orders.CancelBounty: bounties.cancel,
    orders.Cast: spells.cast,
    orders.Research: research.begin,
    orders.SetTax: tills.set_tax,
    orders.SetPolicy: tills.set_policy,
    orders.SetTill: tills.set_till,
}


def new_game(rules: KingdomRules, level_id: str, difficulty: Difficulty, seed: int) -> Game:
    if (level := rules.levels.get(level_id)) is None:
        raise NotFound(f"There is no level called {level_id}.")
    policy = rules.settings.policies[rules.settings.taxes.policy]
    state = State(
        level_id=level_id,
        difficulty=difficulty,
        chance=Chance(seed % 2**64),
        threshold=policy.threshold,
        flee_distance=policy.flee_distance,
        explored=[0] * len(level.tiles),
        unfound_chests=list(range(len(level.chests))),
        unfound_discoveries=list(range(len(level.discoveries))),
    )
    game = bring_to_life(rules, state)
    for kind, at in [("castle", level.castle), *((placed.kind, placed.at) for placed in level.buildings)]:
        buildings.add_level(game, buildings.lay_site(game, kind, at))
    for lair in level.lairs:
        lairs.dig(game, lair)
    for monster in level.monsters:
        monsters.spawn(game, monster.kind, monster.at)
    events.draw_next(game)
    gold.move(game, "starting_gold", WORLD, gold.TREASURY, level.gold_at_start(game.hardship))
    return game


def give_order(game: Game, order: AnyOrder) -> str | None:
    """Takes effect at once, or raises a `Refusal` having changed nothing. Returns the id of what it made."""
    if game.ending:
        raise Refusal("mission_over", "The mission has ended.")
    made = _HANDLERS[type(order)](game, order)
    return str(made) if made else None


def tick(game: Game) -> None:
    """A game that has ended stands still."""
    if game.ending:
        return
    game.tick += 1
    for step in TICK_ORDER:
        step(game)
        if game.ending:
            break
    victory.judge(game)


def take_gold_moves(game: Game) -> list[GoldMove]:
    """Those since the last call. Posted in this order, none overdraws."""
    moves, game.gold_moves = game.gold_moves, []
    return moves


def empty_accounts(game: Game) -> None:
    """For a mission's end: every coin goes back to the world, by moves that are taken like any others."""
    game.closing_treasury += gold.held(game, gold.TREASURY)
    for account in list(game.balances):
        gold.move_all(game, "mission_end", account, WORLD)
    for caravan in game.caravans.values():
        caravan.owed = 0
