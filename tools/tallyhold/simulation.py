"""Wires a scratch world for the simulator: the real services, on the in-process bus and in virtual time."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from tallyhold import wiring
from tallyhold.absent_systems import warn_of_absent_systems
from tallyhold.backup_checks import Chains, refuse_newer_release, refuse_unknown_events
from tallyhold.embedded import EmbeddedWorld
from tallyhold.failures import CommandError
from tallyhold_client import AsyncClient, OutcomeUnknown, Refused
from tallyhold_contracts.rule_versions import FieldChange
from tallyhold_core.log import LogDamaged
from tallyhold_core.rules import RuleFiles
from tallyhold_core.runtime.dependencies import Bounds, Progress
from tallyhold_core.storage.backup_file import BackupReader, BadBackup
from tallyhold_core.storage.database import Database, Session
from tallyhold_core.storage.dump import load
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.world import open_world
from tallyhold_core.times import from_micros
from tallyhold_core.virtual_time import VirtualTimeLoop
from tallyhold_simulator.figures import Run
from tallyhold_simulator.playing import Plan, Terms, play, rules_version

FIRST_DAY = datetime(2030, 1, 7, tzinfo=UTC)
"""A new world's. It is fixed, so that a report does not depend on the day on which it is made."""

_ENTITIES_A_PLAYER = 4
_FEWEST_ENTITIES = 2000
_UNSAVED_ENTRIES = 5000


@dataclass(frozen=True)
class Rules:
    """With no `files`, a new world has the defaults and a backup the rules that held in it."""

    name: str
    files: RuleFiles | None = None


class Outcome(NamedTuple):
    """`applied` is how the rules differed from a backup's."""

    run: Run
    terms: Terms
    applied: list[FieldChange]


def simulate(
    plan: Plan, rules: Rules, backup: Path | None, progress: Progress, earlier: Terms | None = None
) -> Outcome:
    """`earlier` are the terms of the run that this one is to be compared with."""
    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        try:
            return runner.run(_simulate(plan, rules, backup, progress, earlier))
        except OutcomeUnknown as fault:
            raise CommandError(f"the simulation stopped, because a service failed: {fault.detail}") from None


async def _simulate(
    plan: Plan, rules: Rules, backup: Path | None, progress: Progress, earlier: Terms | None
) -> Outcome:
    def replayed(log: str, done: int, total: int) -> None:
        progress(f"Replaying the {log} log", done, total)

    def played(day: int) -> None:
        progress(f"Playing days under {rules.name}", day, plan.days)

    # History goes to a scratch file, and the caches are small, so that more days take no more memory.
    entities = max(_FEWEST_ENTITIES, _ENTITIES_A_PLAYER * plan.players)
    bounds = Bounds(cached_entities=entities, unsaved_entries=_UNSAVED_ENTRIES, projects_unasked=False)
    async with aclosing(TransientDatabase(spill=True, cache_mib=2)) as database:
        began = await _restore(backup, database, progress) if backup else FIRST_DAY
        await warn_of_absent_systems(database)
        stored = await open_world(database, None if backup else False, partitions=None if backup else 1)
        # A real world's own secret would put its coming draws into the report.
        secret = sha256(b"simulation %d" % plan.seed).digest()
        stored = msgspec.structs.replace(stored, sandbox=False, secret=secret)
        services = wiring.with_needs(["players", *filter(_is_played, wiring.SERVICES)])
        world = EmbeddedWorld(began, plan.seed, bounds)
        async with world.running(database, stored, None if backup else rules.files, services, replayed):
            applied = await _apply(world.operator, rules.files) if backup and rules.files is not None else []
            files = (await world.operator.rules.version(await rules_version(world.operator))).files
            return Outcome(*await play(world, plan, rules.name, files, earlier, played), applied)


def _is_played(name: str) -> bool:
    """A game system with no bots may still pay, by a timer or on an event. Live work needs real time."""
    service = wiring.SERVICES[name]
    return bool(service.bots) or not (service.live or service.is_on == "always")


async def _restore(path: Path, database: Database, progress: Progress) -> datetime:
    """Checked as it is loaded, since a scratch database can be thrown away. Returns the world's time."""
    chains = Chains()

    def write(session: Session) -> None:
        done = 0
        for chunk in reader.chunks():
            chains.follow(chunk)
            refuse_unknown_events(chunk)
            load(session, chunk)
            done += len(chunk.rows)
            progress("Loading the backup's rows", done, reader.manifest.rows)
        chains.finish()

    try:
        with path.open("rb") as file:
            reader = BackupReader(file)
            refuse_newer_release(reader.manifest)
            await database.write(write)
    except (BadBackup, LogDamaged) as fault:
        raise CommandError(f"{path} cannot be simulated from: {fault}") from None
    return from_micros(reader.manifest.at)


async def _apply(operator: AsyncClient, files: RuleFiles) -> list[FieldChange]:
    """As `tallyhold rules apply` would, so that time before the backup is settled by the rules of then."""
    try:
        version = await operator.rules.apply(files, others="default", confirm=True)
    except Refused as refusal:
        if refusal.code != "nothing_to_apply":
            raise CommandError(f"the backup's world refuses these rules: {refusal.detail}") from None
        return []
    return (await operator.rules.changes(version.number)).fields
