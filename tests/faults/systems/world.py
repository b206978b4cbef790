"""Systems that new rules turn off and on again, with listings open and payments under way."""

from tests.faults.auditor.case import one_for_one

SERVICE = "control"

RULES = [("world.toml", '"auction", "rewards", ', "")]


def check_writes(case):
    """Each was refused for a version that had its system off."""
    versions = [entry.event["systems"] for entry in case.tables.entries("control", "RulesPublished")]
    refusals = [
        each.answer for each in case.tables.outcomes if (each.answer or {}).get("code") == "not_enabled"
    ]
    refused = {each["service"] for each in refusals}
    ever_off = {service for service in refused if any(service not in on for on in versions)}
    yield from one_for_one(ever_off, refused, "the systems that were off", "those that said so")
