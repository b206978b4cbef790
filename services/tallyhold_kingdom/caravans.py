"""A trading post's caravan goes to the castle and back, and is paid for the distance (KIN-29, KIN-30)."""

from tallyhold_kingdom import fog, gold, news, paths, tills, units
from tallyhold_kingdom.entities import Building, Caravan
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import distance, within


def act(game: Game) -> None:
    for caravan in game.awake(game.caravans):
        post = game.buildings[caravan.home]
        if caravan.inside:
            if not _way_is_clear(game, caravan, post):
                units.wait(game, caravan)
                continue
            units.come_out(game, caravan)
            caravan.activity, caravan.scared_by = ("homebound" if caravan.unloaded else "outbound"), 0
            caravan.target = _next_stop(game, caravan, post).id
        elif caravan.activity != "sheltering":
            _look_out(game, caravan, post)
        stop = game.buildings[caravan.target]
        progress = units.go(game, caravan, stop.door, by_road=True)
        if progress == "arrived":
            _arrive(game, caravan, stop, post)
        elif progress == "blocked":
            # Cut off from one end, it waits at the other.
            caravan.target = game.castle.id if stop is post else post.id


def fare(game: Game, post: Building) -> int:
    """The straight distance is not rounded before it is priced."""
    rate = game.rules.caravans.gold_per_100_tiles
    return distance((post.x * rate, post.y * rate), (game.castle.x * rate, game.castle.y * rate)) // 100


def _next_stop(game: Game, caravan: Caravan, post: Building) -> Building:
    return post if caravan.unloaded else game.castle


def _look_out(game: Game, caravan: Caravan, post: Building) -> None:
    if monster := fog.monster_near(game, caravan, game.flee_distance):
        shelter = min(post, game.castle, key=lambda building: distance(building.at, caravan.at))
        caravan.activity, caravan.target, caravan.scared_by = "sheltering", shelter.id, monster.id
        news.tell(game, "caravan_sheltering", caravan)


def _way_is_clear(game: Game, caravan: Caravan, post: Building) -> bool:
    """The driver knows only of monsters at the door, and of the one that they fled from."""
    door = _next_stop(game, caravan, post).door
    if fog.monster_near(game, caravan, game.flee_distance):
        return False
    if (route := paths.find_route(game.ground, caravan.at, door, 0)) is None:
        return False
    monster = game.monsters.get(caravan.scared_by)
    return monster is None or not any(within(tile, monster.at, game.flee_distance) for tile in route)


def _arrive(game: Game, caravan: Caravan, stop: Building, post: Building) -> None:
    units.go_in(game, caravan, stop)
    units.wait(game, caravan, game.rules.caravans.stop_ticks)
    if caravan.activity != "sheltering":
        caravan.activity = "loading" if stop is post else "unloading"
    if stop is not post:
        caravan.unloaded, caravan.owed = True, fare(game, post)
    elif caravan.unloaded:
        tills.pay_in(game, "caravans", gold.WORLD, post, caravan.owed)
        game.score.caravan_trips += 1
        news.tell(game, "caravan_paid", post, caravan.owed)
        caravan.unloaded, caravan.owed = False, 0
