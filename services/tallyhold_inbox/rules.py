"""Reads `inbox.toml`."""

from tallyhold_core.rules import RuleFiles, read_toml
from tallyhold_inbox.settings import Settings

INBOX_FILE = "inbox.toml"

InboxRules = Settings
"""It needs nothing of the world."""


def load_rules(files: RuleFiles) -> InboxRules:
    return read_toml(files, INBOX_FILE, Settings)
