"""Gold on the ground: a level's treasure, and what the dead drop."""

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom import fog, gold, news
from tallyhold_kingdom.entities import Chest, Hero, Unit
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import within


def find_treasure(game: Game) -> None:
    """A chest gets its account only once it is seen, or the gold totals would give it away."""
    placed = game.level.chests
    for number in [number for number in game.unfound_chests if fog.is_seen(game, *placed[number].at)]:
        game.unfound_chests.remove(number)
        chest = _put(game, "treasure", placed[number].at)
        amount = placed[number].gold * game.hardship.loot_percent // 100
        gold.move(game, "treasure", gold.WORLD, chest.account, amount)
        news.tell(game, "chest_found", chest, amount)


def leave_prize(game: Game, at: Point, amount: int) -> None:
    """A discovery's, which neither difficulty nor traits scale."""
    gold.move(game, "treasure", gold.WORLD, _put(game, "prize", at).account, amount)


def drop(game: Game, unit: Unit) -> int:
    if not gold.held(game, unit.account):
        return 0
    return gold.move_all(game, "dropped", unit.account, _put(game, "dropped", unit.at).account)


def open_chest(game: Game, hero: Hero, chest: Chest) -> None:
    amount = gold.held(game, chest.account)
    # Dropped gold is never scaled, or dying with a full purse would make money.
    if chest.kind == "treasure":
        scaled = amount * game.rules.traits[hero.trait].loot_percent // 100
        gold.move(game, "treasure", gold.WORLD, chest.account, max(0, scaled - amount))
        gold.move(game, "lost", chest.account, gold.WORLD, max(0, amount - scaled))
    news.tell(game, "chest_opened", hero, gold.move_all(game, "chests", chest.account, hero.account))
    del game.chests[chest.id]


def _put(game: Game, kind: str, at: Point) -> Chest:
    chest = Chest(id=game.new_id(), kind=kind, x=at[0], y=at[1])
    game.chests[chest.id] = chest
    for hero in game.heroes.values():
        if within(hero.at, at, game.rules.heroes.chest_tiles):
            hero.think_again()
    return chest
