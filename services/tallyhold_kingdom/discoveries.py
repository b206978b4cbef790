"""What a level hides: a stranded convoy, a guarded cache or a hoard (MIS-5, MIS-6).

Nothing of one is in the game until its place is seen, so nothing can give it away.
"""

from tallyhold_kingdom import bounties, chests, fog, gold, lairs, monsters, news, units
from tallyhold_kingdom.entities import Discovery, Hero, Lair, Monster
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import within
from tallyhold_kingdom.levels import Hidden, PlacedLair


def act(game: Game) -> None:
    hidden = game.level.discoveries
    for number in [number for number in game.unfound_discoveries if fog.is_seen(game, *hidden[number].at)]:
        game.unfound_discoveries.remove(number)
        _find(game, hidden[number])
    for discovery in game.discoveries.values():
        if discovery.status == "open":
            _judge(game, discovery)


def obstacles(game: Game, discovery: Discovery) -> list[Monster | Lair]:
    standing = (game.monsters.get(each) or game.lairs.get(each) for each in discovery.obstacles)
    return [each for each in standing if each]


def is_optional(game: Game, enemy: Monster | Lair) -> bool:
    """Whether it came with a discovery, so that no win can need it."""
    origin = enemy.home if isinstance(enemy, Monster) else enemy.id
    return any(origin == each.id or origin in each.obstacles for each in game.discoveries.values())


def convoy_waiting(game: Game, hero: Hero) -> Discovery | None:
    """One near by, whose siege is lifted."""
    for each in game.discoveries.values():
        is_near = each.is_on_map and within(hero.at, each.at, game.rules.heroes.chest_tiles)
        if is_near and not obstacles(game, each) and game.ground.connects(hero.at, each.at):
            return each
    return None


def _find(game: Game, hidden: Hidden) -> None:
    rules, (x, y) = game.rules.discoveries, hidden.at
    prize = {"convoy": rules.convoy_gold, "cache": rules.cache_gold, "hoard": rules.hoard_gold}[hidden.kind]
    discovery = Discovery(id=game.new_id(), kind=hidden.kind, x=x, y=y, prize=prize)
    game.discoveries[discovery.id] = discovery
    news.tell(game, "discovery", discovery, detail=hidden.kind)
    if hidden.lair:
        discovery.obstacles.append(lairs.dig(game, PlacedLair(kind=hidden.lair, at=hidden.at)).id)
    if hidden.guardian:
        guardian = monsters.create(game, hidden.guardian, hidden.at, home=discovery.id)
        guardian.hp = guardian.max_hp = guardian.hp * rules.guardian_hp_percent // 100
        discovery.obstacles.append(guardian.id)
        reward = min(rules.guardian_bounty, gold.held(game, gold.TREASURY))
        bounties.offer(game, guardian.at, guardian.id, reward)
    if hidden.besiegers:
        discovery.last_tick = game.tick + rules.convoy_ticks
    for kind in hidden.besiegers:
        besieger = monsters.create(game, kind, hidden.at, home=discovery.id)
        units.wait(game, besieger, len(discovery.obstacles))
        discovery.obstacles.append(besieger.id)


def _judge(game: Game, discovery: Discovery) -> None:
    if not obstacles(game, discovery) and (discovery.kind != "convoy" or _is_reached(game, discovery)):
        discovery.status = "won"
        if discovery.kind == "convoy":
            gold.move(game, "windfalls", gold.WORLD, gold.TREASURY, discovery.prize)
        else:
            chests.leave_prize(game, game.ground.nearest_open(*discovery.at), discovery.prize)
        news.tell(game, "discovery_won", discovery, discovery.prize, discovery.kind)
    elif discovery.last_tick is not None and game.tick >= discovery.last_tick:
        discovery.status = "lost"
        news.tell(game, "discovery_lost", discovery, detail=discovery.kind)


def _is_reached(game: Game, convoy: Discovery) -> bool:
    near = game.folk_grid.around(*convoy.at, game.rules.discoveries.convoy_tiles)
    return any(isinstance(unit, Hero) for unit in near)
