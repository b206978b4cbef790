"""Rewards that the crown offers, and how heroes weigh them (KIN-5, KIN-31)."""

from collections.abc import Sequence

from tallyhold_contracts.kingdom_game import CancelBounty, PostBounty, RaiseBounty
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import fog, gold, lookup, morale, news
from tallyhold_kingdom.entities import Bounty, Hero, Lair, Monster, Unit
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import distance


def post(game: Game, order: PostBounty) -> int:
    if order.at is not None:
        lookup.require_on_map(game, order.at)
        kind, at, target = "explore", order.at, 0
    else:
        enemies: list[Lair | Monster] = [*game.lairs.values(), *game.monsters.values()]
        seen = {enemy.id: enemy for enemy in enemies if fog.is_seen(game, enemy.x, enemy.y)}
        enemy = lookup.by_id(seen, order.target or "", "monster or lair")
        kind, at, target = "kill", enemy.at, enemy.id
        if posted := _on(game, target):
            raise Refusal("bounty_exists", "There is a bounty on that; raise it.", bounty=str(posted.id))
    if len(game.bounties) >= (limit := game.rules.limits.bounties):
        raise Refusal("limit_reached", f"At most {limit} bounties can be open.", limit=limit)
    gold.require(game, order.reward)
    bounty = Bounty(id=game.new_id(), kind=kind, x=at[0], y=at[1], target=target, posted_tick=game.tick)
    game.bounties[bounty.id] = bounty
    _fund(game, bounty, order.reward)
    return bounty.id


def raise_reward(game: Game, order: RaiseBounty) -> None:
    bounty = lookup.by_id(game.bounties, order.bounty, "bounty")
    gold.require(game, order.amount)
    bounty.refused.clear()
    _fund(game, bounty, order.amount)


def cancel(game: Game, order: CancelBounty) -> None:
    close(game, lookup.by_id(game.bounties, order.bounty, "bounty"), [])


def party(game: Game, bounty: Bounty) -> list[Hero]:
    return [hero for hero in game.heroes.values() if hero.target == bounty.id]


def quarry(game: Game, bounty: Bounty) -> Lair | Monster | None:
    return game.lairs.get(bounty.target) or game.monsters.get(bounty.target)


def follow_quarries(game: Game) -> None:
    """A bounty stays where its quarry was last seen."""
    for bounty in game.bounties.values():
        monster = game.monsters.get(bounty.target)
        if monster and fog.is_seen(game, monster.x, monster.y):
            bounty.x, bounty.y = monster.at


def settle_kill(game: Game, victim: Lair | Monster, victors: Sequence[Hero]) -> None:
    """With no hero there to win it, the reward goes back to the treasury."""
    if bounty := _on(game, victim.id):
        close(game, bounty, victors)


def close(game: Game, bounty: Bounty, winners: Sequence[Hero]) -> None:
    reward = gold.held(game, bounty.account)
    if winners:
        for hero, share in zip(winners, gold.split(reward, len(winners)), strict=True):
            gold.move(game, "rewards", bounty.account, hero.account, share)
            morale.please(game, hero)
        news.tell(game, "bounty_won", bounty, reward, bounty.kind)
    else:
        gold.move(game, "refunds", bounty.account, gold.TREASURY, reward)
    for hero in party(game, bounty):
        hero.activity, hero.target = "idle", 0
    del game.bounties[bounty.id]


def choose(game: Game, hero: Hero) -> Bounty | None:
    """The one that pays most above what the hero asks. Each that pays too little is refused, once."""
    rules = game.rules.bounties
    best, best_margin = None, -1
    for bounty in game.bounties.values():
        places = rules.kill_party if bounty.target else rules.explore_party
        if len(party(game, bounty)) >= places:
            continue
        if not game.ground.connects(hero.at, bounty.at, rules.explored_within_tiles):
            continue
        asked = asking_price(game, hero, bounty)
        margin = gold.held(game, bounty.account) - asked
        if margin > best_margin:
            best, best_margin = bounty, margin
        if margin < 0:
            if hero.id not in bounty.refused:
                news.tell(game, "no", hero, asked, str(bounty.id))
            bounty.refused[hero.id] = asked
    if best:
        best.refused.pop(hero.id, None)
        news.tell(game, "yes", hero, gold.held(game, best.account), str(best.id))
    return best


def asking_price(game: Game, hero: Hero, bounty: Bounty) -> int:
    rules = game.rules.bounties
    price = distance(hero.at, bounty.at) * rules.gold_per_tile
    price += rules.gold_for_even_fight * _danger_percent(game, hero, bounty) // 100
    return price * game.rules.traits[hero.trait].asking_percent // 100


def _danger_percent(game: Game, hero: Hero, bounty: Bounty) -> int:
    """100 is an even fight. Only what has been seen counts, since a refusal names its price."""
    rules = game.rules.bounties
    near = game.monster_grid.around(bounty.x, bounty.y, rules.danger_tiles)
    danger = sum(_might(monster) for monster in near if fog.is_seen(game, monster.x, monster.y))
    if lair := game.lairs.get(bounty.target):
        danger += lair.hp
    unknown = 0 if fog.is_seen(game, bounty.x, bounty.y) else rules.unseen_danger_percent
    return unknown + danger * 100 // max(1, _might(hero))


def _might(unit: Unit) -> int:
    return unit.hp * (unit.attack + unit.defense)


def _on(game: Game, target: int) -> Bounty | None:
    return next((bounty for bounty in game.bounties.values() if bounty.target == target), None)


def _fund(game: Game, bounty: Bounty, amount: int) -> None:
    gold.move(game, "bounties", gold.TREASURY, bounty.account, amount)
    for hero in game.heroes.values():
        hero.think_again()
