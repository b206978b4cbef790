"""Guilds of bots: who plays with whom, and under what name."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from tallyhold_client import AsyncClient
from tallyhold_simulator.names import guild_name
from tallyhold_simulator.player import Player


class Party(NamedTuple):
    """The bots of one guild, the leader first. A guild that exists already needs no `name`."""

    id: str
    name: str
    members: Sequence[Player]


async def parties_of(
    server: AsyncClient, players: Sequence[Player], size: int, taken: Collection[str]
) -> list[Party]:
    """A player who is in a guild plays for it. The others make new ones, whose ids are not `taken`."""
    members_of: dict[str | None, list[Player]] = defaultdict(list)
    for player in players:
        members_of[(await server.players.get(player.id)).guild].append(player)
    free = members_of.pop(None, [])
    numbers = (number for number in count(1) if f"bots-{number}" not in taken)
    return [
        *(Party(str(id), "", members) for id, members in members_of.items()),
        *(
            Party(f"bots-{number}", guild_name(number - 1), free[first : first + size])
            for first, number in zip(range(0, len(free), size), numbers, strict=False)
        ),
    ]


async def enrol(player: AsyncClient, guild: str, name: str, *, leads: bool) -> None:
    """The leader founds the guild, and the others join it."""
    await (player.guilds.found(name, id=guild) if leads else player.guilds.join(guild))
