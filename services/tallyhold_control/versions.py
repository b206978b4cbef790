"""Versions of the rules (OPS-1, OPS-2). Every service's own loader checks one before it is logged."""

import contextlib
import json
from hashlib import sha256
from itertools import islice

from tallyhold_contracts.control import LoadRules, RulesPublished, RulesVersion
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import Invalid, NotFound, Refusal
from tallyhold_contracts.rule_versions import (
    MAX_CHANGES,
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
from tallyhold_control.state import VERSION, VERSION_LIST, VERSIONS, WORLD, version_of
from tallyhold_core.rules import RuleFiles, RulesError
from tallyhold_core.rules.changes import STEEP_FACTOR, field_changes, fields_of, file_changes, steep_changes
from tallyhold_core.rules.files import uploaded
from tallyhold_core.service import Context, Decision, Reader, Span, State


def load(state: State, command: LoadRules, context: Context[None]) -> Decision:
    """A folder is compared with the last folder, not the last version, so a restart undoes no live change."""
    versions = state[VERSIONS, WORLD]
    digest = (
        sha256(json.dumps(command.files, sort_keys=True).encode()).hexdigest()
        if command.from_folder
        else None
    )
    if versions.latest and digest in (None, versions.folder_digest):
        return Decision(answer=RulesVersion(number=versions.latest))
    published = RulesPublished(
        number=versions.latest + 1,
        author="rules folder" if command.from_folder else "defaults",
        files=command.files,
        folder_digest=digest,
    )
    return Decision([published], answer=RulesVersion(number=published.number))


def apply(book: Rulebook, state: State, command: ApplyRules, context: Context[None]) -> Decision:
    present = in_force(state)
    if command.against not in (None, present.number):
        detail = f"Version {present.number} holds by now. Look at the changes again."
        raise Refusal("rules_changed", detail, number=present.number)
    files = _checked(book, state, command)
    if files == present.files:
        raise Refusal("nothing_to_apply", "These are the rules that hold.", number=present.number)
    if not command.confirm and (steep := _changes(book, present, files).steep_prices):
        first = steep[0]
        detail = (
            f"Some prices move more than {STEEP_FACTOR} times over, such as {first.field} in {first.file}"
            f" from {first.before} to {first.after}. Confirm that you mean it."
        )
        raise Refusal("needs_confirmation", detail, steep_prices=steep)
    published = RulesPublished(
        number=present.number + 1,
        author=context.actor.name,
        files=files,
        folder_digest=None,
        note=command.note,
        restores=command.restore,
    )
    return Decision([published], answer=version_of(published, context.now))


def preview(book: Rulebook, state: State, query: RulesOrder, context: Context[None]) -> RuleChanges:
    return _changes(book, in_force(state), _checked(book, state, query))


def compare(book: Rulebook, state: State, query: CompareVersions, context: Context[None]) -> RuleChanges:
    files = _version(state, query.number).files
    return _changes(book, _version(state, query.against or max(query.number - 1, 1)), files)


def get_version(book: Rulebook, state: State, query: GetVersion, context: Context[None]) -> VersionFiles:
    """A file that a later release brought holds with its default, so it is there to be read and edited."""
    version = _version(state, query.number)
    return version.model_copy(update={"files": {**book.defaults(), **version.files}})


async def list_versions(reader: Reader[None], query: ListVersions) -> Page[Version]:
    found = await reader.page(Span(VERSION_LIST, descending=True), query)
    return found.page(found.rows)


def in_force(state: State) -> VersionFiles:
    return _version(state, state[VERSIONS, WORLD].latest)


def _version(state: State, number: int) -> VersionFiles:
    version = state[VERSION, (number,)]
    if version is None:
        raise NotFound(f"The rules have no version {number}.")
    return version


def _checked(book: Rulebook, state: State, order: RulesOrder) -> dict[str, str]:
    """An old version is checked too, since this release may ask more of it."""
    try:
        if order.restore:
            files = _version(state, order.restore).files
        else:
            others = in_force(state).files if order.others == "keep" else book.defaults()
            files = uploaded(order.files or {}, over=others)
        book.check(files)
    except RulesError as error:
        raise Invalid(f"These rules cannot be used. {error.problems[0]}", problems=error.problems) from None
    return files


def _changes(book: Rulebook, old: VersionFiles, files: RuleFiles) -> RuleChanges:
    fields, steep = [], []
    # A version that this release can no longer read is compared by its lines alone.
    with contextlib.suppress(RulesError):
        before, after = fields_of(old.files, book.defaults()), fields_of(files, book.defaults())
        fields = list(islice(field_changes(before, after), MAX_CHANGES))
        prices = book.prices(old.files, before), book.prices(files, after)
        steep = list(islice(steep_changes(*prices), MAX_CHANGES))
    return RuleChanges(
        against=old.number, files=list(file_changes(old.files, files)), fields=fields, steep_prices=steep
    )
