"""What `control` must know of the other services, which it may not import. The wiring hands it over."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tallyhold_core.rules import RuleFiles
from tallyhold_core.rules.changes import Fields, Prices, named_prices
from tallyhold_core.service import Service


@dataclass(frozen=True)
class Rulebook:
    services: Mapping[str, Service[Any]]
    defaults: Callable[[], RuleFiles]
    check: Callable[[RuleFiles], None]
    """Raises `RulesError` unless every service can take these rules."""

    def prices(self, files: RuleFiles, fields: Fields) -> Prices:
        prices = dict(named_prices(fields))
        for service in self.services.values():
            if service.prices and service.load_rules:
                prices |= service.prices(service.load_rules(files))
        return prices
