"""The steps that `up` and `serve` share."""

from collections.abc import Collection

from tallyhold import wiring
from tallyhold.failures import CommandError
from tallyhold.option_values import words
from tallyhold.options import WorldOptions
from tallyhold_core.problems import choices_hint, quoted
from tallyhold_core.rules import RuleFiles, read_folder


def refuse_unknown_service(name: str, known: Collection[str]) -> None:
    if name not in known:
        raise CommandError(f"{quoted(name)} is not a service; {choices_hint(name, known)}")


def enabled_services(options: WorldOptions) -> list[str]:
    only = words(options.only)
    for name in only:
        refuse_unknown_service(name, wiring.SERVICES)
    return wiring.with_needs(only or list(wiring.SERVICES))


def checked_rules(options: WorldOptions) -> RuleFiles | None:
    if options.rules is None:
        return None
    files = read_folder(options.rules)
    wiring.problems_of(files)
    return files
