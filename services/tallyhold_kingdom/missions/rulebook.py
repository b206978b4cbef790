"""A version of the kingdom's rules, with the files from which a mission can read it again (KIN-1)."""

import hashlib
import json
from dataclasses import dataclass

from tallyhold_core.rules import RuleFiles, read_world
from tallyhold_kingdom import engine

GOLD = "gold"


@dataclass(frozen=True)
class Rulebook:
    rules: engine.KingdomRules
    files: dict[str, str]
    digest: str
    """Of the kingdom's files alone, so that a new price in the shop stores no second copy."""
    has_gold: bool


def load_rulebook(files: RuleFiles) -> Rulebook:
    # Defaults are kept too, since the next release may ship others.
    own = engine.own_files(files)
    digest = hashlib.sha256(json.dumps(own, sort_keys=True).encode()).hexdigest()[:32]
    return Rulebook(engine.load_rules(own), own, digest, GOLD in read_world(files).currencies)
