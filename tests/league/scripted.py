"""A stand-in for the battlefield service, which logs whatever result it is given."""

from tallyhold_contracts.battlefield import BattlefieldEnded, FinalStanding
from tallyhold_contracts.control import SettleWorld
from tallyhold_contracts.messages import Command, Done
from tallyhold_core.service import Decision, Service


class Announce(Command[Done]):
    service = "battlefield"

    ended: BattlefieldEnded


SERVICE = Service("battlefield", [], [BattlefieldEnded], evolve=lambda draft, event: None, load_rules=None)
SERVICE.command(Announce, lambda state, command, context: Decision([command.ended]))


async def announce(world, season, number=0, order=None, players=None):
    """End one of a season's battlefields. By default each guild's leader won an advance."""
    battlefield = season["battlefields"][number]
    guilds = [
        FinalStanding(
            guild=guild, points=0, provinces=1, players=(players or {}).get(guild, [f"{guild}-leader"])
        )
        for guild in order or battlefield["guilds"]
    ]
    ended = BattlefieldEnded(battlefield=battlefield["id"], season=season["number"], guilds=guilds)
    await world.caller.ask(Announce(ended=ended))


async def end(world, *arguments, **options):
    await announce(world, *arguments, **options)
    await world.caller.ask(SettleWorld())
