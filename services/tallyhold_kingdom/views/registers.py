"""A line for each of the crown's heroes, guilds, works and tills (VIEW-6)."""

from collections.abc import Callable, Iterator

from tallyhold_contracts.kingdom_views import REGISTER_FILTERS, RegisterFilter, RegisterLine, RegisterName
from tallyhold_contracts.refusals import Invalid
from tallyhold_kingdom import crew, fog, gold, guilds, tills
from tallyhold_kingdom.entities import Building, Entity
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.lookup import spoken
from tallyhold_kingdom.names import ref

_PASTIMES = ("idle", "strolling", "exploring")


def register(
    game: Game, name: RegisterName, words: str = "", only: RegisterFilter | None = None
) -> list[RegisterLine]:
    if only is not None and only not in (choices := REGISTER_FILTERS[name]):
        detail = f"filter: The {name} register has no filter {only}."
        raise Invalid(detail, field="filter", choices=list(choices))
    sought = words.casefold().split()
    return [
        line
        for line in _REGISTERS[name](game)
        if only in (None, *line.filters)
        and all(word in f"{line.subject.name} {line.text}".casefold() for word in sought)
    ]


def _heroes(game: Game) -> Iterator[RegisterLine]:
    for hero in game.heroes.values():
        doing = "fighting" if hero.foe else spoken(hero.activity)
        text = f"Level {hero.level} {spoken(hero.kind)}, {hero.hp}/{hero.max_hp} HP, {doing}"
        passes: dict[RegisterFilter, bool] = {
            "idle": doing in _PASTIMES,
            "on_bounty": hero.target in game.bounties,
            "hurt": hero.is_below(game.rules.shops.drink_below_percent),
            "leaving": hero.unhappy_since is not None,
            "without_guild": not hero.home,
        }
        yield _line(hero, text, gold.held(game, hero.account), passes)


def _guilds(game: Game) -> Iterator[RegisterLine]:
    for guild in game.buildings.values():
        kind = game.rules.buildings[guild.kind]
        if kind.hero_class and guild.level:
            free, places = guilds.free_places(game, guild), kind.places * guild.level
            text = f"Level {guild.level}, {places - free} of {places} places taken"
            passes: dict[RegisterFilter, bool] = {
                "with_room": free > 0,
                "full": free <= 0,
                "monsters_near": _has_monsters_near(game, guild),
            }
            yield _line(guild, text, gold.held(game, guild.till), passes)


def _works(game: Game) -> Iterator[RegisterLine]:
    for number, (site_id, work) in enumerate(game.works.items(), 1):
        site = game.buildings[site_id]
        text = f"{number}. {work.task.capitalize()}, {crew.percent_done(site, work)}%"
        passes: dict[RegisterFilter, bool] = {
            "building": work.task == "building",
            "upgrading": work.task == "upgrading",
            "damaged": site.hp < site.max_hp,
            "stopped": work.stopped,
        }
        yield _line(site, f"{text}, stopped" if work.stopped else text, gold.held(game, site.till), passes)


def _income(game: Game) -> Iterator[RegisterLine]:
    for till in tills.in_use(game):
        held = gold.held(game, till.till)
        text = f"{held} gold in the till, {'on' if till.on_rounds else 'off'} the rounds"
        passes: dict[RegisterFilter, bool] = {
            "gold_in_till": held > 0,
            "off_rounds": not till.on_rounds,
            "monsters_near": _has_monsters_near(game, till),
        }
        yield _line(till, text, held, passes)


def _has_monsters_near(game: Game, building: Building) -> bool:
    return fog.monster_near(game, building, game.rules.shops.scare_tiles) is not None


def _line(subject: Entity, text: str, held: int, passes: dict[RegisterFilter, bool]) -> RegisterLine:
    filters = [name for name, is_passed in passes.items() if is_passed]
    return RegisterLine(subject=ref(subject), text=text, gold=held, filters=filters)


_REGISTERS: dict[RegisterName, Callable[[Game], Iterator[RegisterLine]]] = {
    "heroes": _heroes,
    "guilds": _guilds,
    "works": _works,
    "income": _income,
}
