"""Finds what an order names, or refuses it."""

from collections.abc import Mapping
from typing import TypeVar

from tallyhold_contracts.kingdom_game import Point
from tallyhold_contracts.refusals import Invalid, NotFound, Refusal
from tallyhold_kingdom.entities import Building
from tallyhold_kingdom.game import Game

T = TypeVar("T")


def by_id(table: Mapping[int, T], given_id: str, what: str) -> T:
    number = int(given_id) if given_id.isdecimal() else 0
    if number not in table or str(number) != given_id:
        raise NotFound(f"The kingdom knows of no such {what}.")
    return table[number]


def named(table: Mapping[str, T], name: str, what: str) -> T:
    if name not in table:
        raise Invalid(f"There is no {what} called {name}.", choices=list(table))
    return table[name]


def finished_building(game: Game, given_id: str) -> Building:
    building = by_id(game.buildings, given_id, "building")
    if not building.level:
        raise Refusal("not_built", "The crew has not finished that building.")
    return building


def require_on_map(game: Game, *tiles: Point) -> None:
    ground = game.ground
    if not all(ground.holds(*tile) for tile in tiles):
        raise Invalid("That is off the map.", code="off_map", width=ground.width, height=ground.height)


def spoken(name: str) -> str:
    return name.replace("_", " ")
