"""The breaks that are meant. Each is let through once, and has its line in the changelog."""

import json
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("intended_breaks.toml")
CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"


class Intended(NamedTuple):
    changelog: str
    patterns: list[str]
    spent: bool = False

    def is_in(self, changelog):
        words = " ".join(self.changelog.split())
        return bool(words) and words in " ".join(changelog.split())


def read(file=FILE):
    return [Intended(**each) for each in tomllib.loads(file.read_text()).get("break", ())]


def objections(breaks, entries, changelog):
    """Why the interfaces may not be written again: a break that nobody meant, or an entry that is wrong."""
    patterns = [pattern for each in entries if not each.spent for pattern in each.patterns]
    yield from (each for each in breaks if not any(_matches(each, pattern) for pattern in patterns))
    for pattern in patterns:
        if not any(_matches(each, pattern) for each in breaks):
            yield f"{FILE.name}: no break matches {pattern!r}"
    for each in entries:
        if not each.is_in(changelog):
            yield f"{FILE.name}: {CHANGELOG.name} does not say {each.changelog!r}"


def spend(file=FILE):
    """Marks every entry as used, so that its patterns let no later break through."""
    text = file.read_text().partition("\n[[break]]")[0].rstrip() + "\n"
    for each in read(file):
        changelog, patterns = (json.dumps(part, ensure_ascii=False) for part in each[:2])
        text += f"\n[[break]]\nchangelog = {changelog}\npatterns = {patterns}\nspent = true\n"
    file.write_text(text)


def _matches(message, pattern):
    # Messages write a list's members as [], which is no character class here.
    return fnmatchcase(message, pattern.replace("[", "[[]"))
