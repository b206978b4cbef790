"""Rewards that the crown offers, and how heroes weigh them (KIN-5, KIN-31)."""

from collections.abc import Sequence

from tallyhold_contracts.kingdom_game import CancelBounty, Point, PostBounty, RaiseBounty
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import chronicle, fog, gold, lookup, morale, news, units
from tallyhold_kingdom.entities import Bounty, Hero, Lair, Monster, Unit
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import distance


def post(game: Game, order: PostBounty) -> int:
    if order.at is not None:
        lookup.require_on_map(game, order.at)
        at, target = order.at, 0
    else:
        enemies: list[Lair | Monster] = [*game.lairs.values(), *game.monsters.values()]
        seen = {enemy.id: enemy for enemy in enemies if fog.is_seen(game, enemy.x, enemy.y)}
        enemy = lookup.by_id(seen, order.target or "", "monster or lair")
        at, target = enemy.at, enemy.id
        if posted := on(game, target):
            raise Refusal("bounty_exists", "There is a bounty on that; raise it.", bounty=str(posted.id))
    if len(game.bounties) >= (limit := game.rules.limits.bounties):
        raise Refusal("limit_reached", f"At most {limit} bounties can be open.", limit=limit)
    gold.require(game, order.reward)
    return offer(game, at, target, order.reward)


def offer(game: Game, at: Point, target: int, reward: int) -> int:
    kind = "kill" if target else "explore"
    bounty = Bounty(id=game.new_id(), kind=kind, x=at[0], y=at[1], target=target, untaken_since=game.tick)
    game.bounties[bounty.id] = bounty
    game.score.bounties_posted += 1
    _fund(game, bounty, reward)
    return bounty.id


def raise_reward(game: Game, order: RaiseBounty) -> None:
    bounty = lookup.by_id(game.bounties, order.bounty, "bounty")
    gold.require(game, order.amount)
    bounty.refused, bounty.is_spurned = {}, False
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


def review(game: Game) -> None:
    """Note which are taken, and tell the chronicle of one that every hero refuses (MIS-12, VIEW-3)."""
    if game.tick % units.GLANCE_TICKS or not game.bounties:
        return
    taken = {hero.target for hero in game.heroes.values()}
    for bounty in game.bounties.values():
        if bounty.id in taken:
            bounty.untaken_since = game.tick
        elif game.heroes and not bounty.is_spurned and game.heroes.keys() <= bounty.refused.keys():
            bounty.is_spurned = True
            headline = chronicle.Headline("minor", "heroes", _why_spurned(game, bounty))
            chronicle.write(game, "bounty_refused", bounty.id, headline, bounty)


def settle_kill(game: Game, victim: Lair | Monster, victors: Sequence[Hero]) -> None:
    """With no hero there to win it, the reward goes back to the treasury."""
    if bounty := on(game, victim.id):
        close(game, bounty, victors)


def close(game: Game, bounty: Bounty, winners: Sequence[Hero]) -> None:
    reward = gold.held(game, bounty.account)
    if winners:
        for hero, share in zip(winners, gold.split(reward, len(winners)), strict=True):
            gold.move(game, "rewards", bounty.account, hero.account, share)
            morale.please(game, hero)
        game.score.bounties_won += 1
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
        if not _may_reach(game, hero, bounty):
            _refuse(game, hero, bounty, None)
            continue
        asked = asking_price(game, hero, bounty)
        margin = gold.held(game, bounty.account) - asked
        if margin > best_margin:
            best, best_margin = bounty, margin
        if margin < 0:
            _refuse(game, hero, bounty, asked)
    if best:
        best.refused.pop(hero.id, None)
        news.tell(game, "yes", hero, gold.held(game, best.account), str(best.id))
    return best


def asking_price(game: Game, hero: Hero, bounty: Bounty) -> int:
    price = _for_the_way(game, hero, bounty) + _for_the_risk(game, hero, bounty)
    return price * game.rules.traits[hero.trait].asking_percent // 100


def _may_reach(game: Game, hero: Hero, bounty: Bounty) -> bool:
    """A hero knows only what the kingdom has seen, or a refusal would tell of obstacles in the fog."""
    reach = game.rules.bounties.explored_within_tiles
    if game.ground.connects(hero.at, bounty.at, reach):
        return True
    has_given_up = bounty.refused.get(hero.id, 0) is None
    return not has_given_up and fog.hopeful_spot(game, hero.at, bounty.at, reach) is not None


def _refuse(game: Game, hero: Hero, bounty: Bounty, asked: int | None) -> None:
    if hero.id not in bounty.refused:
        news.tell(game, "no", hero, asked or 0, str(bounty.id))
    bounty.refused[hero.id] = asked


def _why_spurned(game: Game, bounty: Bounty) -> str:
    opening = f"Every hero refuses the bounty to {bounty.kind}:"
    asks = [(asked, hero) for hero in game.heroes.values() if (asked := bounty.refused[hero.id]) is not None]
    if not asks:
        return f"{opening} there is no way there, for any reward."
    asked, hero = min(asks, key=lambda ask: ask[0])
    why = (
        "too far" if _for_the_way(game, hero, bounty) > _for_the_risk(game, hero, bounty) else "too dangerous"
    )
    return f"{opening} it is {why}. {asked} gold would be enough."


def _for_the_way(game: Game, hero: Hero, bounty: Bounty) -> int:
    return distance(hero.at, bounty.at) * game.rules.bounties.gold_per_tile


def _for_the_risk(game: Game, hero: Hero, bounty: Bounty) -> int:
    return game.rules.bounties.gold_for_even_fight * _danger_percent(game, hero, bounty) // 100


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


def on(game: Game, target: int) -> Bounty | None:
    return next((bounty for bounty in game.bounties.values() if bounty.target == target), None)


def _fund(game: Game, bounty: Bounty, amount: int) -> None:
    gold.move(game, "bounties", gold.TREASURY, bounty.account, amount)
    for hero in game.heroes.values():
        hero.think_again()
