"""Plays a system on the real runtime while processes die and messages stray, and then checks the books."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tallyhold import verification, wiring
from tallyhold.testing.faults import storm
from tallyhold.testing.faults.cluster import Cluster
from tallyhold.testing.faults.processes import StallingLoop
from tallyhold.testing.faults.weather import PER_COMMIT, PER_MESSAGE, PER_PUBLICATION, PER_SAVE, Weather
from tallyhold.testing.faults.world import load_first_rules, simulated
from tallyhold.testing.game import Game
from tallyhold.testing.holds import HoldCheck
from tallyhold.testing.visits import Requests, Visit
from tallyhold.testing.watching import Watched
from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.control import SettleWorld
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.refusals import Refusal, Unavailable
from tallyhold_core.bus.caller import Caller
from tallyhold_core.rules import RuleFiles, read_world
from tallyhold_core.runtime.payments.saga_state import open_sagas
from tallyhold_core.service import Entity, Service
from tallyhold_core.storage.store import Store

Play = Callable[[Visit], Awaitable[object]]

PLAYERS = ("alice", "bob", "carol", "dave")
"""The last has nothing, so that the ledger refuses some payments."""

_RATES = {
    **PER_MESSAGE,
    **PER_PUBLICATION,
    **PER_SAVE,
    **{fault: rate / 2 for fault, rate in PER_COMMIT.items()},
    **dict.fromkeys(("crash before a commit", "crash during a commit", "crash after a commit"), 0.012),
    **dict.fromkeys(("crash", "orderly restart", "power cut", "process cut off from the bus"), 0.01),
}
_FUNDS = 10_000
_SECONDS_PER_TURN = 0.5
_RECOVERY_SECONDS = 180
_TIMERS_AT_THE_END = 3
_STORY_LINES = 60


@dataclass
class CrashReport:
    """What all the seeds of a crash test came to, by name, for a test to see that it tried enough."""

    done: Counter[str] = field(default_factory=Counter)
    """Commands and queries that were answered with a yes."""
    refused: Counter[str] = field(default_factory=Counter)
    """The codes of the refusals that ended a turn."""
    events: Counter[str] = field(default_factory=Counter)
    """Those in the system's log."""
    faults: Counter[str] = field(default_factory=Counter)


def crash_test(
    service: Service[Any],
    play: Play,
    *,
    seeds: Iterable[int] = range(3),
    turns: int = 40,
    rules: RuleFiles | None = None,
    funds: Mapping[str, int] | None = None,
    check: Play | None = None,
    unheld: Iterable[Entity[Any]] = (),
) -> CrashReport:
    """For each seed, players take `turns` at `play` in a new world, in memory and in virtual time.

    `funds` is what all players but one start with: by default 10,000 of the main currency. `check` is for
    a test's own assertions, once the world is at rest. `unheld` is as for `given`. A failure names its seed.
    """
    __tracebackhide__ = True
    if wiring.SERVICES.get(service.name) is not service:
        raise LookupError(
            f"{service.name} is not installed, so the ledger would not know its accounts. Name it in the"
            " entry point group tallyhold.systems, and run `pip install --editable .` on its package."
        )
    game, holds, report = Game(service, rules or {}), HoldCheck(service, unheld), CrashReport()
    funds = {read_world(game.version).main_currency: _FUNDS} if funds is None else funds
    for seed in seeds:
        run = _Run(game, service, holds, Weather(Random(seed), _RATES, share_of_standbys=0.3), report)
        with asyncio.Runner(loop_factory=StallingLoop) as runner:
            runner.run(run.play_and_check(play, turns, funds, check))
        if run.problems:
            failure = AssertionError(
                "\n".join([f"{service.name} fails with seeds=[{seed}]:", *dict.fromkeys(run.problems)])
            )
            story = [line for line in run.weather.story if not any(each in line for each in PER_MESSAGE)]
            for line in story[:-_STORY_LINES]:
                if "Traceback" in line:
                    failure.add_note(line)
            failure.add_note(
                "\n".join(["\nWhat happened last, stray messages aside:", *story[-_STORY_LINES:]])
            )
            raise failure from run.cause
    if not report.events:
        raise AssertionError(f"{service.name} logged nothing, so nothing was tested: {dict(report.refused)}")
    return report


