"""Thieves make for the castle, take what they can carry, and run (KIN-4)."""

from tallyhold_kingdom import bounties, gold, news, units
from tallyhold_kingdom.entities import Monster
from tallyhold_kingdom.game import Game


def act(game: Game, thief: Monster) -> bool:
    """False if walls are in the way, which it must then break like any raider."""
    if thief.activity == "escaping":
        progress = units.go(game, thief, thief.haunt, 1)
        if progress == "arrived":
            news.tell(game, "thief_escaped", thief, thief.stolen)
            bounties.settle_kill(game, thief, [])
            units.remove(game, thief)
        return progress != "blocked"
    progress = units.go(game, thief, game.castle.at, game.castle.radius + 1)
    if progress == "arrived":
        thief.stolen = min(game.rules.monsters[thief.kind].steals, gold.held(game, gold.TREASURY))
        gold.move(game, "theft", gold.TREASURY, gold.WORLD, thief.stolen)
        news.tell(game, "theft", thief, thief.stolen)
        thief.activity = "escaping"
    return progress != "blocked"
