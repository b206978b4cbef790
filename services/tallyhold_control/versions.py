"""Versions of the rules (OPS-1, OPS-2). Every service's own loader checks one before it is logged."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from tallyhold_contracts.control import (
    SYSTEMS_TOPIC,
    FolderRecognized,
    LoadRules,
    ReadSystems,
    RulesPublished,
    RulesVersion,
    SpreadChanges,
    Systems,
)
from tallyhold_contracts.economy import GetSupply
from tallyhold_contracts.instances import FindMisfits
from tallyhold_contracts.messages import Event, Page
from tallyhold_contracts.refusals import Invalid, NotFound, Refusal, Unavailable
from tallyhold_contracts.rule_versions import (
    ApplyRules,
    CompareVersions,
    GetVersion,
    ListVersions,
    RuleChanges,
    RulesOrder,
    Version,
    VersionFiles,
)
from tallyhold_control.rulebook import Rulebook
from tallyhold_control.state import (
    VERSION_LIST,
    VERSIONS,
    WORLD,
    Stored,
    Versions,
    stored_version,
    version_of,
)
from tallyhold_core.problems import MAX_PROBLEMS
from tallyhold_core.rules import RuleFiles, RulesError, read_world
from tallyhold_core.rules.aside import are_long
from tallyhold_core.rules.changes import STEEP_FACTOR, file_changes
from tallyhold_core.rules.files import CATALOG_FILE, uploaded
from tallyhold_core.rules.layers import base_layer, upper_layer
from tallyhold_core.rules.upgrade import edited_since_0_1, is_of_0_1
from tallyhold_core.rules.world_file import WORLD_FILE, read_world_file
from tallyhold_core.service import Context, Decision, Reader, Span, State


class _Proposal(NamedTuple):
    """Rules that have been checked, and how they differ from those that hold."""

    layers: RuleFiles
    changes: RuleChanges
    instanced: dict[str, bool]


def load(book: Rulebook, state: State, command: LoadRules, context: Context[None]) -> Decision:
    """A folder is compared with the last folder, not the last version, so a restart undoes no live change."""
    versions = state[VERSIONS, WORLD]
    digest = _digest(command.files) if command.from_folder else None
    unchanged = RulesVersion(number=versions.latest)
    if versions.latest and digest in (None, versions.folder_digest):
        return Decision(answer=unchanged)
    # The folder that 0.1 last loaded, or one that was since edited and applied.
    for number in filter(None, (versions.folder_of_0_1, versions.latest)):
        if digest and _was_stored_by_0_1(command.files, _version(state, number), versions):
            return Decision([FolderRecognized(folder_digest=digest)], answer=unchanged)
    if command.problems:
        raise _unusable(command.problems)
    layers = book.version_of(command.files)
    instanced = context.work_out(
        f"after {versions.latest}", lambda: _newly_instanced(versions, layers), is_slow=are_long(layers)
    )
    if versions.latest:
        _refuse_new_decimals(state, layers, context)
        _refuse_misfits(instanced, context)
    author = "rules folder" if command.from_folder else "defaults"
    published = _published(
        book, layers, instanced=instanced, number=versions.latest + 1, author=author, folder_digest=digest
    )
    return Decision([published], answer=RulesVersion(number=published.number))


def apply(book: Rulebook, state: State, command: ApplyRules, context: Context[None]) -> Decision:
    present = in_force(state)
    number = present.version.number
    if command.against not in (None, number):
        detail = f"Version {number} holds by now. Look at the changes again."
        raise Refusal("rules_changed", detail, number=number)
    layers, changes, instanced = _proposal(book, state, command, context)
    # The same files turn a system on that they list, if it has been installed again since they were stored.
    is_same = set(book.systems_on(layers)) <= set(state[VERSIONS, WORLD].systems)
    if is_same and not changes.files and not changes.fields:
        raise Refusal("nothing_to_apply", "These are the rules that hold.", number=number)
    if not command.confirm and (steep := changes.steep_prices):
        first = steep[0]
        detail = (
            f"Some prices move more than {STEEP_FACTOR} times over, such as {first.field} in {first.file}"
            f" from {first.before} to {first.after}. Confirm that you mean it."
        )
        raise Refusal("needs_confirmation", detail, steep_prices=steep)
    published = _published(
        book,
        layers,
        instanced=instanced,
        number=number + 1,
        author=context.actor.name,
        note=command.note,
        restores=command.restore,
    )
    return Decision([published], answer=version_of(published, context.now))


async def spread(reader: Reader[None], command: ApplyRules, version: Version) -> Version:
    """Rules are answered once the services have taken them, so the operator's next request meets them."""

    def look(state: State, context: Context[None]) -> SpreadChanges:
        starting = [
            name for name, first in state[VERSIONS, WORLD].first_on.items() if first == version.number
        ]
        return SpreadChanges(starting=starting, is_slow=are_long(_version(state, version.number).files))

    await reader.ask(await reader.look(look))
    return version


def preview(book: Rulebook, state: State, query: RulesOrder, context: Context[None]) -> RuleChanges:
    return _proposal(book, state, query, context).changes


def compare(book: Rulebook, state: State, query: CompareVersions, context: Context[None]) -> RuleChanges:
    new, old = _version(state, query.number), _version(state, query.against or max(query.number - 1, 1))
    return context.work_out(
        "changes", lambda: _changes(book, old, new.layers), is_slow=are_long(old.files, new.files)
    )


