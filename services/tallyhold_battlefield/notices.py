"""A guild's members hear when it loses a province."""

from collections.abc import Iterator

from tallyhold_contracts.battlefield import ProvinceCaptured
from tallyhold_core.service import Notice, to_player


def captured(event: ProvinceCaptured) -> Iterator[Notice]:
    for member in event.former_members:
        yield to_player(
            member,
            "province_lost",
            battlefield=event.battlefield,
            province=event.province,
            guild=event.former_owner,
            taken_by=event.guild,
        )
