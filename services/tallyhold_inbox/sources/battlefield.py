"""A guild's members hear when it loses a province."""

from collections.abc import Iterator

from tallyhold_contracts.battlefield import ProvinceCaptured
from tallyhold_inbox.notices import Notice, Notices, to_player


def _captured(event: ProvinceCaptured) -> Iterator[Notice]:
    for member in event.former_members:
        yield to_player(
            member,
            "province_lost",
            battlefield=event.battlefield,
            province=event.province,
            guild=event.former_owner,
            taken_by=event.guild,
        )


NOTICES: Notices = {ProvinceCaptured: _captured}