class _Run:
    """One seed."""

    _cluster: Cluster
    _caller: Caller
    _requests: Requests

    def __init__(
        self, game: Game, service: Service[Any], holds: HoldCheck, weather: Weather, report: CrashReport
    ) -> None:
        self.problems: list[str] = []
        self.cause: Exception | None = None
        """The first exception that the test's own `play` or `check` raised."""
        self.weather = weather
        self._game = game
        self._service = service
        self._report = report
        self._watched = Watched(service, holds, self.problems)

    async def play_and_check(
        self, play: Play, turns: int, funds: Mapping[str, int], check: Play | None
    ) -> None:
        services = {**self._game.services, self._service.name: self._watched.service}
        async with simulated(services, self.weather, self.problems) as (self._cluster, self._caller):
            self._requests = Requests(self._caller, self.weather, self._service)
            try:
                async with asyncio.timeout(turns * _SECONDS_PER_TURN + _RECOVERY_SECONDS):
                    await load_first_rules(self._caller, self._game.folder)
                    await self._take_turn(lambda visit: _fund(visit, funds), may_be_refused=False)
                    await self._play_under_faults(play, turns)
                    await self._take_turn(lambda visit: self._come_to_rest(), may_be_refused=False)
                    if check and not self.problems:
                        await self._take_turn(check, may_be_refused=False)
            except TimeoutError:
                self.problems.append(
                    f"no recovery: not at rest {_RECOVERY_SECONDS} seconds after the faults."
                )
            await self._cluster.stop()  # It saves all entities, which `verify` compares with a replay.
            await self._check_the_books()
        self._report.faults += self.weather.struck
        self._report.done += self._requests.answered

    async def _play_under_faults(self, play: Play, turns: int) -> None:
        chance = self.weather.chance
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(storm.rage(self._cluster, turns * _SECONDS_PER_TURN, {}))
            for _ in range(turns):
                # Most come at once, to race each other.
                await asyncio.sleep(chance.choice((0, 0, chance.uniform(0, 6 * _SECONDS_PER_TURN))))
                tasks.create_task(self._take_turn(play))
                if chance.random() < 0.1:
                    self._skip_to_a_timer(early_seconds=chance.uniform(0, 0.3))

    async def _take_turn(self, play: Play, *, may_be_refused: bool = True) -> None:
        chance = self.weather.chance
        try:
            await play(Visit(self._requests, chance.choice(PLAYERS), PLAYERS, chance))
        except Exception as fault:
            if may_be_refused and isinstance(fault, Refusal):
                self._report.refused[fault.code] += 1
            else:
                self.problems.append(f"{type(fault).__name__}: {fault}")
                self.cause = self.cause or fault

    def _skip_to_a_timer(self, early_seconds: float = 0) -> None:
        """With none set, some hours pass, for cooldowns to end."""
        clocks = self._cluster.clocks
        due = self._watched.next_due(clocks.true())
        micros = due - clocks.true() if due else self.weather.chance.randint(1, 30) * storm.HOUR_MICROS
        self.weather.note("time passed", f"{micros / 1e6:.0f} seconds")
        clocks.sleep(max(0, micros - int(early_seconds * 1e6)))

    async def _come_to_rest(self) -> None:
        await self._settle()
        for _ in range(self.weather.chance.choice((0, _TIMERS_AT_THE_END))):  # Or else accounts stay in use.
            self._skip_to_a_timer()
            await self._settle()
        await self._requests.send_all_again()
        await self._settle()

    async def _settle(self) -> None:
        """A world settles only the logs that have a writer, so first all must have one."""
        while True:
            await asyncio.sleep(1)
            if all([await self._caller.is_serving(name) for name in self._cluster.services]):
                with contextlib.suppress(Unavailable):
                    await self._caller.ask(SettleWorld())
                    return

    async def _check_the_books(self) -> None:
        database = self._cluster.disk.database
        self.problems += self._requests.problems()
        for partition in self._service.partitions(self._cluster.world.partitions):
            store = Store(database, partition.stream)
            self._report.events.update([entry.type async for chunk in store.chunks() for entry in chunk])
            for saga in await open_sagas(store):
                transfers = b", ".join(map(bytes, saga.transfers)).decode()
                state = "owed: the ledger keeps refusing" if saga.attempt else "held: there is no answer to"
                self.problems.append(f"left {state} {transfers}.")
        self.problems += [f"verify: {each}" for each in (await verification.verify(database)).problems]


async def _fund(visit: Visit, funds: Mapping[str, int]) -> None:
    for player in PLAYERS[:-1]:
        if moves := moves_between("world:tests", player_account(player), funds):
            await visit.send(MakeTransfer(reason="funds", moves=moves), by="server")
