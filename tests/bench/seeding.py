"""Fills a stopped world's log with events, where sending each as a request would take minutes."""

from itertools import islice

from tallyhold_core.log import chain
from tallyhold_core.storage.lease import Commit, Lease

_EVENTS_A_COMMIT = 10_000


async def append(database, stream, events):
    """The service builds its caches from them when it next starts, as it does after a crash."""
    lease, events = await Lease.take(database, stream, "bench", standby=False), iter(events)
    while some := list(islice(events, _EVENTS_A_COMMIT)):
        entries, head = [], lease.head
        for event in some:
            entries.append(chain(head, lease.at, event, event.model_dump_json().encode()))
            head = head._replace(position=entries[-1].position, hash=entries[-1].hash)
        await lease.commit(Commit(entries), lease.at, head.position)
    await lease.release()