def get_version(book: Rulebook, state: State, query: GetVersion, context: Context[None]) -> VersionFiles:
    """A file that a later release brought holds with its default, so it is there to be read and edited."""
    stored = _version(state, query.number)
    files = upper_layer(book.completed(stored.files, base_layer(stored.layers)))
    return VersionFiles(
        **dict(stored.version),
        files={name: text[: query.max_chars] for name, text in files.items() if query.file in (None, name)},
        lengths={name: len(text) for name, text in files.items()},
    )


async def list_versions(reader: Reader[None], query: ListVersions) -> Page[Version]:
    found = await reader.page(Span(VERSION_LIST, descending=True), query)
    return found.page(found.rows)


def read_systems(book: Rulebook, state: State, query: ReadSystems, context: Context[None]) -> Systems:
    versions = state[VERSIONS, WORLD]
    if not versions.latest:
        raise Unavailable("This world has no rules yet.")
    off = [name for name in book.game_systems if name not in versions.systems]
    return Systems(off=off, never_on=[name for name in off if name not in versions.first_on])


def wakes(event: Event) -> Iterator[str]:
    if isinstance(event, RulesPublished):
        yield SYSTEMS_TOPIC


def in_force(state: State) -> Stored:
    return _version(state, state[VERSIONS, WORLD].latest)


def _version(state: State, number: int) -> Stored:
    stored = stored_version(state, number)
    if stored is None:
        raise NotFound(f"The rules have no version {number}.")
    return stored


def _digest(files: RuleFiles) -> str:
    return sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()


def _published(
    book: Rulebook,
    layers: RuleFiles,
    *,
    instanced: dict[str, bool],
    number: int,
    author: str,
    folder_digest: str | None = None,
    note: str | None = None,
    restores: int | None = None,
) -> RulesPublished:
    world = read_world_file(layers)
    return RulesPublished(
        number=number,
        author=author,
        files=upper_layer(layers),
        base={} if is_of_0_1(layers) else base_layer(layers),
        systems=book.systems_on(layers),
        decimals={currency: world.decimals.get(currency, 0) for currency in world.currencies},
        instanced=instanced,
        folder_digest=folder_digest,
        note=note,
        restores=restores,
    )


def _proposal(book: Rulebook, state: State, order: RulesOrder, context: Context[None]) -> _Proposal:
    """An old version is checked too, since this release may ask more of it."""
    present, versions = in_force(state), state[VERSIONS, WORLD]
    restored = _version(state, order.restore).layers if order.restore else None

    def work() -> _Proposal:
        try:
            layers = restored or _uploaded(book, present, versions, order)
            book.check(layers, stored=restored or present.layers)
            book.refuse_loops(layers)
        except RulesError as error:
            raise _unusable(error.problems) from None
        return _Proposal(layers, _changes(book, present, layers), _newly_instanced(versions, layers))

    is_slow = are_long(present.files, restored or order.files or {})
    proposal = context.work_out(f"against {present.version.number}", work, is_slow=is_slow)
    _refuse_new_decimals(state, proposal.layers, context)
    _refuse_misfits(proposal.instanced, context)
    return proposal


def _uploaded(book: Rulebook, present: Stored, versions: Versions, order: RulesOrder) -> RuleFiles:
    if order.others == "keep":
        return book.with_files(present.layers, order.files or {})
    folder = uploaded(order.files or {}, over={})
    return present.layers if _was_stored_by_0_1(folder, present, versions) else book.version_of(folder)


def _was_stored_by_0_1(folder: RuleFiles, stored: Stored, versions: Versions) -> bool:
    """Until it is edited, such a folder keeps the meaning that it had then.

    Once this release has seen the folder, even taking away one of that release's own files is an edit.
    """
    seen = None if versions.folder_of_0_1 else versions.folder_digest
    if stored.base or (seen and seen != _digest(folder)):
        return False
    return edited_since_0_1(stored.files) == edited_since_0_1(folder)


def _refuse_new_decimals(state: State, layers: RuleFiles, context: Context[None]) -> None:
    """WLD-6: every balance would mean another sum."""
    decimals = state[VERSIONS, WORLD].decimals
    world = read_world_file(layers)
    for currency in world.currencies:
        was, now = decimals.get(currency, 0), world.decimals.get(currency, 0)
        if was != now and context.ask(GetSupply(asset=currency)).supply > 0:
            cause = f"cannot change from {was} to {now} while any is held; add a new currency instead"
            raise _unusable([f"{WORLD_FILE}: decimals.{currency}: {cause}"])


def _newly_instanced(versions: Versions, layers: RuleFiles) -> dict[str, bool]:
    """The assets that become instanced, or stop being so. One that leaves the rules stays as it was."""
    world = read_world(layers)
    changed = world.assets.intersection(versions.instanced) ^ world.instanced
    return {asset: asset in world.instanced for asset in sorted(changed)}


def _refuse_misfits(instanced: dict[str, bool], context: Context[None]) -> None:
    """INS-4. If some is granted just after the ledger answers, it keeps that item as it was until none is."""
    if instanced and (held := context.ask(FindMisfits(instanced=instanced)).assets):
        causes = (
            f"{CATALOG_FILE}: {item}: cannot {'become' if instanced[item] else 'stop being'} instanced"
            " while any is held; add a new item instead"
            for item in held[:MAX_PROBLEMS]
        )
        raise _unusable(list(causes))


def _changes(book: Rulebook, old: Stored, layers: RuleFiles) -> RuleChanges:
    fields, steep = book.changes(old.layers, layers)
    files = list(file_changes(old.files, upper_layer(layers)))
    return RuleChanges(against=old.version.number, files=files, fields=fields, steep_prices=steep)


def _unusable(problems: list[str]) -> Invalid:
    return Invalid(f"These rules cannot be used. {problems[0]}", problems=problems)
