"""What a backup's checksum cannot show: that the world in it is whole, and that this release can run it."""

import re
from collections import defaultdict
from importlib.metadata import version

from tallyhold.absent_systems import absence_notes
from tallyhold.wiring import SERVICES
from tallyhold.world_head import HeadMaker, WorldHead
from tallyhold_core.installed import service_of
from tallyhold_core.log import Head, check_entry, check_head, check_link
from tallyhold_core.storage.backup_file import BadBackup, Manifest
from tallyhold_core.storage.dump import LogRows, Rows, StreamRows


class Chains:
    """Follows each log's hash chain as its rows go by, and raises `LogDamaged` where one breaks."""

    def __init__(self) -> None:
        self.heads: defaultdict[str, Head] = defaultdict(Head)
        self._recorded: defaultdict[str, Head] = defaultdict(Head)
        self._maker = HeadMaker()

    def follow(self, chunk: Rows) -> None:
        self._maker.follow(chunk)
        if isinstance(chunk, StreamRows):
            self._recorded[chunk.stream] = Head(*chunk.rows[0][:2])
        elif isinstance(chunk, LogRows):
            for entry in chunk.rows:
                check_entry(chunk.stream, self.heads[chunk.stream].position + 1, entry)
                check_link(chunk.stream, self.heads[chunk.stream], entry)
                self.heads[chunk.stream] = Head(entry.position, entry.hash)

    def finish(self) -> None:
        for stream in sorted(self.heads.keys() | self._recorded.keys()):
            check_head(stream, self.heads[stream], self._recorded[stream])

    def head(self) -> WorldHead:
        return self._maker.head()


def describe(head: WorldHead) -> str:
    entries = {log: extent.entries for log, extent in head.extents.items()}
    return "\n".join(
        [*absence_notes(entries), f"Log entries: {sum(entries.values()):,}", f"Head hash: {head}"]
    )


def this_release() -> str:
    return version("tallyhold")


def refuse_newer_release(manifest: Manifest) -> None:
    if _numbers(manifest.release) > _numbers(this_release()):
        raise BadBackup(
            f"it is from a newer release of Tallyhold ({manifest.release}, and this is {this_release()});"
            " upgrade first"
        )


def refuse_unknown_events(chunk: Rows) -> None:
    """Builds between two releases share a number. An absent system's log is kept unread."""
    if isinstance(chunk, LogRows) and (service := SERVICES.get(service_of(chunk.stream))):
        known = {kind.__name__: kind.version for kind in service.events}
        for entry in chunk.rows:
            if entry.version > known.get(entry.type, 0):
                raise BadBackup(
                    f"it is from a newer release of Tallyhold (its {chunk.stream} log has the event"
                    f" {entry.type}, version {entry.version}); upgrade first"
                )


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", release)[:3]]
