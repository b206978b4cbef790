"""Reads `inbox.toml`."""

from pydantic import Field

from tallyhold_core.rules import RuleFiles, Section, read_toml

INBOX_FILE = "inbox.toml"


class InboxRules(Section):
    # Once it is lowered, one delivery drops all that an inbox has too many. So that has a bound.
    messages_kept: int = Field(ge=1, le=10_000)
    feed_days: int = Field(ge=1, le=3650)


def load_rules(files: RuleFiles) -> InboxRules:
    return read_toml(files, INBOX_FILE, InboxRules)
