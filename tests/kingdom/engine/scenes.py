"""A bare stage on which a test puts only what its rule is about."""

from tallyhold_contracts.kingdom_game import Build, Recruit
from tallyhold_kingdom import buildings, combat, engine, gold, lairs, monsters, units
from tallyhold_kingdom.levels import PlacedLair
from tests.kingdom.engine.fog import UNPAID

NEVER = 10**9
WIDTH, HEIGHT = 120, 60
CASTLE = (10, 30)
CASTLE_DOOR = (10, 33)
TREASURY = 100_000


def level_text(extra="", tiles=None, victory="{ raze_lairs = true }"):
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    for (x, y), tile in (tiles or {}).items():
        rows[y][x] = tile
    return f"""
        name = "Stage"
        starting_gold = {TREASURY}
        castle = {list(CASTLE)}
        victory = {victory}
        lairs = [{{ kind = "rat_nest", at = [119, 0] }}]
        tiles = {["".join(row) for row in rows]}
        {extra}
    """


class Scene:
    """An empty plain with a castle. Of the castle's people, only the categories in `keep` are there."""

    def __init__(self, *, keep=(), fog=False, difficulty="normal", seed=1, **level):
        self.rules = engine.load_rules({"level_stage.toml": level_text(**level)})
        self.game = game = engine.new_game(self.rules, "stage", difficulty, seed)
        self.castle = game.castle
        for lair in game.lairs.values():
            lair.spawn_tick, lair.sighted = NEVER, True
        for unit in list(game.folk()):
            if unit.category not in keep:
                units.remove(game, unit)
        if not fog:
            game.explored[:] = [2**WIDTH - 1] * HEIGHT

    def order(self, order):
        return engine.give_order(self.game, order)

    def run(self, ticks):
        for _ in range(ticks):
            engine.tick(self.game)

    def until(self, condition, most_ticks=1500):
        """Returns the ticks that it took."""
        for ticks in range(most_ticks + 1):
            if condition():
                return ticks
            engine.tick(self.game)
        raise AssertionError(f"it did not happen in {most_ticks} ticks")

    def building(self, kind, at, level=1, till=0):
        building = buildings.lay_site(self.game, kind, at)
        for _ in range(level):
            self.raise_level(building)
        self.give(building.till, till)
        return building

    def raise_level(self, building):
        buildings.add_level(self.game, building)

    def site(self, kind, at):
        return self.game.buildings[int(self.order(Build(building_type=kind, at=at)))]

    def wall_in(self, centre, radius):
        span = range(-radius, radius + 1)
        ring = [(dx, dy) for dx in span for dy in span if radius in (abs(dx), abs(dy))]
        return [self.building("wall", (centre[0] + dx, centre[1] + dy)) for dx, dy in ring]

    def hero(self, at, kind="warrior", *, purse=0, guild=None, trait="sullen", still=False, **fields):
        """With no `guild` given, they have none. A sullen hero's trait changes no sum of gold."""
        hall = guild or self.building(f"{kind}_guild", (117, 56))
        hero = self.game.heroes[int(self.order(Recruit(building=str(hall.id))))]
        if guild is None:
            buildings.take_down(self.game, hall)
        units.place(self.game, hero, *at)
        self.set_gold(hero.account, purse)
        hero.trait, hero.wake_tick = trait, NEVER if still else 0
        for name, value in fields.items():
            setattr(hero, name, value)
        return hero

    def monster(self, at, kind="goblin", *, still=False, raiding=False, **fields):
        monster = monsters.spawn(self.game, kind, at, raiding=raiding)
        monster.wake_tick = NEVER if still else 0
        for name, value in fields.items():
            setattr(monster, name, value)
        return monster

    def lair(self, at, kind="goblin_camp", first_raid_tick=None):
        return lairs.dig(self.game, PlacedLair(kind=kind, at=at, first_raid_tick=first_raid_tick))

    def wound(self, target, damage, by=None):
        combat.wound(self.game, target, damage, by)

    def kill(self, target, by=None):
        self.wound(target, NEVER, by)

    def give(self, account, amount):
        gold.move(self.game, "windfalls", "world", account, amount)

    def set_gold(self, account, amount):
        gold.move_all(self.game, "mission_end", account, "world")
        self.give(account, amount)

    def held(self, account):
        return self.game.balances.get(account, 0)

    @property
    def treasury(self):
        return self.held("treasury")

    def flow(self, name):
        return self.game.flows.get(name, 0)

    def facts(self, kind):
        return [fact for fact in self.game.facts if fact.kind == kind]

    def bought(self):
        return [(fact.detail, fact.amount) for fact in self.game.facts if fact.kind in ("purchase", "lesson")]

    def shown(self):
        return {int(entity.id) for entity in engine.map_view(self.game).entities}

    def only(self, table):
        [entity] = getattr(self.game, table).values()
        return entity


def results(scene):
    return engine.results(scene.game, UNPAID)
