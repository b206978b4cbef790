"""Villagers stroll near their house, and run into it from monsters (KIN-2)."""

from tallyhold_kingdom import fog, units
from tallyhold_kingdom.game import Game


def act(game: Game) -> None:
    rules = game.rules.villagers
    for villager in game.awake(game.villagers):
        house = game.buildings[villager.home]
        threatened = fog.monster_near(game, villager, rules.stroll_tiles)
        if villager.inside:
            spot = None if threatened else units.spot_near(game, house.at, rules.stroll_tiles)
            if spot is None:
                units.wait(game, villager)
                continue
            units.come_out(game, villager)
            villager.activity, villager.destination = "strolling", spot
        if villager.activity == "strolling":
            if threatened or units.go(game, villager, villager.destination) != "walking":
                villager.activity = "returning"
        elif units.go(game, villager, house.door) == "arrived":
            units.go_in(game, villager, house)
            villager.activity = "resting"
            units.wait(game, villager, game.chance.between(1, 2 * rules.indoor_ticks))
