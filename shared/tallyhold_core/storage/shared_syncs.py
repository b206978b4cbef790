"""Lets the commits of several logs share one transaction, and so one sync."""

import contextlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tallyhold_core.storage.database import Session

Work = Callable[[Session], Any]


@dataclass(slots=True, eq=False)
class _Share:
    work: Work
    is_done: bool = False


class SharedSyncs:
    """For a database with one writing thread. Whichever commit gets its turn takes along all that wait.

    If that fails, each is tried alone in its own turn and meets its own fault. So a work must be safe to run
    again, as a lease's commit is: it checks that the log is where it was.
    """

    def __init__(self, in_one_transaction: Callable[[Work], Work]) -> None:
        self._in_one_transaction = in_one_transaction
        self._waiting: deque[_Share] = deque()

    def join(self, work: Work) -> Work:
        """What to run on the writing thread. The work is on disk when that returns."""
        self._waiting.append(own := _Share(work))

        def take_turn(session: Session) -> None:
            if own.is_done:
                return None
            shares = [self._waiting.popleft() for _ in range(len(self._waiting))]
            if len(shares) > 1 and own in shares:
                with contextlib.suppress(Exception):
                    return self._commit(session, shares)
            return self._commit(session, [own])

        return take_turn

    def _commit(self, session: Session, shares: list[_Share]) -> None:
        def all_works(session: Session) -> None:
            for share in shares:
                share.work(session)

        self._in_one_transaction(all_works)(session)
        for share in shares:
            share.is_done = True
