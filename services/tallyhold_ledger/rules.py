"""The ledger's one rule that a game can change: which assets there are."""

from tallyhold_core.rules import RuleFiles, read_world

KnownAssets = frozenset[str]


def load_rules(files: RuleFiles) -> KnownAssets:
    return read_world(files).assets
