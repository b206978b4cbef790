"""A player hears when a season's reward can be claimed (LEA-9)."""

from collections.abc import Iterator

from tallyhold_contracts.league import ResultRecorded
from tallyhold_core.service import Notice, to_player


def recorded(event: ResultRecorded) -> Iterator[Notice]:
    for result in event.guilds:
        for player in result.players:
            yield to_player(
                player,
                "reward_ready",
                season=event.season,
                guild=result.guild,
                league=event.level,
                place=result.place,
                reward=result.reward,
            )
