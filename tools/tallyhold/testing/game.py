"""The game in which a system is tested: the plain defaults, with that system on and no items."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tallyhold import wiring
from tallyhold_core.rules import RuleFiles
from tallyhold_core.rules.files import CATALOG_FILE
from tallyhold_core.rules.world_file import WORLD_FILE
from tallyhold_core.service import Service


class Game:
    """The services that a system's test needs, and their rules. `changes` are rule files, by name."""

    def __init__(self, service: Service[Any], changes: RuleFiles) -> None:
        rulebook = replace(wiring.RULEBOOK, services={**wiring.SERVICES, service.name: service})
        platform = [name for name in wiring.SERVICES if name not in rulebook.game_systems]
        names = dict.fromkeys([*wiring.with_needs([*platform, *service.needs]), service.name])
        self.services: Mapping[str, Service[Any]] = {name: rulebook.services[name] for name in names}
        """In the order in which they start."""
        self.folder = {CATALOG_FILE: "id,name\n", WORLD_FILE: "", **changes}
        if not any(line.startswith("systems") for line in self.folder[WORLD_FILE].splitlines()):
            systems = [name for name in names if name in rulebook.game_systems]
            self.folder[WORLD_FILE] = f"systems = {json.dumps(systems)}\n{self.folder[WORLD_FILE]}"
        self.version = rulebook.version_of(self.folder)
        rulebook.check(self.version)
        if service not in rulebook.services_on(self.version):
            raise ValueError(f"These rules leave {service.name} off: add it to systems in {WORLD_FILE}.")
