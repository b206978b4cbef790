"""A rich and reckless ruler of `demo_1`. Run as a module, it plays on from a save and prints the hash."""

import random
import sys
from pathlib import Path

from tallyhold_contracts import kingdom_game as orders
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.rules import default_files
from tallyhold_kingdom import engine

ORDER_TICKS = 4

# More gold and earlier raids, so that a short game has all that a long one has.
_LEVEL = (
    default_files("tallyhold_kingdom")["level_demo_1.toml"]
    .replace("starting_gold = 1500", "starting_gold = 30000")
    .replace("first_raid_tick = 700", "first_raid_tick = 100")
    .replace("first_raid_tick = 1500", "first_raid_tick = 200")
    .replace("first_raid_tick = 2200", "first_raid_tick = 300")
    .replace("tick = 2700", "tick = 400")
    .replace("every_ticks = 900", "every_ticks = 200")
    .replace(
        "buildings = [",
        """monsters = [{ kind = "grindfang", at = [36, 40] }]
        buildings = [
            { kind = "trading_post", at = [68, 32] }, { kind = "market", at = [26, 38] },
            { kind = "forge", at = [28, 30] }, { kind = "temple", at = [20, 26] },
            { kind = "necromancer_guild", at = [15, 28] }, { kind = "warrior_guild", at = [24, 25] },
            { kind = "inn", at = [16, 41] },""",
    )
)
RULES = engine.load_rules({"level_demo_1.toml": _LEVEL})


def new_game(seed):
    return engine.new_game(RULES, "demo_1", ("easy", "normal", "hard")[seed % 3], seed)


def random_order(game, seed):
    """It follows from the seed and the game alone, so a loaded game is given the same orders."""
    draw = random.Random(seed * 1_000_000 + game.tick)

    def one_of(*tables):
        return str(draw.choice([0, *(key for table in tables for key in table)]))

    rules, building = game.rules, one_of(game.buildings)
    guilds = [each.id for each in game.buildings.values() if each.kind.endswith("guild")]
    near, anywhere = (draw.randint(5, 40), draw.randint(18, 46)), (draw.randint(-2, 98), draw.randint(-2, 66))
    weighted = [
        (12, lambda: orders.Build(building_type=draw.choice(list(rules.buildings)), at=near)),
        (4, lambda: orders.Build(building_type="wall", at=draw.choice([near, anywhere]))),
        (3, lambda: orders.Upgrade(building=building)),
        (6, lambda: orders.CancelWork(building=one_of(game.works))),
        (1, lambda: orders.Demolish(building=building)),
        (10, lambda: orders.Recruit(building=one_of(guilds))),
        (2, lambda: orders.Revive(hero=one_of(game.fallen))),
        (3, lambda: orders.PostBounty(target=one_of(game.monsters, game.lairs), reward=draw.randint(1, 600))),
        (2, lambda: orders.PostBounty(at=anywhere, reward=draw.randint(1, 400))),
        (1, lambda: orders.RaiseBounty(bounty=one_of(game.bounties), amount=draw.randint(1, 200))),
        (1, lambda: orders.CancelBounty(bounty=one_of(game.bounties))),
        (2, lambda: orders.Cast(spell=draw.choice(list(rules.spells)), at=near)),
        (1, lambda: orders.Research(subject=draw.choice(list(rules.research)))),
        (1, lambda: orders.SetPolicy(policy=draw.choice(list(rules.policies)))),
        (
            1,
            lambda: orders.SetTax(threshold=draw.choice([20, 40, 41, 150]), flee_distance=draw.randint(4, 6)),
        ),
        (
            2,
            lambda: orders.SetTill(building=building, mode=draw.choice(["on_rounds", "off_rounds", "first"])),
        ),
    ]
    weights, makers = zip(*weighted, strict=True)
    return draw.choices(makers, weights)[0]()


def step(game, seed):
    """One tick, and now and then an order. Returns the order's refusal, if it met one."""
    engine.tick(game)
    if game.tick % ORDER_TICKS == 0:
        try:
            engine.give_order(game, random_order(game, seed))
        except Refusal as refusal:
            return refusal
    return None


def play(game, seed, ticks):
    for _ in range(ticks):
        step(game, seed)
    return game


if __name__ == "__main__":
    path, seed, ticks = sys.argv[1:]
    print(engine.state_hash(play(engine.load(RULES, Path(path).read_bytes()), int(seed), int(ticks))))
