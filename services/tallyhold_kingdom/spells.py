"""The crown's spells, and the chain of spires that carries them (KIN-5)."""

from tallyhold_contracts.kingdom_game import Cast, Point
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import combat, fog, gold, lookup, news
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import within
from tallyhold_kingdom.settings import Spell


def is_known(game: Game, spell: Spell) -> bool:
    return spell.research is None or spell.research in game.researched


def casting_circles(game: Game) -> list[tuple[Point, int]]:
    """The place and range of the castle, and of each spire that is connected to it."""
    magic = game.rules.magic
    circles, apart = [(game.castle.at, magic.castle_tiles)], game.standing("arcane_spire")
    # The list grows as it is read, by each spire at most once.
    for centre, tiles in circles:
        circles += [(spire.at, magic.spire_tiles) for spire in apart if within(spire.at, centre, tiles)]
        apart = [spire for spire in apart if not within(spire.at, centre, tiles)]
    return circles


def cast(game: Game, order: Cast) -> None:
    spell = lookup.named(game.rules.spells, order.spell, "spell")
    lookup.require_on_map(game, order.at)
    if not is_known(game, spell):
        detail = f"That spell needs research: {lookup.spoken(spell.research or '')}."
        raise Refusal("research_needed", detail, subject=spell.research)
    if (ready_tick := game.spell_ticks.get(order.spell, 0)) > game.tick:
        raise Refusal("spell_not_ready", "That spell cannot be cast again yet.", ready_tick=ready_tick)
    if not any(within(order.at, centre, tiles) for centre, tiles in casting_circles(game)):
        raise Refusal("out_of_range", "That is out of range of the castle and its chain of spires.")
    if not spell.reveals and not fog.is_seen(game, *order.at):
        raise Refusal("ground_unseen", "Nobody has explored that ground.")
    gold.spend(game, "spells", spell.price)
    game.spell_ticks[order.spell] = game.tick + spell.cooldown_ticks
    news.announce(game, "spell", spell.price, order.spell, order.at)
    if spell.reveals:
        fog.reveal(game, *order.at, spell.radius)
    for unit in game.folk_grid.around(*order.at, spell.radius):
        unit.heal(spell.heal)
    if spell.damage:
        for monster in game.monster_grid.around(*order.at, spell.radius):
            combat.wound(game, monster, spell.damage, None)
