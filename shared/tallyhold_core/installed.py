"""Finds the installed services. Each names its `Service` in the entry point group `tallyhold.systems`."""

from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import entry_points
from typing import Any

from tallyhold_core.service import Service

GROUP = "tallyhold.systems"


@cache
def installed_services() -> dict[str, Service[Any]]:
    """By name. Each comes after those that it needs."""
    found = {
        point.name: point.load() for point in sorted(entry_points(group=GROUP), key=lambda point: point.name)
    }
    needs = {name: ["control", *service.needs] for name, service in found.items() if name != "control"}
    return {name: found[name] for name in TopologicalSorter(needs).static_order()}


@cache
def account_owners() -> dict[str, str]:
    """By prefix, the service that owns such accounts."""
    return {prefix: name for name, service in installed_services().items() for prefix in service.accounts}
